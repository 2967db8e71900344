import { InputError, quoted } from '../core/errors';
import { cached } from '../core/registry';
import { bareKey, type NumberSetting, type Settings, type Value } from '../core/settings';
import { methods, type KnownMethod } from '../methods';
import { SLIDERS } from '../methods/shared/settings';
import { autoSettings } from '../training/auto-lambda';
import { trainingSettings } from '../training/settings';
import type { Lab } from './lab';
import { labOf, labs } from './labs';
import type { Owner } from './plugins/plugin';
import { canRunIn, methodsOf } from './strategies';
// Every setting that an experiment can have, gathered from the registered labs and methods.

const merged = (groups: Settings[]): Settings => Object.assign({}, ...groups) as Settings;

export const seedSetting: NumberSetting = {
  label: 'Seed',
  help: 'It decides the split or the task order, the first weights and every other random draw.',
  default: 0,
  min: 0,
  max: 2 ** 32 - 1,
  whole: true,
};

export function checkGivenOnce(typed: string[]): void {
  const keys = typed.map(bareKey);
  const twice = typed.find((_, place) => keys.indexOf(keys[place]) < place);
  if (twice !== undefined)
    throw new InputError(
      `The setting ${quoted(twice)} is given twice. For a grid, give it once, with a list such as 1,3.`,
    );
}

export const methodSettingKey = ({ ownKeys }: KnownMethod, name: string): string => ownKeys?.[name] ?? name;

/** The key of each setting that only a plug-in's method has, with its key as `method.name`. */
const qualifiedKeys = ({ pluginMethods = [] }: Lab): Map<string, string> =>
  new Map(
    pluginMethods.flatMap((method) =>
      Object.entries(method.ownKeys ?? {}).map(([name, key]) => [key, `${method.name}.${name}`] as const),
    ),
  );

/** An experiment's settings as they are stored, so that they open beside any other methods. */
export function portableSettings(experiment: Owner & { settings: Record<string, Value[]> }): Record<string, Value[]> {
  const qualified = qualifiedKeys(labOf(experiment));
  return Object.fromEntries(
    Object.entries(experiment.settings).map(([key, values]) => [qualified.get(key) ?? key, values]),
  );
}

/** A method's settings, by their keys in an experiment. */
export const methodSettings = cached((method: KnownMethod): Settings =>
  Object.fromEntries(
    Object.entries(method.settings).map(([name, setting]) => {
      const key = method.ownKeys?.[name];
      return key && key !== name ? [key, { ...setting, label: `${setting.label} of ${method.name}` }] : [name, setting];
    }),
  ),
);

const strategySettings = (chosen: readonly KnownMethod[]): Settings =>
  merged([...chosen.map(methodSettings), autoSettings]);

export function settingGroups(lab: Lab): Record<string, Settings> {
  const ofMethods = Object.entries(strategySettings(methodsOf(lab).filter(({ name }) => canRunIn(name, lab))));
  return {
    Data: lab.dataSettings(true),
    Model: lab.modelSettings(),
    Training: trainingSettings,
    Strategies: Object.fromEntries(
      ofMethods
        .filter(([key]) => !lab.ignores?.includes(key))
        .map(([key, setting]) => [key, { ...setting, ...lab.ranges?.[key] }]),
    ),
  };
}

export const settingsOf = cached((lab: Lab): Settings => merged(Object.values(settingGroups(lab))));

/** For labels and for telling kinds apart. Of a key that two labs have, each with its own range, it has the first's. */
export const allSettings = (owner: Owner = {}): Settings => withAllLabs(labOf(owner));
const withAllLabs = cached((lab: Lab): Settings =>
  merged([...labs.all, lab, ...labs.all.toReversed()].map(settingsOf)),
);

/** Those that are not under More settings. */
export const mainSettings = (lab: Lab): string[] => [...(lab.mainSettings ?? []), ...SLIDERS];

/** Every setting, under the headings that `--help` and the manual give it. */
export function settingSections(): { title: string; lab?: Lab; settings: Settings }[] {
  return [
    ...labs.all.flatMap((lab) => [
      { title: `Settings: ${lab.name} data`, lab, settings: lab.dataSettings(true) },
      { title: `Settings: ${lab.name} model`, lab, settings: lab.modelSettings() },
    ]),
    { title: 'Settings: training', settings: trainingSettings },
    { title: 'Settings: strategies', settings: strategySettings(methods.all) },
  ];
}

const keysOfLab = cached((lab: Lab) => {
  const spellings = (key: string): string[] => [key, qualifiedKeys(lab).get(key) ?? key].map(bareKey);
  return new Map(Object.keys(settingsOf(lab)).flatMap((key) => spellings(key).map((spelling) => [spelling, key])));
});

export const findSettingKey = (typed: string, lab: Lab): string | undefined => keysOfLab(lab).get(bareKey(typed));

/** Takes learning-rate and learning_rate for learningRate, and l1.threshold for a `threshold` that is l1's own. */
export function settingKey(typed: string, lab: Lab): string {
  const key = findSettingKey(typed, lab);
  if (key) return key;
  throw new InputError(
    `There is no setting ${quoted(typed)} in the ${lab.name} lab. Its settings are ${Object.keys(settingsOf(lab)).join(', ')}.`,
  );
}
