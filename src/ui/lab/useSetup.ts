import { useMemo, useState } from 'react';
import type { GraphDataset } from '../../data/graph';
import type { GivenFile } from '../../data/read/sources';
import {
  amend,
  DEFAULT_PRESET,
  presetExperiment,
  presetOf,
  type Changes,
  type Experiment,
} from '../../experiment/experiment';
import { expand, type RunSpec } from '../../experiment/runs';
import type { Datasets } from '../datasets/useDatasets';

interface Chosen {
  experiment: Experiment;
  dataset?: GraphDataset;
}

/** What the person has chosen to run. Each change is checked first; one that is refused throws and changes nothing. */
export interface Setup extends Chosen {
  runs: RunSpec[];
  change(changes: Changes): void;
  applyPreset(name: string): void;
  /** With no checksum, the simulated world. */
  chooseDataset(checksum?: string): Promise<void>;
  openExperiment(file: GivenFile): Promise<void>;
}

export function useSetup(datasets: Datasets): Setup {
  const [chosen, setChosen] = useState<Chosen>(() => ({ experiment: presetExperiment(DEFAULT_PRESET) }));
  const { experiment, dataset } = chosen;
  const runs = useMemo(() => expand(experiment), [experiment]);

  const choose = (next: Experiment, data: GraphDataset | undefined): void => {
    expand(next);
    setChosen({ experiment: { ...next, data: data && { name: data.name, checksum: data.checksum } }, dataset: data });
  };
  const withPreset = (name: string): Experiment => ({ ...experiment, settings: presetExperiment(name).settings });

  return {
    ...chosen,
    runs,
    change: (changes) => choose(amend(experiment, changes), dataset),
    applyPreset: (name) => choose(withPreset(name), dataset),
    async chooseDataset(checksum) {
      if (checksum === dataset?.checksum) return;
      const next = checksum === undefined ? undefined : await datasets.get(checksum);
      // Settings that suit the simulated world do not suit a real dataset, nor the other way round.
      choose(withPreset(next ? 'classroom' : DEFAULT_PRESET), next);
    },
    async openExperiment({ path, blob }) {
      const { readExperimentFile } = await import('../../experiment/experiment-file');
      const { experiment: opened, preset } = await readExperimentFile(path, blob);
      if (opened.data)
        return choose(opened, await datasets.get(opened.data.checksum, `Its dataset, ${opened.data.name},`));
      choose(opened, presetOf(preset).needs ? dataset : undefined);
    },
  };
}
