// Turns a plug-in's text into its methods and models, and into what an experiment records of them.
import { InputError, messageOf } from '../../core/errors';
import { validated } from '../../experiment/json-file';
import type { ModelDescription, Plugin, PluginCode } from '../../experiment/plugins/plugin';
import { pluginSchema } from '../../experiment/plugins/schema';
import { checkedMethod } from '../../methods/checks';
import { DESCRIBED, type Method } from '../../training/method';
import { checkedModel } from './checked-model';
import { evaluate, placeOf, type Require } from './evaluate';

export interface LoadedPlugin {
  plugin: Plugin;
  methods: Method[];
  models: ModelDescription[];
}

/** Only a worker that may run plug-ins has one. */
export type PluginLoader = (code: PluginCode) => LoadedPlugin;

const picked = (from: object, keys: readonly string[]): object =>
  Object.fromEntries(Object.entries(from).filter(([key]) => keys.includes(key)));

/** A wrong result has no line of its own, so it is laid at the line where its hook begins. */
function lineOf(hook: string, { name, source }: PluginCode): string {
  const lines = source
    .split('\n')
    .flatMap((text, i) => (new RegExp(`^[^/]*\\b${hook}\\s*[:(]`).test(text) ? [i + 1] : []));
  return lines.length === 1 ? `${name}, line ${lines[0]}` : name;
}

export function loadPlugin(code: PluginCode, require: Require): LoadedPlugin {
  const { name, source, helpers } = code;
  const all = [evaluate(code, require)].flat();
  if (all.length === 0 || !all.every((each): each is object => typeof each === 'object' && each !== null))
    throw new InputError(`${name} must have a method, a model or a list of them as its default export.`);
  const locate = (hook: string, error?: unknown): string => placeOf(error, code) ?? lineOf(hook, code);
  const models = all.filter((each) => 'build' in each).map((each) => checkedModel(each as never, locate));
  try {
    const methods = all.filter((each) => !('build' in each)).map((each) => checkedMethod(each as Method, locate));
    const described = {
      ...{ name, source, ...(helpers && { helpers }) },
      methods: methods.map((method) => picked(method, DESCRIBED)),
      models: models.map((model) => picked(model, ['name', 'title', 'summary', 'settings', 'untrained'])),
    };
    return { plugin: validated(pluginSchema, described, Infinity), methods, models };
  } catch (error) {
    throw new InputError(`${name}: ${messageOf(error)}`);
  }
}
