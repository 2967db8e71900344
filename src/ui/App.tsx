import { lazy, Suspense, useEffect, useMemo, useState, type JSX } from 'react';
import type { GivenFile } from '../data/read/sources';
import type { SocialDataset } from '../data/social/dataset';
import type { Pile } from '../experiment/classroom/hand-in-file';
import { withOwnSeeds } from '../experiment/classroom/rules';
import type { RunSpec } from '../experiment/runs';
import { useAppearance } from './appearance';
import { NameGate } from './classroom/NameGate';
import { rules, useOwnSeed } from './classroom/rules';
import { DataPage } from './datasets/DataPage';
import { DropTarget } from './datasets/DropTarget';
import { kindOfJson } from './datasets/given-files';
import { useDatasets } from './datasets/useDatasets';
import type { Draft } from './datasets/usePreview';
import { Header } from './Header';
import { LabPage } from './lab/LabPage';
import { useSetup } from './lab/useSetup';
import { complain, news, storageWarning, tell } from './messages';
import { Notice } from './Notice';
import { pool } from './pool';
import { restProbes } from './probes/probe-client';
import { useInterrupted } from './runs/useInterrupted';
import { useSignal } from './signal';
import { drops } from './storage';
import { StudiesPage } from './studies/StudiesPage';
import { useLinks } from './useLinks';
import { useWorkbench } from './useWorkbench';

const LessonsPage = lazy(() => import('./lessons/LessonsPage'));
const ClassResults = lazy(() => import('./classroom/ClassResults'));
const RunsPage = lazy(() => import('./runs/RunsPage'));

const NO_RUNS: RunSpec[] = [];
const dismiss = (): void => tell(undefined);

export function App({ hasGpu }: { hasGpu: boolean }): JSX.Element {
  // Matrices take their colours from the theme as they are rendered.
  useAppearance();
  const [selected, setSelected] = useState<string[]>([]);
  const [pile, setPile] = useState<Pile>();
  const [draft, setDraft] = useState<Draft & { key: number }>();
  const [predictions, setPredictions] = useState<Record<string, number>>({});
  const datasets = useDatasets();
  const setup = useSetup(datasets);
  const { page, study, visit, waiting, ...links } = useLinks(setup, datasets);
  const ownSeed = useOwnSeed();
  const needsName = useSignal(rules).hasOwnSeeds && ownSeed === undefined;
  const ownStudy = useMemo(
    () => (study && ownSeed !== undefined ? withOwnSeeds(study, ownSeed) : study),
    [study, ownSeed],
  );
  // A link to another page does not set the Lab training behind it.
  const [hasSeenLab, setHasSeenLab] = useState(false);
  if (page === 'Lab' && !hasSeenLab) setHasSeenLab(true);
  const bench = useWorkbench(hasSeenLab && !needsName ? setup.runs : NO_RUNS, setup);
  useInterrupted();
  useEffect(() => drops.subscribe(() => void datasets.restore(setup.dataset)), [datasets, setup.dataset]);

  const preview = (next?: Draft): void => {
    // A large file needs the memory that idle workers hold.
    pool.rest();
    restProbes();
    setDraft((old) => next && { ...next, key: (old?.key ?? 0) + 1 });
  };
  const loadLesson = async (file: GivenFile): Promise<void> => {
    const loaded = await (await import('./lessons/library')).loadLesson(file);
    setPredictions((all) =>
      Object.fromEntries(Object.entries(all).filter(([key]) => !key.startsWith(`${loaded.lesson.id}/`))),
    );
    await links.showLesson(loaded);
  };
  async function openFiles(files: GivenFile[], onto?: string): Promise<void> {
    dismiss();
    const kind = await kindOfJson(files);
    if (kind === 'lesson') return loadLesson(files[0]);
    if (kind === 'experiment') return links.show(await setup.fromFile(files[0]));
    const saved = onto ? undefined : await (await import('./runs/files')).openSaved(files);
    if (saved) {
      setSelected([saved.id]);
      setPile(undefined);
      return saved.hasRuns ? links.goTo('Runs') : links.reopen(saved);
    }
    const read = await (await import('../experiment/classroom/hand-in-file')).readHandIns(files);
    if (read.handIns.length > 0 || (page === 'Runs' && pile)) {
      setPile(({ handIns, refusals } = { handIns: [], refusals: [] }) => ({
        handIns: [...handIns, ...read.handIns],
        refusals: [...new Set([...refusals, ...read.refusals])],
      }));
      return links.goTo('Runs');
    }
    const earlier = onto ? ((await datasets.get(onto)) as SocialDataset) : undefined;
    preview({ files, options: waiting?.needs.options ?? {}, onto: earlier });
    if (page !== 'Data') links.goTo('Data');
  }
  const open = (files: GivenFile[] | Promise<GivenFile[]>, onto?: string): void =>
    void Promise.resolve(files)
      .then((given) => openFiles(given, onto))
      .catch(complain);
  const choose = (checksum?: string): void => {
    const show = async (): Promise<void> => {
      if (!checksum || !links.resume(checksum)) links.show(await setup.withDataset(checksum));
    };
    datasets.take(checksum).then(show).catch(complain);
  };

  const header = <Header page={page} hasGpu={hasGpu} onPage={links.goTo} />;
  if (needsName)
    return (
      <DropTarget onDrop={() => undefined}>
        {header}
        <NameGate />
      </DropTarget>
    );
  return (
    <DropTarget onDrop={open}>
      {header}
      <LabPage
        hidden={page !== 'Lab'}
        setup={setup}
        bench={bench}
        datasets={[...datasets.list, ...datasets.offered]}
        onDataset={choose}
        onAddData={() => links.goTo('Data')}
      />
      {page === 'Lessons' && (
        <Suspense>
          <LessonsPage
            {...{ visit, predictions }}
            onVisit={(next) => void links.showLesson(next)}
            onPredictions={setPredictions}
            onLoad={([file]) => void (dismiss(), loadLesson(file).catch(complain))}
            onOpenInLab={(chosen) => {
              setup.replace(chosen);
              links.goTo('Lab');
            }}
          />
        </Suspense>
      )}
      <StudiesPage
        hidden={page !== 'Studies'}
        lab={setup}
        chosen={ownStudy}
        onChoose={links.setStudy}
        onOpenRun={links.show}
      />
      {page === 'Runs' && (
        <Suspense>
          {pile ? (
            <ClassResults pile={pile} onFiles={open} onClose={() => setPile(undefined)} />
          ) : (
            <RunsPage selected={selected} onSelect={setSelected} onFiles={open} onReopen={links.reopen} />
          )}
        </Suspense>
      )}
      <DataPage
        hidden={page !== 'Data'}
        {...{ datasets, setup, draft }}
        needed={waiting?.needs}
        onDraft={preview}
        onOpen={open}
        onChoose={choose}
      />
      <div className="notices">
        <Notice of={storageWarning} />
        <Notice of={news} />
      </div>
    </DropTarget>
  );
}
