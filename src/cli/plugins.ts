// The plug-ins that --plugin names: their files, and the helper files that they import.
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { InputError } from '../core/errors';
import { digestOf, type Plugin, type PluginCode } from '../experiment/plugins/plugin';
import { SOURCE_FILE, sourceOf } from '../experiment/plugins/source-file';
import { describePlugins } from '../runtime/plugins/describe';
import { blobOf } from './given-files';
import { spawnTrainer } from './node/pool';

/** Where each plug-in that may run lies, by its digest. A worker runs no other. */
export type PluginPaths = Record<string, string>;

async function codeAt(path: string): Promise<PluginCode> {
  const { compiled, isRelative, spellingsOf } = await import('../runtime/plugins/evaluate');
  const [entry, sources] = [resolve(path), new Map<string, string>()];
  const nameOf = (file: string): string => relative(dirname(entry), file).replaceAll(sep, '/');
  async function read(file: string, label: string): Promise<void> {
    const blob = await blobOf(label);
    if (!SOURCE_FILE.test(file))
      throw new InputError(`${label} must be a .js, .mjs, .ts or .mts file to be in a plug-in.`);
    const source = await sourceOf(label, blob);
    sources.set(nameOf(file), source);
    for (const [, , specifier] of compiled(source, nameOf(file)).matchAll(/\brequire\((['"])(.+?)\1\)/g)) {
      const spellings = isRelative(specifier) ? spellingsOf(resolve(dirname(file), specifier)) : [];
      const helper = spellings.find((each) => existsSync(each) && statSync(each).isFile());
      if (helper && !sources.has(nameOf(helper))) await read(helper, helper);
    }
  }
  await read(entry, path);
  const { [basename(entry)]: source, ...helpers } = Object.fromEntries(sources);
  return { name: basename(entry), source, ...(sources.size > 1 && { helpers }) };
}

export async function readPlugins(
  paths: string[],
  signal?: AbortSignal,
): Promise<{ plugins: Plugin[]; pluginPaths: PluginPaths }> {
  const all = new Map<string, PluginCode>();
  const pluginPaths: PluginPaths = {};
  for (const path of paths) {
    const code = await codeAt(path);
    all.set(digestOf(code), code);
    pluginPaths[digestOf(code)] = resolve(path);
  }
  const plugins = all.size > 0 ? await describePlugins(spawnTrainer(pluginPaths), [...all.values()], signal) : [];
  return { plugins, pluginPaths };
}
