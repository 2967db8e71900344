// The library's `run` in Node. It resolves and trains with the same functions as the command.
import { fileURLToPath } from 'node:url';
import { InputError } from '../core/errors';
import { checkOptions, runOn, trainInMemory } from '../library/run';
import type { Results, RunOptions } from '../library/types';
import { dataReader } from './flags';
import { nodePool } from './node/pool';
import { readPlugins } from './plugins';
import { runExperiment } from './run-experiment';
import { listener } from './terminal';

function pathOf(given: string | URL | File): string {
  if (given instanceof File) throw new InputError(`In Node, give the path of ${given.name}, and not a File.`);
  return String(given).startsWith('file:') ? fileURLToPath(given) : String(given);
}

/** Trains an experiment, and gives its results. */
export async function run(options: RunOptions = {}): Promise<Results> {
  checkOptions(options);
  const { out, jobs, backend, signal } = options;
  const { plugins, pluginPaths } = await readPlugins((options.plugins ?? []).map(pathOf), signal);
  return runOn(
    {
      plugins,
      readData: (data, ...rest) => dataReader(out)(data.map(pathOf), ...rest),
      train: (resolved, watching) =>
        out
          ? runExperiment({ ...resolved, pluginPaths }, { out, jobs, backend, export: options.export, ...watching })
          : trainInMemory(resolved, nodePool(jobs, backend, pluginPaths), watching),
      listening: (onMessage, work) => listener.run(onMessage, work),
    },
    options,
  );
}
