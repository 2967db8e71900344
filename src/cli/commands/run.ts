import { availableParallelism } from 'node:os';
import { dirname } from 'node:path';
import type { Backend } from '../../compute/backend';
import { sum } from '../../core/arrays';
import { InputError } from '../../core/errors';
import { AUTO } from '../../core/settings';
import { labOf } from '../../experiment/labs';
import { expand, shardOf, timingKey, type RunSpec, type Shard } from '../../experiment/runs';
import { emptyRecord, hasEnded, reduce, type RunEvent, type RunRecord } from '../../results/record';
import { durationInWords, taskSeconds } from '../../runtime/time-estimate';
import { WEIGHT_BYTES, type CostEstimate, type Job } from '../../runtime/trainer';
import type { RunControl } from '../../runtime/training-pool';
import { LAMBDA_METRIC } from '../../training/auto-lambda';
import { PRETRAINING } from '../../training/loop';
import { exportEmbeddings, exportRanks, exportSplits, hasRanks, type ExportContext } from '../exports';
import { resolveExperiment, type ExperimentFlags, type Resolved } from '../flags';
import { nodePool } from '../node/pool';
import { untilSignalled } from '../node/signals';
import { reporter } from '../progress';
import { printResults } from '../report';
import { ResultsFolder } from '../results-folder';
import { warn } from '../terminal';

export interface RunFlags extends ExperimentFlags {
  backend?: Backend;
  jobs?: number;
  shard?: Shard;
  export?: string[];
  checkpointEvery?: number;
  out: string;
}

interface RunContext extends ExportContext {
  job: Omit<Job, 'spec'>;
  control: RunControl;
}

const MOST_DEFAULT_JOBS = 8;

/** Times a step of each kind of run, which refuses a bad one before anything is written. Returns how many fit at once. */
async function estimateRuns(specs: RunSpec[], { pool, dataset }: RunContext): Promise<number> {
  const kinds = new Map(specs.map((spec) => [timingKey(spec), spec]));
  const estimates = new Map<string, CostEstimate>();
  // One at a time, so that a model is downloaded once and every worker can help to encode.
  for (const [kind, spec] of kinds)
    estimates.set(kind, (await pool.estimate(spec, dataset, reporter())) as CostEstimate);
  for (const notice of new Set([...estimates.values()].flatMap(({ notices }) => notices))) warn(notice);
  const seconds = specs.flatMap((spec) => {
    const { sizes, timing } = estimates.get(timingKey(spec)) as CostEstimate;
    return taskSeconds(spec, sizes, timing);
  });
  const [{ backend }] = estimates.values();
  const concurrency = Math.min(specs.length, ...[...estimates.values()].map(({ bytes }) => pool.concurrencyFor(bytes)));
  const runs = specs.length === 1 ? '1 run' : `${specs.length} runs, ${concurrency} at a time,`;
  warn(`Training ${runs} on ${backend}: about ${durationInWords(sum(seconds) / concurrency)}.`);
  return concurrency;
}

async function train(spec: RunSpec, context: RunContext): Promise<RunRecord> {
  const { pool, folder, dataset, job, control } = context;
  const { checkpoint, ranks: earlier = [] } = (await folder.runs.unfinished(spec.id)) ?? {};
  // Ranks cannot be recomputed, so a run that began without them starts again.
  const from = job.wantsRanks && earlier.length !== checkpoint?.saved.state.task ? undefined : checkpoint;
  const ranks = from ? earlier : [];
  let record = emptyRecord(spec);
  let reported = from?.saved.state.task ?? 0;
  if (from) warn(`${spec.id}: carrying on from step ${from.saved.state.steps}`);
  const onEvent = async (event: RunEvent): Promise<void> => {
    // The measurements stay packed, and go straight to the folder.
    record = reduce(record, event.type === 'update' ? { ...event, measurements: [] } : event);
    if (event.type !== 'update') return;
    if (event.ranks) ranks.push(event.ranks);
    if (event.status === 'finished') {
      if (job.wantsRanks) await exportRanks(folder, spec, ranks);
      await folder.runs.saveFinished(spec.id, record, event.weights, event.measurements);
    } else if (event.checkpoint) {
      await folder.runs.saveUnfinished(spec.id, { checkpoint: event.checkpoint, record, ranks });
      if (record.tasksDone > reported)
        warn(`${spec.id}: task ${(reported = record.tasksDone)} of ${record.outline?.taskNames.length}`);
      else if (record.stage.startsWith(PRETRAINING)) warn(`${spec.id}: ${record.stage}`);
    }
  };
  await pool.run({ ...job, spec, from }, dataset, onEvent, control);
  if (!hasEnded(record)) return record;
  const { curve = [] } = (spec.settings.lambda === AUTO && (await folder.runs.finished(spec.id))) || {};
  const chosen = curve.filter(({ metric }) => metric === LAMBDA_METRIC).map(({ value }) => value);
  if (chosen.length > 0) warn(`${spec.id}: λ was ${chosen.join(', ')}`);
  warn(`${spec.id}: ${record.failure ? `failed. ${record.failure}` : `finished in ${record.seconds.toFixed(1)} s`}`);
  return record;
}

/** Returns the ids of the runs that failed. On a signal, it saves a checkpoint of each run first. */
async function trainAll(specs: RunSpec[], concurrency: number, context: RunContext): Promise<string[]> {
  const [queue, failed] = [[...specs], [] as string[]];
  const { control } = context;
  const trainQueued = async (): Promise<void> => {
    for (let spec = queue.shift(); spec && control.order === 'run'; spec = queue.shift()) {
      const record = await train(spec, context);
      if (record.failure) failed.push(spec.id);
      else if (!hasEnded(record)) queue.unshift(spec);
    }
    // A worker with nothing left to do still holds its memory.
    context.pool.closeIdle();
  };
  await untilSignalled(
    () => Promise.all(Array.from({ length: concurrency }, trainQueued)),
    () => (control.order = 'park'),
  );
  return failed;
}

interface ExperimentResult {
  folder: ResultsFolder;
  records: RunRecord[];
  failure?: Error;
}

/** Trains the runs that `--out` does not hold yet, and writes the results. */
export async function runExperiment(
  { experiment, dataset }: Resolved,
  flags: RunFlags,
  startPool = nodePool,
): Promise<ExperimentResult> {
  const folder = new ResultsFolder(flags.out, experiment);
  await folder.check();
  for (const notice of dataset?.notices ?? []) warn(notice);

  const specs = expand(experiment);
  const ours = flags.shard ? shardOf(specs, flags.shard) : specs;
  const exported = flags.export ?? [];
  const [wantsRanks, wantsEmbeddings] = [exported.includes('ranks'), exported.includes('embeddings')];
  for (const name of ['ranks', 'embeddings'] as const)
    if (exported.includes(name) && !labOf(experiment).exports?.[name])
      throw new InputError(`--export ${name} cannot be used here: the ${experiment.lab} lab has no ${name}.`);
  await folder.checkExports(folder.exported().filter((name) => exported.includes(dirname(name))));
  const due: RunSpec[] = [];
  const withWeights = await folder.runs.keys('weights');
  for (const spec of ours) {
    const lacksExport = (wantsRanks && !hasRanks(folder, spec)) || (wantsEmbeddings && !withWeights.has(spec.id));
    if ((await folder.runs.stateOf(spec.id)) !== 'finished' || lacksExport) due.push(spec);
  }
  if (due.length < ours.length) warn(`${ours.length - due.length} of ${ours.length} runs are finished already.`);

  const pool = startPool(flags.jobs ?? Math.min(availableParallelism(), MOST_DEFAULT_JOBS), flags.backend);
  const weightBytes = wantsEmbeddings ? Infinity : WEIGHT_BYTES / specs.length;
  const job = { wantsRanks, weightBytes, defersMeasurements: true, checkpointSeconds: flags.checkpointEvery };
  const context: RunContext = { pool, folder, dataset, job, control: { order: 'run' } };
  let failed: string[];
  try {
    pool.warmUp(due.length);
    const concurrency = due.length > 0 ? await estimateRuns(due, context) : 0;
    await folder.initialise();
    if (exported.includes('splits')) await exportSplits(experiment, ours, context);
    failed = await trainAll(due, concurrency, context);
    if (wantsEmbeddings) await exportEmbeddings(ours, context);
  } finally {
    pool.close();
  }

  const records = await folder.writeResults();
  const failure =
    failed.length > 0 ? new Error(`${failed.length} of ${ours.length} runs failed: ${failed.join(', ')}.`) : undefined;
  return { folder, records, failure };
}

export async function run(file: string | undefined, flags: RunFlags): Promise<void> {
  const { folder, records, failure } = await runExperiment(await resolveExperiment(file, flags), flags);
  printResults(folder, records);
  if (failure) throw failure;
}
