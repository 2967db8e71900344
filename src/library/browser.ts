// The public API, in a page. Its worker is made from text, so a bundler has nothing to find or to configure.
import { InputError, quoted } from '../core/errors';
import { catalogued, catalogueName, checkColumns, filesOf, optionsFor } from '../experiment/catalogue';
import type { PluginCode } from '../experiment/plugins/plugin';
import { sourceOf } from '../experiment/plugins/source-file';
import type { ReadOptions } from '../io/options';
import type { GivenFile } from '../io/sources';
import { describePlugins } from '../runtime/plugins/describe';
import type { Thread } from '../runtime/threads';
import { TrainingPool } from '../runtime/training-pool';
import type { LoadedData } from './resolve';
import { checkOptions, runOn, trainInMemory, type Platform } from './run';
import type { Results, RunOptions } from './types';
import { modelsIn } from './use';

export * from './definitions';
export * from './types';

const MOST_DEFAULT_JOBS = 4;

let scriptUrl: Promise<string> | undefined;

function spawn(url: string): Thread {
  const [worker, { port1, port2 }] = [new Worker(url), new MessageChannel()];
  worker.postMessage(undefined, [port2]);
  return {
    endpoint: port1,
    onCrash: (listener) =>
      worker.addEventListener('error', ({ message }) =>
        listener(new Error(`A worker stopped: ${message ?? 'it could not be loaded'}.`)),
      ),
    terminate: () => worker.terminate(),
  };
}

async function codeOf(given: string | URL | File): Promise<PluginCode> {
  if (given instanceof File) return { name: given.name, source: await sourceOf(given.name, given) };
  const response = await fetch(given);
  if (!response.ok || response.headers.get('content-type')?.includes('html'))
    throw new InputError(`There is no plug-in at ${response.url}.`);
  // A bundler may have put a small file in the address itself.
  const name = /^https?:[^?#]*\/([^/?#]+)/.exec(response.url)?.[1] ?? 'plug-in';
  return { name, source: await sourceOf(name, await response.blob()) };
}

const namesIn = (data: (string | File)[]): string[] =>
  data.flatMap((given) => {
    const name = typeof given === 'string' ? catalogueName(given) : [];
    if (name) return name;
    throw new InputError(`The catalogue has no ${quoted(given as string)}. In a page, other data is given as a File.`);
  });

async function filesNamed(data: (string | File)[]): Promise<GivenFile[]> {
  const own = data.flatMap((given) =>
    given instanceof File ? { path: given.webkitRelativePath || given.name, blob: given } : [],
  );
  return [...own, ...(await (await import('../datasets/fetch')).fetchFiles(filesOf(namesIn(data)), () => undefined))];
}

async function readData(data: (string | File)[], options: ReadOptions, checksum?: string): Promise<LoadedData> {
  const [{ readDataset }, names] = [await import('../labs/readers'), namesIn(data)];
  checkColumns(names, options.columns);
  const files = await filesNamed(data);
  if (names.length < data.length) return { dataset: await readDataset(files, { options, checksum }) };
  return {
    dataset: catalogued(await readDataset(files, { options: optionsFor(names, options), checksum }), names),
    paths: names,
  };
}

async function platformFor(options: RunOptions): Promise<Platform> {
  if (options.out || options.backend === 'webgpu')
    throw new InputError('In a page, run takes neither out nor the backend webgpu.');
  const url = await (scriptUrl ??= import('../../dist/sandbox/sandbox.js?raw').then(({ default: script }) =>
    URL.createObjectURL(new Blob([script], { type: 'text/javascript' })),
  ));
  const code = await Promise.all((options.plugins ?? []).map(codeOf));
  const plugins = code.length > 0 ? await describePlugins(spawn(url), code, options.signal) : [];
  const startPool = (size: number): TrainingPool => new TrainingPool(() => spawn(url), 'wasm', size);
  const jobs = options.jobs ?? Math.min(MOST_DEFAULT_JOBS, navigator.hardwareConcurrency || 1);
  return {
    ...{ plugins, readData, filesOf: filesNamed, startPool },
    train: (resolved, watching) => trainInMemory(resolved, startPool(jobs), watching),
  };
}

function open(): never {
  throw new InputError('A page has no folders. Give the results that run or update returned.');
}

/** Trains an experiment, and gives its results. */
export async function run(options: RunOptions = {}): Promise<Results> {
  checkOptions(options);
  return runOn(await platformFor(options), options);
}

export const { load, predict, update } = modelsIn({ platformFor, open });
