import { useMemo, useState } from 'react';
import type { Dataset } from '../../data/dataset';
import type { GivenFile } from '../../data/read/sources';
import {
  allSettings,
  amend,
  checkKind,
  DEFAULT_PRESET,
  presetExperiment,
  presetOf,
  type Changes,
  type Experiment,
} from '../../experiment/experiment';
import { expand, type RunSpec } from '../../experiment/runs';
import { labOf, labs } from '../../labs';
import type { LabName } from '../../labs/lab';
import type { Datasets } from '../datasets/useDatasets';

export interface Chosen {
  experiment: Experiment;
  dataset?: Dataset;
}

/** What the person has chosen to run. Each change is checked first; one that is refused throws and changes nothing. */
export interface Setup extends Chosen {
  runs: RunSpec[];
  replace(chosen: Chosen): void;
  change(changes: Changes): void;
  applyPreset(name: string): void;
  switchTo(lab: LabName): void;
  /** With no checksum, the simulated world. */
  withDataset(checksum?: string): Promise<Chosen>;
  fromFile(file: GivenFile): Promise<Chosen>;
}

const MODEL_KEYS = Object.keys(allSettings).filter((key) => 'text' in allSettings[key]);

export function checked(experiment: Experiment, dataset: Dataset | undefined): Chosen {
  const data = dataset && { name: dataset.name, checksum: dataset.checksum };
  if (dataset) checkKind(experiment, dataset);
  expand({ ...experiment, data });
  return { experiment: { ...experiment, data }, dataset };
}

export function useSetup(datasets: Datasets): Setup {
  const [chosen, replace] = useState<Chosen>(() => ({ experiment: presetExperiment(DEFAULT_PRESET) }));
  const { experiment, dataset } = chosen;
  const runs = useMemo(() => expand(experiment), [experiment]);
  // What each lab was left with, for coming back to it.
  const [left, setLeft] = useState<Partial<Record<LabName, Chosen>>>({});
  if (left[experiment.lab] !== chosen) setLeft({ ...left, [experiment.lab]: chosen });
  const withPreset = (name: string): Experiment => {
    const preset = presetExperiment(name);
    return preset.lab === experiment.lab ? { ...experiment, settings: preset.settings } : preset;
  };

  return {
    ...chosen,
    runs,
    replace,
    change: (changes) => replace(checked(amend(experiment, changes), dataset)),
    applyPreset: (name) => replace(checked(withPreset(name), dataset)),
    switchTo: (lab) => replace(left[lab] ?? { experiment: presetExperiment(labs[lab].presets.simulated) }),
    async withDataset(checksum) {
      if (checksum === dataset?.checksum) return chosen;
      const next = checksum === undefined ? undefined : await datasets.get(checksum);
      // Settings that suit the simulated world do not suit a real dataset, nor the other way round.
      const preset = withPreset(next ? labs[next.kind].presets.real : labOf(experiment).presets.simulated);
      // Which models can be had does not change with the data.
      const kept = [...MODEL_KEYS, ...(dataset && next ? ['encoder'] : [])].filter(
        (key) => key in preset.settings && key in experiment.settings,
      );
      return checked(
        amend(preset, { settings: Object.fromEntries(kept.map((key) => [key, experiment.settings[key]])) }),
        next,
      );
    },
    async fromFile({ path, blob }) {
      const { readExperimentFile } = await import('../../experiment/experiment-file');
      const { experiment: opened, preset } = await readExperimentFile(path, blob);
      if (opened.data)
        return checked(opened, await datasets.get(opened.data.checksum, `Its dataset, ${opened.data.name},`));
      return checked(opened, presetOf(preset).needs && dataset?.kind === opened.lab ? dataset : undefined);
    },
  };
}
