// What a dropped or chosen file is, and where it leads.
import type { GivenFile } from '../data/read/sources';
import type { SocialDataset } from '../data/social/dataset';
import type { Pile } from '../experiment/classroom/hand-in-file';
import { presetOf } from '../experiment/experiment';
import { kindOfJson } from './datasets/given-files';
import { findDataset, storedDataset } from './datasets/useDatasets';
import type { Draft } from './datasets/usePreview';
import { complain, tell } from './messages';
import { pool } from './pool';
import { restProbes } from './probes/probe-client';
import { recall, remember } from './remembered';
import { Signal } from './signal';
import { store } from './state';
import { goTo, show, showData, showLesson, showRuns } from './state/changes';
import { checked, neededData } from './state/state';

/** The files whose preview is open. */
export const draft = new Signal<(Draft & { key: number }) | undefined>(undefined);

/** A class's hand-ins. They last until they are closed, or the tab is. */
export const pile = new Signal(recall<Pile>('hand-ins', 'sessionStorage'));
pile.subscribe(() => remember('hand-ins', pile.get() ?? null, 'sessionStorage'));

export function preview(next?: Draft): void {
  // A large file needs the memory that idle workers hold.
  pool.rest();
  restProbes();
  draft.set(next && { ...next, key: (draft.get()?.key ?? 0) + 1 });
}

export async function openLesson(file: GivenFile): Promise<void> {
  const visit = await (await import('./lessons/library')).loadLesson(file);
  store.step(showLesson({ ...visit, dataset: visit.needs && (await findDataset(visit.needs)) }));
}

async function openExperiment({ path, blob }: GivenFile): Promise<void> {
  const { experiment, preset } = await (await import('../experiment/experiment-file')).readExperimentFile(path, blob);
  const inUse = store.state.lab.dataset;
  const implied = presetOf(preset).data && inUse?.kind === experiment.lab ? inUse : undefined;
  store.open(show(checked(experiment, experiment.data ? await findDataset(experiment.data) : implied)));
}

/** Says whether they were hand-ins. While a class is on show, any file is taken for one. */
async function openHandIns(files: GivenFile[]): Promise<boolean> {
  const read = await (await import('../experiment/classroom/hand-in-file')).readHandIns(files);
  const earlier = pile.get();
  if (!read.isAny && !(earlier && store.state.page === 'Runs')) return false;
  const refusals = [...new Set([...(earlier?.refusals ?? []), ...read.refusals])];
  pile.set({ handIns: [...(earlier?.handIns ?? []), ...read.handIns], refusals, isAny: true });
  store.step(goTo('Runs'));
  return true;
}

async function route(files: GivenFile[], onto?: string): Promise<void> {
  tell(undefined);
  const kind = await kindOfJson(files);
  if (kind === 'lesson') return openLesson(files[0]);
  if (kind === 'experiment') return openExperiment(files[0]);
  const { openSaved, reopen } = await import('./runs/files');
  const saved = onto ? undefined : await openSaved(files);
  if (saved) {
    pile.set(undefined);
    return saved.hasRuns ? store.step(showRuns([saved.id])) : reopen(saved);
  }
  if (await openHandIns(files)) return;
  const needs = neededData(store.state);
  preview({
    files,
    options: needs?.options ?? {},
    onto: onto ? ((await storedDataset(onto)) as SocialDataset) : undefined,
  });
  if (!needs) store.step(showData());
}

/** `onto` is the checksum of a social dataset that the files are added to. */
export function openFiles(files: GivenFile[] | Promise<GivenFile[]>, onto?: string): void {
  Promise.resolve(files)
    .then((given) => route(given, onto))
    .catch(complain);
}
