import { useState, type JSX } from 'react';
import type { DatasetFacts } from '../../data/dataset';
import { dataName } from '../../experiment/experiment';
import { Transport } from '../controls/Transport';
import { DataName } from '../plots/SaveMenu';
import { IsHidden } from '../probes/useProbe';
import type { Bench } from '../useWorkbench';
import './lab.css';
import '../probes/probes.css';
import { Results } from './Results';
import { Sidebar } from './Sidebar';
import type { Setup } from './useSetup';

interface Props {
  hidden: boolean;
  setup: Setup;
  bench: Bench;
  datasets: Pick<DatasetFacts, 'name' | 'kind' | 'checksum'>[];
  onDataset: (checksum?: string) => void;
  onAddData: () => void;
}

export function LabPage({ hidden, bench, ...choices }: Props): JSX.Element {
  const { setup } = choices;
  // Looking back ends when the settings change, or a new result would seem to stop short.
  const [lookBack, setLookBack] = useState<{ task?: number; runs: Setup['runs'] }>();
  const rewoundTo = lookBack?.runs === setup.runs ? lookBack.task : undefined;
  const rewind = (task?: number): void => setLookBack({ task, runs: setup.runs });
  const tasks = bench.survey?.taskNames.length ?? 0;

  const step = (): void => {
    // Finished runs are stepped through from the start, with no need to train them again.
    const next = bench.mode === 'finished' ? (rewoundTo ?? 0) + 1 : Infinity;
    rewind(next < tasks ? next : undefined);
    if (bench.mode !== 'finished') bench.controls.step();
  };

  return (
    <main className="with-sidebar" hidden={hidden}>
      <aside>
        <Sidebar {...choices} />
        <Transport bench={bench} onStep={step} onPlay={() => rewind()} />
      </aside>
      <DataName value={dataName(setup.experiment)}>
        <IsHidden value={hidden}>
          <Results
            key={setup.dataset?.checksum ?? setup.experiment.lab}
            setup={setup}
            bench={bench}
            rewoundTo={rewoundTo}
            onRewind={rewind}
          />
        </IsHidden>
      </DataName>
    </main>
  );
}
