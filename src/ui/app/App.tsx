import { lazy, Suspense, useEffect, type JSX } from 'react';
import { NameGate } from '../pages/classroom/NameGate';
import { DataPage } from '../pages/data/DataPage';
import { useUnapproved } from '../pages/editor/approval';
import { LabPage } from '../pages/lab/LabPage';
import { openFiles, useOpenFiles } from '../pages/open-files';
import { StartPage } from '../pages/start/StartPage';
import { StudiesPage } from '../pages/studies/StudiesPage';
import { useAppearance } from '../services/appearance';
import { restoreDatasets } from '../services/datasets';
import { onStorageDropped } from '../services/storage';
import { store, usePage } from '../state';
import { neededData, needsName } from '../state/state';
import { DropTarget } from './DropTarget';
import { Header } from './Header';
import { Notice } from './Notice';
import { useStartupWarnings } from './useStartupWarnings';

const LessonsPage = lazy(() => import('../pages/lessons/LessonsPage'));
const ClassPage = lazy(() => import('../pages/classroom/ClassPage'));
const ApprovalPage = lazy(() => import('../pages/editor/ApprovalPage'));
const RunsPage = lazy(() => import('../pages/runs/RunsPage'));

export function App({ hasGpu }: { hasGpu: boolean }): JSX.Element {
  // Matrices take their colours from the theme as they are rendered.
  useAppearance();
  // While a page lacks its dataset, the Data page is shown instead.
  const page = usePage((state) => (neededData(state) ? 'Data' : state.page));
  const unapproved = useUnapproved(page);
  const shown = unapproved.length > 0 ? undefined : page;
  const asksName = usePage(needsName);
  const { handIns } = useOpenFiles();
  useStartupWarnings(page !== undefined);
  useEffect(() => onStorageDropped(() => void restoreDatasets(store.state.lab.dataset)), []);

  return (
    <DropTarget onDrop={asksName ? () => undefined : openFiles}>
      <Header page={page} hasGpu={hasGpu} />
      {asksName ? (
        <NameGate />
      ) : (
        <>
          {page === 'Start' && <StartPage />}
          <Suspense>{unapproved.length > 0 && <ApprovalPage plugins={unapproved} />}</Suspense>
          <LabPage hidden={shown !== 'Lab'} />
          <Suspense>{page === 'Lessons' && <LessonsPage />}</Suspense>
          <StudiesPage hidden={shown !== 'Studies'} />
          <Suspense>{page === 'Runs' && (handIns ? <ClassPage batch={handIns} /> : <RunsPage />)}</Suspense>
          <DataPage hidden={page !== 'Data'} />
        </>
      )}
      <div className="notices">
        <Notice kind="storageWarning" />
        <Notice kind="latest" />
      </div>
    </DropTarget>
  );
}
