import type { JSX } from 'react';
import type { DatasetFacts } from '../../data/graph';
import './lab.css';
import './probes.css';
import { Results } from './Results';
import { Sidebar } from './Sidebar';
import { Transport } from './Transport';
import type { Setup } from './useSetup';
import type { Bench } from './useWorkbench';

interface Props {
  hidden: boolean;
  setup: Setup;
  bench: Bench;
  datasets: DatasetFacts[];
  onDataset: (checksum?: string) => void;
  onAddData: () => void;
}

export function LabPage({ hidden, bench, ...choices }: Props): JSX.Element {
  return (
    <main className="lab" hidden={hidden}>
      <aside>
        <Sidebar {...choices} />
        <Transport bench={bench} />
      </aside>
      <Results key={choices.setup.dataset?.checksum} setup={choices.setup} bench={bench} />
    </main>
  );
}
