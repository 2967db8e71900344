// A lab with an experiment's plug-ins added to its methods and models.
import { InputError, quoted } from '../../core/errors';
import { checkName } from '../../core/registry';
import { bareKey, parseSetting, type Setting, type Settings } from '../../core/settings';
import { methods, namedStrategies, type KnownMethod } from '../../methods';
import { autoSettings } from '../../training/auto-lambda';
import { trainingSettings } from '../../training/settings';
import type { Lab } from '../lab';
import { digestOf, namesIn, type MethodDescription, type ModelDescription, type Plugin } from './plugin';

/** Links and CSVs have keys and columns of these names. */
const RESERVED =
  `v preset study strategies seeds name catalogue read data saved sweep pin metric view panel task hide lock seedFrom given lesson code
  run strategy seed average current bwt fwt forgetting storedEvents steps seconds backend fisher eventsUsed eventsTotal`
    .split(/\s+/)
    .map(bareKey);

const named = (groups: Settings[], name: string): [string, Setting][] =>
  groups.flatMap((group) => Object.entries(group)).filter(([key]) => bareKey(key) === bareKey(name));

/** What makes two settings the same one. Their help and their sliders' stops may differ. */
const meaningOf = (key: string, setting: Setting): string =>
  JSON.stringify([
    key,
    setting.label,
    setting.default,
    'min' in setting
      ? [setting.min, setting.max, Boolean(setting.whole)]
      : 'choices' in setting && Object.keys(setting.choices),
  ]);

const builtInSettings = (labs: readonly Lab[]): Settings[] => [
  trainingSettings,
  autoSettings,
  ...labs.flatMap((lab) => [lab.dataSettings(true), lab.modelSettings()]),
  ...methods.all.map(({ settings }) => settings),
];

/** The built-in setting that a plug-in's is a copy of, if any. A copy follows the original's slider and presets. */
const originalOf = (name: string, setting: Setting, builtIn: Settings[]): Setting | undefined =>
  named(builtIn, name).find((other) => meaningOf(...other) === meaningOf(name, setting))?.[1];

function checkNames(plugins: Plugin[], labs: readonly Lab[]): void {
  const models = labs.flatMap((lab) => lab.models?.names ?? []);
  const owners = new Map(
    [...Object.keys(namedStrategies), ...methods.all.map(({ name }) => name), ...models].map((name) => [
      name,
      'the lab',
    ]),
  );
  for (const plugin of plugins) {
    for (const name of namesIn(plugin)) {
      checkName('method or model', name);
      // Some systems take two files' names for the same if they differ only in case.
      if (owners.has(name.toLowerCase()))
        throw new InputError(
          `${plugin.name} defines ${name}, and so does ${owners.get(name.toLowerCase())}. Give it another name.`,
        );
      owners.set(name.toLowerCase(), plugin.name);
    }
  }
}

function checkSettings({ name: owner, settings }: MethodDescription | ModelDescription, builtIn: Settings[]): void {
  for (const [name, setting] of Object.entries(settings)) {
    if (!/^[a-z]\w*$/i.test(name) || name in Object.prototype || named([settings], name).length > 1)
      throw new InputError(
        `A setting of ${owner} needs a name of its own, in letters and digits, unlike ${quoted(name)}.`,
      );
    if ('hasAuto' in setting && !originalOf(name, setting, builtIn))
      throw new InputError(`${owner} has hasAuto on ${name}, which only the shared λ takes.`);
    parseSetting(`${owner}.${name}`, setting, setting.default);
  }
}

/** A method's own setting goes by its bare name, unless something else has that name. Then its key is `method.name`. */
function knownMethod(method: MethodDescription, plugin: Plugin, builtIn: Settings[], others: Settings[]): KnownMethod {
  const settings = { ...method.settings };
  const ownKeys: Record<string, string> = {};
  for (const [name, setting] of Object.entries(settings)) {
    const original = originalOf(name, setting, builtIn);
    const isTaken = RESERVED.includes(bareKey(name)) || named([...builtIn, ...others], name).length > 0;
    if (original) settings[name] = original;
    else ownKeys[name] = isTaken ? `${method.name}.${name}` : name;
  }
  return { ...method, settings, ownKeys, digest: digestOf(plugin), isOutside: !plugin.source, consolidate: notLoaded };
}

/** Models share their settings by name, so one cannot give a name another meaning. */
function knownModel(model: ModelDescription, builtIn: Settings[], others: Settings[]): ModelDescription {
  const settings = Object.entries(model.settings).map(([name, setting]): [string, Setting] => {
    const original = originalOf(name, setting, [...builtIn, ...others]);
    if (!original && (RESERVED.includes(bareKey(name)) || named([...builtIn, ...others], name).length > 0))
      throw new InputError(`The model ${model.name} has a setting ${name}, and that name is taken. Choose another.`);
    return [name, original ?? setting];
  });
  return { ...model, settings: Object.fromEntries(settings), build: notLoaded } as ModelDescription;
}

function notLoaded(): never {
  throw new InputError("A plug-in's model runs only where it is trained, so it cannot be queried here.");
}

export function extended(lab: Lab, plugins: Plugin[], labs: readonly Lab[]): Lab {
  checkNames(plugins, labs);
  const builtIn = builtInSettings(labs);
  const models = plugins.flatMap((plugin) => plugin.models);
  const all = [...plugins.flatMap((plugin) => plugin.methods), ...models];
  for (const each of all) checkSettings(each, builtIn);
  const settingsBesides = (own: unknown, among = all): Settings[] =>
    among.filter((other) => other !== own).map(({ settings }) => settings);
  const known = models.map((model) => knownModel(model, builtIn, settingsBesides(model, models)));
  return {
    ...(lab.models?.adding(known) ?? lab),
    pluginMethods: plugins.flatMap((plugin) =>
      plugin.methods.map((method) => knownMethod(method, plugin, builtIn, settingsBesides(method))),
    ),
  };
}
