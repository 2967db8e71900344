import { trainingSettings } from '../continual/run';
import { methods } from '../continual/strategies';
import { strategyOf } from '../labs/strategies';
import { InputError, quoted } from '../core/errors';
import { defaultsOf, parseSetting, type NumberSetting, type Settings, type Value } from '../core/settings';
import { SIMULATED_NAME } from '../data/simulated-events';
import { presets, type Preset } from '../labs/presets';
import { dataSettings, modelSettings } from '../labs/temporal-graph';

export interface DataReference {
  name: string;
  checksum: string;
  /** Where the command read it from. */
  paths?: string[];
}

/** Every strategy is run with every seed and every combination of the settings' values. */
export interface Experiment {
  /** Without it, the data is the simulated world. */
  data?: DataReference;
  strategies: string[];
  seeds: number[];
  settings: Record<string, Value[]>;
  /** The study that its results are analysed as. */
  study?: string;
}

/** Changes to an experiment, as they were typed or stored. */
export interface Changes {
  strategies?: string[];
  seeds?: Value[];
  settings?: Record<string, Value | Value[]>;
}

export const settingGroups: Record<string, Settings> = {
  Data: dataSettings(true),
  Model: modelSettings(),
  Training: trainingSettings,
  Strategies: Object.assign({}, ...methods.map((method) => method.settings)) as Settings,
};

export const allSettings = Object.assign({}, ...Object.values(settingGroups)) as Settings;

export const seedSetting: NumberSetting = {
  label: 'Seed',
  help: 'It decides the split, the first weights and all other chance.',
  default: 0,
  min: 0,
  max: 2 ** 32 - 1,
  whole: true,
};

export const DEFAULT_PRESET = 'playground';

export function dataName({ data }: Experiment): string {
  return data?.name ?? SIMULATED_NAME;
}

export function presetOf(name: string): Preset {
  if (Object.hasOwn(presets, name)) return presets[name];
  throw new InputError(`There is no preset ${quoted(name)}. Choose from ${Object.keys(presets).join(', ')}.`);
}

/** Takes learning-rate and learning_rate for learningRate. */
function settingKey(typed: string): string {
  const bare = (key: string): string => key.toLowerCase().replace(/[-_]/g, '');
  const key = Object.keys(allSettings).find((known) => bare(known) === bare(typed));
  if (key) return key;
  throw new InputError(
    `There is no setting ${quoted(typed)}. The settings are ${Object.keys(allSettings).join(', ')}.`,
  );
}

function distinct<T>(values: T[], what: string): T[] {
  if (values.length === 0) throw new InputError(`The list of ${what} is empty.`);
  return [...new Set(values)];
}

/** Checks the changes, and gives the experiment with them made. */
export function amend(experiment: Experiment, changes: Changes): Experiment {
  const settings = { ...experiment.settings };
  for (const [typed, given] of Object.entries(changes.settings ?? {})) {
    const key = settingKey(typed);
    settings[key] = distinct(
      [given].flat().map((value) => parseSetting(key, allSettings[key], value)),
      `values for ${key}`,
    );
  }
  const seeds = (changes.seeds ?? experiment.seeds).map((seed) => parseSetting('seeds', seedSetting, seed) as number);
  const strategies = (changes.strategies ?? experiment.strategies).map((name) => strategyOf(name).name);
  return { ...experiment, strategies: distinct(strategies, 'strategies'), seeds: distinct(seeds, 'seeds'), settings };
}

export function presetExperiment(name: string): Experiment {
  const { strategies, settings } = presetOf(name);
  return amend({ strategies, seeds: [0], settings: {} }, { settings: { ...defaultsOf(allSettings), ...settings } });
}
