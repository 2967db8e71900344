import { autoSettings } from '../continual/auto-lambda';
import { trainingSettings } from '../continual/run';
import { methods } from '../continual/strategies';
import { ensure } from '../core/arrays';
import { InputError, quoted } from '../core/errors';
import { defaultsOf, parseSetting, type NumberSetting, type Settings, type Value } from '../core/settings';
import type { Dataset } from '../data/dataset';
import type { ReadOptions } from '../data/read/options';
import { checkHasEvents } from '../data/social/dataset';
import { labOf, labs } from '../labs';
import type { Lab, LabName } from '../labs/lab';
import { presets, type Preset } from '../labs/presets';
import { checkStrategy } from '../labs/strategies';

export interface DataReference {
  name: string;
  checksum: string;
  /** Where the command read it from, or its names in the catalogue. */
  paths?: string[];
  /** What was chosen in reading it. */
  options?: ReadOptions;
}

/** Every strategy is run with every seed and every combination of the settings' values. */
export interface Experiment {
  lab: LabName;
  /** Without it, the data is the simulated world. */
  data?: DataReference;
  strategies: string[];
  seeds: number[];
  settings: Record<string, Value[]>;
  /** The study that its results are analysed as. */
  study?: string;
  /** The study's grid was not given, and follows from the data once that has been read. */
  lacksGrid?: boolean;
}

/** Changes to an experiment, as they were typed or stored. */
export interface Changes {
  strategies?: string[];
  seeds?: Value[];
  settings?: Record<string, Value | Value[]>;
}

const merged = (groups: Settings[]): Settings => Object.assign({}, ...groups) as Settings;

const strategySettings = merged([...methods.map((method) => method.settings), autoSettings]);

export function settingGroups(lab: Lab): Record<string, Settings> {
  const ofMethods = Object.entries(strategySettings);
  return {
    Data: lab.dataSettings(true),
    Model: lab.modelSettings(),
    Training: trainingSettings,
    Strategies: Object.fromEntries(ofMethods.filter(([key]) => !lab.ignores.includes(key))),
  };
}

const settingsOf = (lab: Lab): Settings => merged(Object.values(settingGroups(lab)));

/** A key that both labs have means the same in both, though its default may differ. */
export const allSettings = merged(Object.values(labs).map(settingsOf));

/** Every setting, under the headings that `--help` and the manual give it. */
export function settingSections(): { title: string; lab?: Lab; settings: Settings }[] {
  return [
    ...Object.values(labs).flatMap((lab) => [
      { title: `Settings: ${lab.name} data`, lab, settings: lab.dataSettings(true) },
      { title: `Settings: ${lab.name} model`, lab, settings: lab.modelSettings() },
    ]),
    { title: 'Settings: training', settings: trainingSettings },
    { title: 'Settings: strategies', settings: strategySettings },
  ];
}

export const seedSetting: NumberSetting = {
  label: 'Seed',
  help: 'It decides the split or the task order, the first weights and all other chance.',
  default: 0,
  min: 0,
  max: 2 ** 32 - 1,
  whole: true,
};

export const DEFAULT_PRESET = 'playground';

export function dataName(experiment: Experiment): string {
  return experiment.data?.name ?? labOf(experiment).simulatedName;
}

/** Such as "raw ranks" or "EventGRU". */
export function hallmarkOf(experiment: Experiment): string {
  const { key, inWords } = labOf(experiment).hallmark;
  return inWords(experiment.settings[key]);
}

function checkKind(experiment: Experiment, dataset: Dataset): void {
  const { kind, name } = dataset;
  if (dataset.kind === 'social-events') checkHasEvents(dataset);
  if (kind === experiment.lab) return;
  throw new InputError(
    `${name} is data for the ${kind} lab, but these settings are for ${experiment.lab}. Use a preset such as ${labs[kind].presets.real}.`,
  );
}

/** An experiment on a dataset. What the dataset knows of its step numbers fills in what the settings leave open. */
export function onDataset(experiment: Experiment, dataset: Dataset, paths = dataset.catalogue): Experiment {
  checkKind(experiment, dataset);
  const { name, checksum, options = {}, calendar } = dataset;
  const data = { name, checksum, paths, ...(Object.keys(options).length > 0 && { options }) };
  const { timeUnit, startDate } = experiment.settings;
  const isOpen = calendar && timeUnit?.join() === 'unknown' && startDate.join() === '';
  return amend({ ...experiment, data }, { settings: isOpen ? calendar : {} });
}

export function presetOf(name: string): Preset {
  if (Object.hasOwn(presets, name)) return presets[name];
  throw new InputError(`There is no preset ${quoted(name)}. Choose from ${Object.keys(presets).join(', ')}.`);
}

const bare = (key: string): string => key.toLowerCase().replace(/[-_]/g, '');

export function checkGivenOnce(typed: string[]): void {
  const keys = typed.map(bare);
  const twice = typed.find((_, place) => keys.indexOf(keys[place]) < place);
  if (twice !== undefined)
    throw new InputError(
      `The setting ${quoted(twice)} is given twice. For a grid, give it once, with a list such as 1,3.`,
    );
}

const keysOfLab = new Map<Lab, Map<string, string>>();

/** Takes learning-rate and learning_rate for learningRate. */
export function settingKey(typed: string, lab: Lab): string {
  const keys = ensure(keysOfLab, lab, () => new Map(Object.keys(settingsOf(lab)).map((known) => [bare(known), known])));
  const key = keys.get(bare(typed));
  if (key) return key;
  throw new InputError(
    `There is no setting ${quoted(typed)} in the ${lab.name} lab. Its settings are ${[...keys.values()].join(', ')}.`,
  );
}

function distinct<T>(values: T[], what: string): T[] {
  if (values.length === 0) throw new InputError(`The list of ${what} is empty.`);
  return [...new Set(values)];
}

/** Checks the changes, and gives the experiment with them made. */
export function amend(experiment: Experiment, changes: Changes): Experiment {
  const [lab, settings] = [labOf(experiment), { ...experiment.settings }];
  checkGivenOnce(Object.keys(changes.settings ?? {}));
  for (const [typed, given] of Object.entries(changes.settings ?? {})) {
    const key = settingKey(typed, lab);
    settings[key] = distinct(
      [given].flat().map((value) => parseSetting(key, allSettings[key], value)),
      `values for ${key}`,
    );
  }
  const seeds = (changes.seeds ?? experiment.seeds).map((seed) => parseSetting('seeds', seedSetting, seed) as number);
  const strategies = changes.strategies ?? experiment.strategies;
  for (const name of strategies) checkStrategy(name, lab);
  return { ...experiment, strategies: distinct(strategies, 'strategies'), seeds: distinct(seeds, 'seeds'), settings };
}

/** A stored experiment lacks the settings that came after it. Each one's default is what the lab did before. */
export function withLaterSettings(experiment: Experiment): Experiment {
  const defaults = Object.entries(defaultsOf(settingsOf(labOf(experiment))));
  const later = defaults.filter(([key]) => !(key in experiment.settings));
  return amend(experiment, { settings: Object.fromEntries(later) });
}

const ofPreset = new Map<string, Experiment>();

/** Each is made once, since every change of the page's address compares with them all. */
export function presetExperiment(name: string): Experiment {
  return ensure(ofPreset, name, () => {
    const preset = presetOf(name);
    const lab = labOf(preset);
    const settings = { ...defaultsOf(settingsOf(lab)), ...preset.settings };
    return amend({ lab: lab.name, strategies: preset.strategies, seeds: [0], settings: {} }, { settings });
  });
}
