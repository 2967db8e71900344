// The library's `run`, apart from what differs between Node and a page.
import { z } from 'zod';
import { sum } from '../core/arrays';
import { InputError, isInputError } from '../core/errors';
import { memoryStore } from '../core/store';
import type { Experiment } from '../experiment/experiment';
import { experimentFrom } from '../experiment/experiment-file';
import { validated } from '../experiment/json-file';
import type { Plugin } from '../experiment/plugins/plugin';
import { expand } from '../experiment/runs';
import type { GivenFile } from '../io/sources';
import { RunStore } from '../persistence/run-store';
import { resultTables } from '../results/csv';
import { dataNotices } from '../results/outline';
import { emptyRecord, hasEnded, type RunRecord } from '../results/record';
import { WEIGHT_BYTES } from '../runtime/trainer';
import type { TrainingPool } from '../runtime/training-pool';
import { resolve, type Request, type Resolved } from './resolve';
import { estimateRuns, trainAll, type Failure, type RunContext, type Until } from './train';
import type { TrainedExperiment } from './trained';
import { RunsFailed, type Results, type RunOptions } from './types';
import '../labs';

export interface Trained {
  records: RunRecord[];
  failures: Failure[];
  runs: RunStore;
}

/** How a call follows its training, and stops it. */
export type Watching = Required<Pick<RunContext, 'say' | 'onRecord'>> & Pick<RunContext, 'startOf'> & { until: Until };

export interface Platform extends Pick<Request<File>, 'readData' | 'earlier'> {
  plugins: Plugin[];
  filesOf(data: (string | File)[]): Promise<GivenFile[]>;
  startPool(jobs: number): TrainingPool;
  train(resolved: Resolved, watching: Watching): Promise<Trained>;
  /** Sends whatever the platform would print during some work to `listener`. */
  listening?<Result>(listener: (message: string) => void, work: () => Promise<Result>): Promise<Result>;
}

const value = z.union([z.number(), z.string()]);
const callable = z.custom((given) => typeof given === 'function', 'It must be a function');
const ownFields = z
  .object({
    plugins: z.array(z.union([z.string(), z.instanceof(URL), z.instanceof(File)])),
    out: z.string().min(1),
    export: z.array(z.enum(['splits', 'ranks', 'embeddings', 'model'])),
    jobs: z.int().min(1).max(1024),
    backend: z.enum(['wasm', 'webgpu']),
    signal: z.instanceof(AbortSignal),
    onProgress: callable,
  })
  .partial();
const requestFields = z
  .object({
    preset: z.string(),
    study: z.string(),
    data: z.array(z.union([z.string(), z.instanceof(File)])).min(1),
    strategies: z.array(z.string()),
    seeds: z.array(value),
    settings: z.record(z.string(), z.union([value, z.array(value)])),
  })
  .partial();

export function asOptions<Result>(read: () => Result, call = 'run'): Result {
  try {
    return read();
  } catch (error) {
    throw isInputError(error) ? new InputError(`The options of ${call} are wrong. ${error.message}`) : error;
  }
}

export function checkOptions(options: RunOptions, call?: string): void {
  asOptions(() => validated(ownFields, options, Infinity), call);
  if (options.export && !options.out) throw new InputError('The option export needs out, the folder to write in.');
  options.signal?.throwIfAborted();
}

/** Options with any field that only an experiment file has are read as that file. */
function requestFrom(options: RunOptions, plugins: Plugin[]): Omit<Request<File>, 'readData' | 'warn'> {
  const given = Object.fromEntries(
    Object.entries(options).filter(([key, each]) => !(key in ownFields.shape) && each !== undefined),
  );
  const isRecorded = typeof given.data === 'object' && !Array.isArray(given.data);
  if (isRecorded || Object.keys(given).some((key) => !(key in requestFields.shape))) {
    const { data } = isRecorded ? {} : validated(requestFields, given, Infinity);
    const file = {
      ...experimentFrom(isRecorded ? given : { ...given, data: undefined }, plugins),
      name: 'The experiment',
    };
    return { file, data, readOptions: {}, plugins, changes: () => ({}) };
  }
  const { preset, study, data, ...changes } = validated(requestFields, given, Infinity);
  return { preset, study, data, readOptions: {}, plugins, changes: () => changes };
}

const untilAborted =
  (signal?: AbortSignal): Until =>
  async (work, stop) => {
    signal?.throwIfAborted();
    signal?.addEventListener('abort', stop);
    await work().finally(() => signal?.removeEventListener('abort', stop));
    signal?.throwIfAborted();
  };

/** Nothing outlasts the results, so a stop needs no checkpoint. */
export async function trainInMemory(
  { experiment, dataset }: Resolved,
  pool: TrainingPool,
  { until, ...watching }: Watching,
): Promise<Trained> {
  const runs = new RunStore(memoryStore(), { prefix: '', nameOf: String, keyOf: String });
  const specs = expand(experiment);
  const job = { defersMeasurements: true, checkpointSeconds: Infinity, weightBytes: WEIGHT_BYTES / specs.length };
  const context: RunContext = { ...watching, pool, runs, dataset, job, control: { order: 'run' } };
  const trained: Trained = { records: [], failures: [], runs };
  await until(
    async () => (trained.failures = await trainAll(specs, await estimateRuns(specs, context), context)),
    () => (context.control.order = 'cancel'),
  ).finally(() => pool.close());
  for (const spec of specs) trained.records.push({ ...((await runs.finished(spec.id)) ?? emptyRecord(spec)), spec });
  return trained;
}

function resultsOf(experiment: Experiment, records: RunRecord[], notices: string[]): Results {
  const lists = Object.entries(resultTables(experiment, records)).map(([name, { fields, rows }]) => [
    name,
    Array.from(rows, (row) =>
      Object.fromEntries(fields.flatMap((field, i) => (row[i] === undefined ? [] : [[field, row[i]]]))),
    ),
  ]);
  return { ...Object.fromEntries(lists), notices: [...new Set([...notices, ...dataNotices(records)])] } as Results;
}

/** The models that each call's results came from, with the plug-ins that it was given. */
export const modelsOf = new WeakMap<Results, TrainedExperiment & Pick<RunOptions, 'plugins'>>();

/** `prepare` says what to train, and may add to the notices. */
export async function trainOn(
  platform: Platform,
  options: Pick<RunOptions, 'plugins' | 'signal' | 'onProgress'>,
  prepare: (warn: (message: string) => void) => Promise<Resolved & Pick<Watching, 'startOf'>>,
): Promise<{ results: Results; records: RunRecord[] }> {
  const [notices, shares] = [[] as string[], new Map<string, number>()];
  const progress = { share: 0, message: '' };
  const report = (changes: object): void => options.onProgress?.({ ...Object.assign(progress, changes) });
  const say = (message: string): void => report({ message });

  async function work(): ReturnType<typeof trainOn> {
    const { startOf, ...resolved } = await prepare((message) => (notices.push(message), say(message)));
    notices.push(...(resolved.dataset?.notices ?? []));
    const { length } = expand(resolved.experiment);
    const onRecord = (record: RunRecord): void => {
      shares.set(record.spec.id, hasEnded(record) ? 1 : record.share);
      report({ share: sum([...shares.values()]) / length });
    };
    const until = untilAborted(options.signal);
    const { records, failures, runs } = await platform.train(resolved, { say, onRecord, startOf, until });
    report({ share: 1 });
    const results = resultsOf(resolved.experiment, records, notices);
    modelsOf.set(results, { ...resolved, runs, plugins: options.plugins });
    if (failures.length > 0) throw new RunsFailed(failures, results);
    return { results, records };
  }
  return platform.listening ? platform.listening(say, work) : work();
}

export async function runOn(platform: Platform, options: RunOptions): Promise<Results> {
  const request = asOptions(() => requestFrom(options, platform.plugins));
  const prepare = (warn: Request['warn']): Promise<Resolved> =>
    resolve({ ...request, readData: platform.readData, earlier: platform.earlier, warn });
  return (await trainOn(platform, options, prepare)).results;
}
