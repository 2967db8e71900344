import { useMemo, useState } from 'react';
import type { Dataset } from '../../data/dataset';
import type { GivenFile } from '../../data/read/sources';
import {
  allSettings,
  amend,
  DEFAULT_PRESET,
  onDataset,
  presetExperiment,
  presetOf,
  type Changes,
  type Experiment,
} from '../../experiment/experiment';
import { withOwnSeeds } from '../../experiment/classroom/rules';
import type { RunKeys } from '../../experiment/keeping/archive';
import { expand, type RunSpec } from '../../experiment/runs';
import { labOf, labs } from '../../labs';
import type { LabName } from '../../labs/lab';
import { isFixed, useOwnSeed } from '../classroom/rules';
import type { Datasets } from '../datasets/useDatasets';

export interface Chosen {
  experiment: Experiment;
  dataset?: Dataset;
  /** It came by a link and would download a model, so it waits for a click. */
  isHeld?: boolean;
  /** Where its results are kept, if they came from a file or another version. */
  keys?: RunKeys;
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
  /** Takes up a dataset's new name, wherever it is in use. */
  refresh(dataset: Dataset): void;
  /** Goes back to the simulated world, wherever a dataset is in use. */
  forget(checksum: string): void;
}

const MODEL_KEYS = Object.keys(allSettings).filter((key) => 'text' in allSettings[key]);

export function checked(experiment: Experiment, dataset: Dataset | undefined): Chosen {
  const whole = dataset ? onDataset(experiment, dataset) : { ...experiment, data: undefined };
  expand(whole);
  return { experiment: whole, dataset };
}

export function useSetup(datasets: Datasets): Setup {
  const [chosen, replace] = useState<Chosen>(() => ({ experiment: presetExperiment(DEFAULT_PRESET) }));
  const ownSeed = useOwnSeed();
  const { experiment, dataset } = useMemo(
    () => (ownSeed === undefined || chosen.keys ? chosen : withOwnSeeds(chosen, ownSeed)),
    [chosen, ownSeed],
  );
  const runs = useMemo(() => expand(experiment), [experiment]);
  // What each lab was left with, for coming back to it.
  const [left, setLeft] = useState<Partial<Record<LabName, Chosen>>>({});
  if (left[experiment.lab] !== chosen) setLeft({ ...left, [experiment.lab]: chosen });
  const withPreset = (name: string): Experiment => {
    const preset = presetExperiment(name);
    const fixed = Object.entries(experiment.settings).filter(([key]) => isFixed(key));
    const settings = { ...preset.settings, ...Object.fromEntries(fixed) };
    return preset.lab === experiment.lab ? { ...experiment, settings } : preset;
  };

  const revise = (checksum: string, revised: (old: Chosen) => Chosen): void => {
    const apply = (old: Chosen): Chosen => (old.dataset?.checksum === checksum ? revised(old) : old);
    replace(apply);
    setLeft((all) => Object.fromEntries(Object.entries(all).map(([lab, old]) => [lab, apply(old)])));
  };

  return {
    ...chosen,
    experiment,
    runs,
    refresh: (renamed) => revise(renamed.checksum, (old) => checked(old.experiment, renamed)),
    forget: (checksum) =>
      revise(checksum, (old) => ({ experiment: presetExperiment(labOf(old.experiment).presets.simulated) })),
    replace,
    change: (changes) => replace(checked(amend(experiment, changes), dataset)),
    applyPreset: (name) => replace(checked(withPreset(name), dataset)),
    switchTo: (lab) => replace(left[lab] ?? { experiment: presetExperiment(labs[lab].presets.simulated) }),
    async withDataset(checksum) {
      const next = checksum === undefined ? undefined : await datasets.get(checksum);
      if (checksum === dataset?.checksum) return checked(experiment, next);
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
      return checked(opened, presetOf(preset).data && dataset?.kind === opened.lab ? dataset : undefined);
    },
  };
}
