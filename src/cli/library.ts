// The library in Node. It resolves and trains with the same functions as the command.
import { fileURLToPath } from 'node:url';
import { InputError } from '../core/errors';
import { checkOptions, runOn, trainInMemory, type Platform } from '../library/run';
import type { TrainedExperiment } from '../library/trained';
import type { Results, RunOptions } from '../library/types';
import { modelsIn } from '../library/use';
import { filesNamed } from './data';
import { dataReader } from './flags';
import { nodePool } from './node/pool';
import { readPlugins } from './plugins';
import { contentsAt } from './results-folder';
import { runExperiment } from './run-experiment';
import { listener } from './terminal';
import { checkIsOther, openTrained } from './trained-folder';

function pathOf(given: string | URL | File): string {
  if (given instanceof File) throw new InputError(`In Node, give the path of ${given.name}, and not a File.`);
  return String(given).startsWith('file:') ? fileURLToPath(given) : String(given);
}

async function platformFor({ out, jobs, backend, signal, ...options }: RunOptions): Promise<Platform> {
  const { plugins, pluginPaths } = await readPlugins((options.plugins ?? []).map(pathOf), signal);
  return {
    plugins,
    earlier: out ? await contentsAt(out) : undefined,
    readData: (data, ...rest) => dataReader(out)(data.map(pathOf), ...rest),
    filesOf: async (data) => (await filesNamed(data.map(pathOf), {})).files,
    startPool: (size) => nodePool(size, 'wasm', pluginPaths),
    train: (resolved, watching) =>
      out
        ? runExperiment({ ...resolved, pluginPaths }, { out, jobs, backend, export: options.export, ...watching })
        : trainInMemory(resolved, nodePool(jobs, backend, pluginPaths), watching),
    listening: (onMessage, work) => listener.run(onMessage, work),
  };
}

function open(path: string, data: string[] | undefined, option: string, out?: string): Promise<TrainedExperiment> {
  if (out) checkIsOther(path, out);
  return listener.run(
    () => undefined,
    () => openTrained(path, data, option),
  );
}

/** Trains an experiment, and gives its results. */
export async function run(options: RunOptions = {}): Promise<Results> {
  checkOptions(options);
  return runOn(await platformFor(options), options);
}

export const { load, predict, update } = modelsIn({ platformFor, open });
