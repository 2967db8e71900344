import { lazy, Suspense, useMemo, type JSX } from 'react';
import { dataName } from '../../../experiment/experiment';
import { expand } from '../../../experiment/runs';
import { RunControls } from '../../components/controls/RunControls';
import { DataName } from '../../components/plots/SaveMenu';
import { IsHidden } from '../../components/useProbe';
import { NO_RUNS, useScheduler } from '../../services/useScheduler';
import { store, usePage } from '../../state';
import { isFixed } from '../../state/apply-rules';
import { changeView, detachFromFile } from '../../state/changes';
import { lacksData } from '../../state/state';
import { useUnapproved } from '../editor/approval';
import { useEditing } from '../editor/drafts';
import { Results } from './Results';
import { Sidebar } from './Sidebar';
import './lab.css';

const Editor = lazy(() => import('../editor/Editor'));

const rewind = (task?: number): void => store.adjust(changeView({ task }));

export function LabPage({ hidden }: { hidden: boolean }): JSX.Element {
  const lab = usePage((state) => state.lab);
  const isApproved = useUnapproved('Lab').length === 0;
  const isRunnable = usePage((state) => state.isLabStarted) && !lacksData(lab) && isApproved;
  const mayEdit = usePage((state) => !isFixed(state, 'strategies'));
  const isEditing = useEditing(({ isOpen }) => isOpen) && mayEdit;
  const runs = useMemo(() => expand(lab.experiment), [lab.experiment]);
  const training = useScheduler(isRunnable ? runs : NO_RUNS, lab);
  const tasks = (training.estimate ?? training.records.at(0)?.outline)?.taskNames.length ?? Infinity;
  const rewoundTo = usePage(({ view: { task } }) => (task && task < tasks ? task : undefined));

  const step = (): void => {
    // Finished runs are stepped through from the start, with no need to train them again.
    const next = training.mode === 'finished' ? (rewoundTo ?? 0) + 1 : Infinity;
    rewind(next < tasks ? next : undefined);
    if (training.mode !== 'finished') training.controls.step();
  };

  return (
    <main className="with-sidebar" hidden={hidden}>
      <aside>
        <Sidebar setup={lab} runs={runs} />
        <RunControls
          training={training}
          onStep={step}
          onPlay={() => rewind()}
          onAgain={lab.keys && (() => store.step(detachFromFile('lab')))}
        />
      </aside>
      <Suspense>{isEditing && <Editor training={training} />}</Suspense>
      <DataName value={dataName(lab.experiment)}>
        <IsHidden value={hidden}>
          <Results
            key={lab.dataset?.checksum ?? lab.experiment.lab}
            setup={lab}
            runs={isRunnable ? runs : NO_RUNS}
            training={training}
            rewoundTo={rewoundTo}
            isBesideEditor={isEditing}
          />
        </IsHidden>
      </DataName>
    </main>
  );
}
