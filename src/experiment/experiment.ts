import { InputError, quoted } from '../core/errors';
import { cached } from '../core/registry';
import { accepts, defaultsOf, parseSetting, type Value } from '../core/settings';
import type { Dataset } from '../datasets/dataset';
import { NO_CALENDAR } from '../io/calendar';
import type { ReadOptions } from '../io/options';
import type { Lab, Preset } from './lab';
import { datasetKindOf, labOf, presets } from './labs';
import { usedAmong, type Plugin } from './plugins/plugin';
import { checkGivenOnce, findSettingKey, portableSettings, seedSetting, settingKey, settingsOf } from './settings';
import { checkStrategy } from './strategies';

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
  lab: string;
  /** Without it, the data is the simulated world. */
  data?: DataReference;
  strategies: string[];
  seeds: number[];
  settings: Record<string, Value[]>;
  /** The study that its results are analysed as. */
  study?: string;
  /** The study's grid was not given, and follows from the data once that has been read. */
  lacksGrid?: boolean;
  plugins?: Plugin[];
}

/** Changes to an experiment, as they were typed or stored. */
export interface Changes {
  strategies?: string[];
  seeds?: Value[];
  settings?: Record<string, Value | Value[]>;
}

export function dataName(experiment: Experiment): string {
  return experiment.data?.name ?? simulatedNameOf(experiment);
}

/** Of an experiment's simulated data, or a run's. */
export function simulatedNameOf(owner: { lab?: string; settings: Record<string, Value | Value[]> }): string {
  const lab = labOf(owner);
  const [choice, ...others] = [owner.settings[lab.simulations?.key ?? ''] ?? []].flat();
  return (others.length === 0 && simulatedChoices(lab)[choice]) || lab.simulatedName;
}

/** The names of a lab's simulated datasets, if it has several, by the value that chooses each. */
export function simulatedChoices(lab: Lab): Record<string, string> {
  const setting = lab.simulations && settingsOf(lab)[lab.simulations.key];
  return setting && 'choices' in setting ? setting.choices : {};
}

/** The lab's headline setting in words, such as "raw ranks". */
export function headlineOf(experiment: Experiment): string {
  const { key, inWords } = labOf(experiment).headlineSetting;
  return inWords(experiment.settings[key]);
}

/** An experiment on a dataset. What the dataset knows, such as what its step numbers mean, fills in what the settings leave open. */
export function onDataset(experiment: Experiment, dataset: Dataset, paths = dataset.catalogue): Experiment {
  datasetKindOf(dataset).check?.(dataset);
  if (dataset.kind !== experiment.lab)
    throw new InputError(
      `${dataset.name} is data for the ${dataset.kind} lab, but these settings are for ${experiment.lab}. Use a preset such as ${labOf({ lab: dataset.kind }).firstPreset.real}.`,
    );
  const { name, checksum, options = {}, calendar } = dataset;
  const data = { name, checksum, paths, ...(Object.keys(options).length > 0 && { options }) };
  const isOpen =
    calendar && Object.entries(NO_CALENDAR).every(([key, unset]) => experiment.settings[key]?.join() === unset);
  const own = datasetKindOf(dataset).settingsFrom?.(dataset, experiment.settings) ?? {};
  // Values that another dataset gave mean nothing for this one.
  const isOther = experiment.data !== undefined && experiment.data.checksum !== checksum;
  const isUnset = Object.keys(own).every((key) => experiment.settings[key].join() === '');
  return amend({ ...experiment, data }, { settings: { ...(isOpen && calendar), ...((isOther || isUnset) && own) } });
}

export function presetOf(name: string): Preset & { lab: string } {
  if (Object.hasOwn(presets(), name)) return presets()[name];
  throw new InputError(`There is no preset ${quoted(name)}. Choose from ${Object.keys(presets()).join(', ')}.`);
}

function distinct<T>(values: T[], what: string): T[] {
  if (values.length === 0) throw new InputError(`The list of ${what} is empty.`);
  return [...new Set(values)];
}

/** Checks the changes, and gives the experiment with them made. */
export function amend(experiment: Experiment, changes: Changes): Experiment {
  const [lab, settings] = [labOf(experiment), { ...experiment.settings }];
  const strategies = changes.strategies ?? experiment.strategies;
  for (const name of strategies) checkStrategy(name, lab);
  checkGivenOnce(Object.keys(changes.settings ?? {}));
  checkGivenOnce(Object.keys(changes.settings ?? {}).map((typed) => settingKey(typed, lab)));
  for (const [typed, given] of Object.entries(changes.settings ?? {})) {
    const key = settingKey(typed, lab);
    settings[key] = distinct(
      [given].flat().map((value) => parseSetting(key, settingsOf(lab)[key], value)),
      `values for ${key}`,
    );
  }
  const seeds = (changes.seeds ?? experiment.seeds).map((seed) => parseSetting('seeds', seedSetting, seed) as number);
  return { ...experiment, strategies: distinct(strategies, 'strategies'), seeds: distinct(seeds, 'seeds'), settings };
}

/** A stored experiment, with the settings that the lab has now. One that came later takes its default, which is what the lab did before. */
export function withPresentSettings(experiment: Experiment): Experiment {
  const lab = labOf(experiment);
  const known = Object.entries(experiment.settings).flatMap(([stored, values]) => {
    const key = findSettingKey(stored, lab);
    return key ? [[key, values] as const] : [];
  });
  const settings = Object.fromEntries(known);
  const later = Object.entries(defaultsOf(settingsOf(lab))).filter(([key]) => !(key in settings));
  return amend({ ...experiment, settings }, { settings: Object.fromEntries(later) });
}

/** The experiment with other plug-ins. Its strategies are not checked, so that they can be changed next. */
export function withPlugins({ plugins: before, ...rest }: Experiment, plugins: Plugin[] = []): Experiment {
  if (plugins.length === (before?.length ?? 0) && plugins.every((plugin, i) => plugin === before?.[i]))
    return before ? { ...rest, plugins: before } : rest;
  const next: Experiment = { ...rest, ...(plugins.length > 0 && { plugins }) };
  const [earlier, lab] = [settingsOf(labOf({ ...rest, plugins: before })), labOf(next)];
  const settings = Object.fromEntries(
    Object.entries(settingsOf(lab)).map(([key, setting]) => [key, [setting.default]]),
  );
  const keys = Object.keys(rest.settings);
  Object.keys(portableSettings({ ...rest, plugins: before })).forEach((stored, place) => {
    const [key, values] = [findSettingKey(stored, lab), rest.settings[keys[place]]];
    // An edit to a setting's default takes effect, and so does one that puts its value out of range.
    const isKept =
      key &&
      settings[key][0] === earlier[keys[place]].default &&
      values.every((value) => accepts(settingsOf(lab)[key], value));
    if (isKept) settings[key] = values;
  });
  return { ...next, settings };
}

export function withoutUnusedPlugins(experiment: Experiment): Experiment {
  const { plugins, strategies, settings } = experiment;
  return withPlugins(experiment, usedAmong(plugins, strategies, settings[labOf(experiment).modelKey]));
}

/** It is cached, since every change of the page's address compares with them all. */
export const presetExperiment = cached((name: string): Experiment => {
  const preset = presetOf(name);
  const settings = { ...defaultsOf(settingsOf(labOf(preset))), ...preset.settings };
  return amend({ lab: preset.lab, strategies: preset.strategies, seeds: [0], settings: {} }, { settings });
});

/** The experiment that a lab starts with: on its simulated data, or on a dataset. */
export function firstExperiment({ lab, data }: { lab?: string; data?: unknown }): Experiment {
  return presetExperiment(labOf({ lab }).firstPreset[data ? 'real' : 'simulated']);
}
