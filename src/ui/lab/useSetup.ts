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

export interface Chosen {
  experiment: Experiment;
  dataset?: GraphDataset;
}

/** What the person has chosen to run. Each change is checked first; one that is refused throws and changes nothing. */
export interface Setup extends Chosen {
  runs: RunSpec[];
  replace(chosen: Chosen): void;
  change(changes: Changes): void;
  applyPreset(name: string): void;
  /** With no checksum, the simulated world. */
  withDataset(checksum?: string): Promise<Chosen>;
  fromFile(file: GivenFile): Promise<Chosen>;
}

export function checked(experiment: Experiment, dataset: GraphDataset | undefined): Chosen {
  const data = dataset && { name: dataset.name, checksum: dataset.checksum };
  expand({ ...experiment, data });
  return { experiment: { ...experiment, data }, dataset };
}

export function useSetup(datasets: Datasets): Setup {
  const [chosen, replace] = useState<Chosen>(() => ({ experiment: presetExperiment(DEFAULT_PRESET) }));
  const { experiment, dataset } = chosen;
  const runs = useMemo(() => expand(experiment), [experiment]);
  const withPreset = (name: string): Experiment => ({ ...experiment, settings: presetExperiment(name).settings });

  return {
    ...chosen,
    runs,
    replace,
    change: (changes) => replace(checked(amend(experiment, changes), dataset)),
    applyPreset: (name) => replace(checked(withPreset(name), dataset)),
    async withDataset(checksum) {
      if (checksum === dataset?.checksum) return chosen;
      const next = checksum === undefined ? undefined : await datasets.get(checksum);
      // Settings that suit the simulated world do not suit a real dataset, nor the other way round.
      return checked(withPreset(next ? 'classroom' : DEFAULT_PRESET), next);
    },
    async fromFile({ path, blob }) {
      const { readExperimentFile } = await import('../../experiment/experiment-file');
      const { experiment: opened, preset } = await readExperimentFile(path, blob);
      if (opened.data)
        return checked(opened, await datasets.get(opened.data.checksum, `Its dataset, ${opened.data.name},`));
      return checked(opened, presetOf(preset).needs ? dataset : undefined);
    },
  };
}
