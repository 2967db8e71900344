import { InputError, quoted } from '../core/errors';
import { cached } from '../core/registry';
import type { NumberSetting, Setting, Settings, Value } from '../core/settings';
import { methods } from '../methods';
import { SLIDERS } from '../methods/shared/settings';
import { autoSettings } from '../training/auto-lambda';
import type { Method } from '../training/method';
import { trainingSettings } from '../training/settings';
import type { Lab } from './lab';
import { labs } from './labs';
import { canRunIn, strategyOf } from './strategies';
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

const bare = (key: string): string => key.toLowerCase().replace(/[-_]/g, '');

export function checkGivenOnce(typed: string[]): void {
  const keys = typed.map(bare);
  const twice = typed.find((_, place) => keys.indexOf(keys[place]) < place);
  if (twice !== undefined)
    throw new InputError(
      `The setting ${quoted(twice)} is given twice. For a grid, give it once, with a list such as 1,3.`,
    );
}

/** Links and CSVs have keys and columns of these names. */
const RESERVED =
  `v preset study strategies seeds name catalogue read data saved sweep pin metric view panel task hide lock seedFrom given lesson
  run strategy seed average current bwt fwt forgetting storedEvents steps seconds backend fisher eventsUsed eventsTotal`
    .split(/\s+/)
    .map(bare);

/** A method's setting goes by its bare name, unless something else has that name. Then its key is `method.name`. */
const keysOfMethod = cached((method: Method): Record<string, string> => {
  const settingsOfEach = (digested: boolean): Settings[] =>
    methods.all.filter(({ digest }) => Boolean(digest) === digested).map(({ settings }) => settings);
  const ofLabs = labs.all.flatMap((lab) => [lab.dataSettings(true), lab.modelSettings()]);
  const keyOf = (name: string): string => {
    const named = (groups: Settings[]): Setting[] =>
      groups.flatMap((group) =>
        Object.keys(group)
          .filter((key) => bare(key) === bare(name))
          .map((key) => group[key]),
      );
    // What is built in keeps its name, whatever is registered later.
    const builtIn = named([trainingSettings, autoSettings, ...ofLabs, ...settingsOfEach(false)]).slice(0, 1);
    const claims = builtIn.length > 0 ? builtIn : named(settingsOfEach(true));
    const isFree = !RESERVED.includes(bare(name)) && claims.every((setting) => setting === method.settings[name]);
    return isFree ? name : `${method.name}.${name}`;
  };
  return Object.fromEntries(Object.keys(method.settings).map((name) => [name, keyOf(name)]));
});

export const methodSettingKey = (method: Method, name: string): string => keysOfMethod(method)[name];

/** The settings that only a method that is not built in has: each key, with that method and the key `method.name`. */
const ownSettings = cached(() => {
  const all = methods.all.flatMap((method) =>
    Object.entries(keysOfMethod(method)).map(([name, key]) => ({ key, method, qualified: `${method.name}.${name}` })),
  );
  const isOwn = ({ key, method }: (typeof all)[number]): boolean =>
    Boolean(method.digest) &&
    !(key in trainingSettings) &&
    all.every((other) => other.key !== key || other.method === method);
  return new Map(all.filter(isOwn).map((own) => [own.key, own]));
});

/** An experiment's settings as they are stored, so that they open whichever other methods are registered. */
export function portableSettings({
  strategies,
  settings,
}: {
  strategies: string[];
  settings: Record<string, Value[]>;
}): Record<string, Value[]> {
  const used = strategies.flatMap((name) => strategyOf(name).methods);
  return Object.fromEntries(
    Object.entries(settings).flatMap(([key, values]) => {
      const own = ownSettings().get(key);
      return !own || used.includes(own.method) ? [[own?.qualified ?? key, values]] : [];
    }),
  );
}

/** A method's settings, by their keys in an experiment. */
export const methodSettings = cached((method: Method): Settings =>
  Object.fromEntries(
    Object.entries(method.settings).map(([name, setting]) => {
      const key = methodSettingKey(method, name);
      return [
        key,
        key === name && !ownSettings().has(key) ? setting : { ...setting, label: `${method.title}: ${setting.label}` },
      ];
    }),
  ),
);

const strategySettings = (chosen: readonly Method[]): Settings => merged([...chosen.map(methodSettings), autoSettings]);

export function settingGroups(lab: Lab): Record<string, Settings> {
  const ofMethods = Object.entries(strategySettings(methods.all.filter(({ name }) => canRunIn(name, lab))));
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
export const allSettings = cached((): Settings => merged([...labs.all, ...labs.all.toReversed()].map(settingsOf)));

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
  const spellings = (key: string): string[] => [key, ownSettings().get(key)?.qualified ?? key].map(bare);
  return new Map(Object.keys(settingsOf(lab)).flatMap((key) => spellings(key).map((spelling) => [spelling, key])));
});

export const findSettingKey = (typed: string, lab: Lab): string | undefined => keysOfLab(lab).get(bare(typed));

/** Takes learning-rate and learning_rate for learningRate, and l1.threshold for a `threshold` that is l1's own. */
export function settingKey(typed: string, lab: Lab): string {
  const key = findSettingKey(typed, lab);
  if (key) return key;
  throw new InputError(
    `There is no setting ${quoted(typed)} in the ${lab.name} lab. Its settings are ${Object.keys(settingsOf(lab)).join(', ')}.`,
  );
}
