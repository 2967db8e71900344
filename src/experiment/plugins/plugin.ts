// A plug-in as an experiment carries it: its code as text, and what that code defines. Nothing here runs it.
import { checksum } from '../../core/checksum';
import type { Settings } from '../../core/settings';
import type { DESCRIBED, Method } from '../../training/method';

export interface PluginCode {
  /** Its file's name. */
  name: string;
  /** Empty for a method that was run elsewhere, and only scored here. */
  source: string;
  /** The files that it imports, by their paths from its folder. */
  helpers?: Record<string, string>;
}

/** A method without its hooks. */
export type MethodDescription = Pick<Method, (typeof DESCRIBED)[number]>;

export interface ModelDescription {
  name: string;
  title: string;
  summary: string;
  settings: Settings;
  untrained?: boolean;
}

export interface Plugin extends PluginCode {
  methods: MethodDescription[];
  models: ModelDescription[];
}

/** An experiment, or one of its runs. */
export interface Owner {
  lab?: string;
  plugins?: Plugin[];
}

/** A checksum of a part of an object that never changes, computed once. */
function checksumOf<Given extends object>(part: (given: Given) => unknown): (given: Given) => string {
  const known = new WeakMap<Given, string>();
  return (given) => {
    if (!known.has(given)) known.set(given, checksum(JSON.stringify(part(given))));
    return known.get(given) as string;
  };
}

/** It is always computed from the text, so no file can claim to be code that it is not. */
export const digestOf = checksumOf(({ source, helpers = {} }: PluginCode) => [source, helpers]);

/** Enough of the digest for a person to tell two versions apart. */
export const versionOf = (code: PluginCode): string => digestOf(code).slice(0, 8);

/** It tells lists of plug-ins apart, by their descriptions too. */
export const keyOf = checksumOf((plugins: Plugin[]) => plugins);

export const filesIn = ({ name, source, helpers = {} }: PluginCode): [name: string, source: string][] => [
  [name, source],
  ...Object.entries(helpers),
];

export const namesIn = ({ methods, models }: Plugin): string[] => [...methods, ...models].map(({ name }) => name);

/** `newer`, and those of `older` that define nothing of the same name. */
export function superseded(older: Plugin[] = [], newer: Plugin[] = []): Plugin[] {
  const taken = new Set(newer.flatMap(namesIn));
  return [...older.filter((plugin) => !namesIn(plugin).some((name) => taken.has(name))), ...newer];
}

/** Those that define a part of one of the strategies, or one of the models. */
export function usedAmong(plugins: Plugin[] = [], strategies: string[], models: unknown[]): Plugin[] {
  const parts = strategies.flatMap((name) => name.split('+'));
  return plugins.filter(
    (plugin) =>
      namesIn(plugin).some((name) => parts.includes(name)) || plugin.models.some(({ name }) => models.includes(name)),
  );
}
