// Works out what a dropped or chosen file is, and opens it.
import { create } from 'zustand';
import { InputError } from '../../core/errors';
import { checkLimit } from '../../core/limits';
import { presetOf } from '../../experiment/experiment';
import type { GivenFile } from '../../io/sources';
import type { HandInBatch } from '../../teaching/classroom/hand-in-file';
import type { Material } from '../../teaching/course/material';
import { findDataset, storedDataset, withLessonDataset } from '../services/datasets';
import { kindOfJson } from '../services/given-files';
import { showingErrors, showMessage } from '../services/messages';
import { pool } from '../services/pool';
import { closeIdleProbes } from '../services/probe-client';
import { readStored, writeStored } from '../services/web-storage';
import { store } from '../state';
import { isFixed } from '../state/apply-rules';
import { goTo, show, showData, showLesson, showLessons, showRuns } from '../state/changes';
import { checked, neededData } from '../state/state';
import type { Draft } from './data/usePreview';
import { openCode } from './editor/drafts';
import { useGiven } from './marking/marking';

interface OpenFiles {
  /** The files whose preview is open. */
  draft?: Draft & { key: number };
  /** A class's hand-ins. They last until they are closed, or the tab is. */
  handIns?: HandInBatch;
}

export const useOpenFiles = create<OpenFiles>(() => ({ handIns: readStored('hand-ins', 'sessionStorage') }));
// If they do not fit, a reload must not bring back an earlier part of them.
useOpenFiles.subscribe(({ handIns }) =>
  [handIns ?? null, null].some((value) => writeStored('hand-ins', value, 'sessionStorage')),
);

export function preview(next?: Draft): void {
  // A large file needs the memory that idle workers hold.
  pool.closeIdle();
  closeIdleProbes();
  useOpenFiles.setState(({ draft }) => ({ draft: next && { ...next, key: (draft?.key ?? 0) + 1 } }));
}

const readMaterial = async ({ path, blob }: GivenFile): Promise<Material> =>
  (await import('../../teaching/course/material')).readMaterial(path, blob);

export async function openMaterial(material: Material): Promise<void> {
  const { startOfLesson } = await import('../../teaching/course/position');
  const position = await withLessonDataset(
    startOfLesson(await (await import('../services/lessons')).keepMaterial(material)),
  );
  store.step((state) => showLesson(position)(showLessons()(state)));
}

/** It need not be right yet. */
export async function openInWriter({ path, blob }: GivenFile): Promise<void> {
  const [{ textOf }, { replaceDraft }] = await Promise.all([
    import('../../experiment/json-file'),
    import('./writing/draft'),
  ]);
  checkLimit('experimentBytes', blob.size, path);
  replaceDraft(await textOf(blob));
  store.step(showLessons('write'));
}

export async function openForMarking(file: GivenFile): Promise<void> {
  const material = await readMaterial(file);
  if (!('questions' in material)) throw new InputError(`${file.path} is a lesson, and not an assignment.`);
  (await import('../../teaching/assignments/assignment')).checkMarkable(material, file.path);
  useGiven.setState({ assignment: (await import('../../teaching/course/course')).asOwn(material) });
}

/** An assignment with its key is a teacher's, who gets the editor. */
export async function openLesson(file: GivenFile): Promise<void> {
  const { page, lessonsView, position } = store.state;
  if (page === 'Runs' && useOpenFiles.getState().handIns) return openForMarking(file);
  if (page === 'Lessons' && lessonsView === 'write' && !position) return openInWriter(file);
  const material = await readMaterial(file);
  return 'questions' in material && material.questions.some(({ key }) => key)
    ? openInWriter(file)
    : openMaterial(material);
}

async function openExperiment({ path, blob }: GivenFile): Promise<void> {
  const { readExperimentFile } = await import('../../experiment/experiment-file');
  const { experiment, preset } = await readExperimentFile(path, blob);
  const inUse = store.state.lab.dataset;
  const implied = presetOf(preset).data && inUse?.kind === experiment.lab ? inUse : undefined;
  store.open(show(checked(experiment, experiment.data ? await findDataset(experiment.data) : implied)));
}

async function openPlugin({ path, blob }: GivenFile): Promise<void> {
  if (isFixed(store.state, 'strategies'))
    throw new InputError("Your teacher's link sets the strategies, so the editor is closed.");
  const { sourceOf } = await import('../../experiment/plugins/source-file');
  openCode({ name: path.replace(/.*\//, ''), source: await sourceOf(path, blob) });
  store.step(goTo('Lab'));
}

/** Returns whether they were hand-ins. While a class is shown, every file is treated as one. */
async function openHandIns(files: GivenFile[]): Promise<boolean> {
  const kinds = await Promise.all(files.map((file) => kindOfJson([file])));
  const assignment = files[kinds.indexOf('lesson')] as GivenFile | undefined;
  const read = await (
    await import('../../teaching/classroom/hand-in-file')
  ).readHandIns(files.filter((file) => file !== assignment));
  const earlier = useOpenFiles.getState().handIns;
  if (!read.isAny && !(earlier && store.state.page === 'Runs')) return false;
  if (!read.isAny && files.length === 1 && useGiven.getState().assignment) {
    const list = await (
      await import('../../teaching/marking/class-list')
    )
      .readClassList(files[0])
      .catch(() => undefined);
    if (list) return (useGiven.setState({ list }), true);
  }
  const refusals = [...new Set([...(earlier?.refusals ?? []), ...read.refusals])];
  const all = [...(earlier?.handIns ?? []), ...read.handIns];
  const handIns = [...new Map(all.map((handIn) => [JSON.stringify(handIn), handIn])).values()];
  useOpenFiles.setState({ handIns: { handIns, refusals, isAny: true } });
  store.step(goTo('Runs'));
  if (assignment) await openForMarking(assignment);
  return true;
}

/** `onto` is the checksum of a dataset that the files are added to. */
export const openFiles = showingErrors(async (given: GivenFile[] | Promise<GivenFile[]>, onto?: string) => {
  const files = await given;
  showMessage(undefined);
  if (files.length === 1 && /\.m?[jt]s$/i.test(files[0].path)) return openPlugin(files[0]);
  const kind = await kindOfJson(files);
  if (kind === 'lesson') return openLesson(files[0]);
  if (kind === 'experiment') return openExperiment(files[0]);
  const { openSaved, reopen } = await import('../components/experiment-files');
  const saved = onto ? undefined : await openSaved(files);
  if (saved) {
    useOpenFiles.setState({ handIns: undefined });
    return saved.hasRuns ? store.step(showRuns([saved.id])) : reopen(saved);
  }
  if (await openHandIns(files)) return;
  const needs = neededData(store.state);
  preview({
    files,
    options: needs?.options ?? {},
    checksum: needs?.checksum,
    onto: onto ? await storedDataset(onto) : undefined,
  });
  if (!needs) store.step(showData());
});
