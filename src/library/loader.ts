import { quoted } from '../core/errors';
import type { PluginCode } from '../experiment/plugins/plugin';
import type { Require } from '../runtime/plugins/evaluate';
import { loadPlugin, type LoadedPlugin } from '../runtime/plugins/load';
import * as definitions from './definitions';
import * as parts from './parts';

const MODULES = new Map<string, object>([
  ['forgetting-lab', definitions],
  ['forgetting-lab/parts', parts],
  ['@tensorflow/tfjs', definitions.tf],
]);

/** As CommonJS, a name that a module lacks would be undefined, and fail far from its cause. */
const strictly = (specifier: string, module: object): object =>
  new Proxy(
    { ...module, __esModule: true },
    {
      get(known, name) {
        if (typeof name === 'string' && !(name in known))
          throw new Error(`'${specifier}' has no ${quoted(name)} for a plug-in.`);
        return known[name as keyof typeof known];
      },
    },
  );

function noPackages(specifier: string): never {
  throw new Error(
    `it imports ${quoted(specifier)}, and in a browser there are only ${[...MODULES.keys()].join(', ')}.`,
  );
}

/** `packages` answers any import that is not of the lab. */
export const loadWithLibrary = (code: PluginCode, packages: Require = noPackages): LoadedPlugin =>
  loadPlugin(code, (specifier) => {
    const module = MODULES.get(specifier);
    return module ? strictly(specifier, module) : packages(specifier);
  });
