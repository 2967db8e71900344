import { lazy, Suspense, useEffect, type JSX } from 'react';
import { useAppearance } from './appearance';
import { NameGate } from './classroom/NameGate';
import { useIdleSitting } from './classroom/useIdleSitting';
import { DataPage } from './datasets/DataPage';
import { DropTarget } from './datasets/DropTarget';
import { restoreDatasets } from './datasets/useDatasets';
import { Header } from './Header';
import { LabPage } from './lab/LabPage';
import { news, storageWarning } from './messages';
import { Notice } from './Notice';
import { openFiles, pile } from './open-files';
import { useInterrupted } from './runs/useInterrupted';
import { useSignal } from './signal';
import { store, usePage } from './state';
import { neededData } from './state/state';
import { drops } from './storage';
import { StudiesPage } from './studies/StudiesPage';

const LessonsPage = lazy(() => import('./lessons/LessonsPage'));
const ClassResults = lazy(() => import('./classroom/ClassResults'));
const RunsPage = lazy(() => import('./runs/RunsPage'));

export function App({ hasGpu }: { hasGpu: boolean }): JSX.Element {
  // Matrices take their colours from the theme as they are rendered.
  useAppearance();
  // A page that lacks its dataset gives way to the Data page until that has been added.
  const page = usePage((state) => (neededData(state) ? 'Data' : state.page));
  const needsName = usePage(({ rules, studentSeed }) => rules.hasOwnSeeds && studentSeed === undefined);
  const handIns = useSignal(pile);
  useInterrupted();
  useIdleSitting(page !== undefined);
  useEffect(() => drops.subscribe(() => void restoreDatasets(store.state.lab.dataset)), []);

  return (
    <DropTarget onDrop={needsName ? () => undefined : openFiles}>
      <Header page={page} hasGpu={hasGpu} />
      {needsName ? (
        <NameGate />
      ) : (
        <>
          <LabPage hidden={page !== 'Lab'} />
          <Suspense>{page === 'Lessons' && <LessonsPage />}</Suspense>
          <StudiesPage hidden={page !== 'Studies'} />
          <Suspense>
            {page === 'Runs' &&
              (handIns ? (
                <ClassResults pile={handIns} onFiles={openFiles} onClose={() => pile.set(undefined)} />
              ) : (
                <RunsPage />
              ))}
          </Suspense>
          <DataPage hidden={page !== 'Data'} />
        </>
      )}
      <div className="notices">
        <Notice of={storageWarning} />
        <Notice of={news} />
      </div>
    </DropTarget>
  );
}
