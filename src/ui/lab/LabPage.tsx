import { useMemo, type JSX } from 'react';
import { dataName } from '../../experiment/experiment';
import { expand } from '../../experiment/runs';
import { Transport } from '../controls/Transport';
import { DataName } from '../plots/SaveMenu';
import { IsHidden } from '../probes/useProbe';
import { store, usePage } from '../state';
import { changeView, leaveFile } from '../state/changes';
import { lacksData } from '../state/state';
import { NO_RUNS, useWorkbench } from '../useWorkbench';
import './lab.css';
import '../probes/probes.css';
import { Results } from './Results';
import { Sidebar } from './Sidebar';

const rewind = (task?: number): void => store.adjust(changeView({ task }));

export function LabPage({ hidden }: { hidden: boolean }): JSX.Element {
  const lab = usePage((state) => state.lab);
  const isRunnable = usePage((state) => state.isLabStarted) && !lacksData(lab);
  const runs = useMemo(() => expand(lab.experiment), [lab.experiment]);
  const bench = useWorkbench(isRunnable ? runs : NO_RUNS, lab);
  const tasks = (bench.survey ?? bench.records.at(0)?.outline)?.taskNames.length ?? Infinity;
  const rewoundTo = usePage(({ view: { task } }) => (task && task < tasks ? task : undefined));

  const step = (): void => {
    // Finished runs are stepped through from the start, with no need to train them again.
    const next = bench.mode === 'finished' ? (rewoundTo ?? 0) + 1 : Infinity;
    rewind(next < tasks ? next : undefined);
    if (bench.mode !== 'finished') bench.controls.step();
  };

  return (
    <main className="with-sidebar" hidden={hidden}>
      <aside>
        <Sidebar chosen={lab} runs={runs} />
        <Transport
          bench={bench}
          onStep={step}
          onPlay={() => rewind()}
          onAgain={lab.keys && (() => store.step(leaveFile('lab')))}
        />
      </aside>
      <DataName value={dataName(lab.experiment)}>
        <IsHidden value={hidden}>
          <Results
            key={lab.dataset?.checksum ?? lab.experiment.lab}
            chosen={lab}
            runs={isRunnable ? runs : NO_RUNS}
            bench={bench}
            rewoundTo={rewoundTo}
            onRewind={rewind}
          />
        </IsHidden>
      </DataName>
    </main>
  );
}
