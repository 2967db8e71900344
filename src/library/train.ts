// Trains an experiment's runs on a pool, into a store that may hold some of them already.
import { sum } from '../core/arrays';
import { AUTO } from '../core/settings';
import type { StageProgress } from '../core/work';
import type { Dataset } from '../datasets/dataset';
import { codeOf, timingKey, withoutMethods, type RunSpec } from '../experiment/runs';
import type { RunStore } from '../persistence/run-store';
import {
  emptyRecord,
  hasEnded,
  reduce,
  type Checkpoint,
  type RankedQueries,
  type RunEvent,
  type RunRecord,
} from '../results/record';
import type { Job } from '../runtime/job';
import { durationInWords, taskSeconds } from '../runtime/time-estimate';
import type { CostEstimate } from '../runtime/trainer';
import type { RunControl, TrainingPool } from '../runtime/training-pool';
import { LAMBDA_METRIC } from '../training/auto-lambda';
import { PRETRAINING } from '../training/loop';

export interface RunContext {
  pool: TrainingPool;
  /** By run id. */
  runs: RunStore;
  dataset?: Dataset;
  job: Omit<Job, 'spec'>;
  control: RunControl;
  /** For progress in words. */
  say(message: string): void;
  /** The state of a run that an update goes on from. */
  startOf?(spec: RunSpec): Promise<Checkpoint | undefined>;
  onRecord?(record: RunRecord): void;
  onRanks?(spec: RunSpec, afterEachTask: RankedQueries[][]): Promise<void>;
}

export interface Failure {
  run: string;
  message: string;
}

/** Times a step of each kind of run, which refuses a bad one before anything is written. Returns how many fit at once. */
export async function estimateRuns(
  specs: RunSpec[],
  { pool, dataset, control, say }: RunContext,
  onProgress?: (advance: StageProgress) => void,
): Promise<number> {
  const estimates = new Map<string, CostEstimate>();
  // One at a time, so that a model is downloaded once and every worker can help to encode.
  for (const [kind, spec] of new Map(specs.map((each) => [timingKey(each), each]))) {
    const estimate = await pool.estimate(spec, dataset, onProgress, control).catch((error: unknown) => {
      // A plug-in's model fails again in its own runs, and stops no other.
      if (codeOf(withoutMethods(spec)).length === 0) throw error;
    });
    if (estimate) estimates.set(kind, estimate);
  }
  const all = [...estimates.values()];
  if (all.length === 0) return 1;
  for (const notice of new Set(all.flatMap(({ notices }) => notices))) say(notice);
  const seconds = specs.flatMap((spec) => {
    const { sizes, timing } = estimates.get(timingKey(spec)) ?? all[0];
    return taskSeconds(spec, sizes, timing);
  });
  const concurrency = Math.min(specs.length, ...all.map(({ bytes }) => pool.concurrencyFor(bytes)));
  const runs = specs.length === 1 ? '1 run' : `${specs.length} runs, ${concurrency} at a time,`;
  say(`Training ${runs} on ${all[0].backend}: about ${durationInWords(sum(seconds) / concurrency)}.`);
  return concurrency;
}

async function train(spec: RunSpec, context: RunContext): Promise<RunRecord> {
  const { pool, runs, dataset, job, control, say } = context;
  const { checkpoint = await context.startOf?.(spec), ranks: earlier = [] } = (await runs.unfinished(spec.id)) ?? {};
  // Ranks cannot be recomputed, so a run that began without them starts again.
  const from = job.wantsRanks && earlier.length !== checkpoint?.saved.state.task ? undefined : checkpoint;
  const ranks = from ? earlier : [];
  let record = emptyRecord(spec);
  let reported = from?.saved.state.task ?? 0;
  if (from) say(`${spec.id}: carrying on from step ${from.saved.state.steps}`);
  const onEvent = async (event: RunEvent): Promise<void> => {
    // The measurements stay packed, and go straight to the folder.
    record = reduce(record, event.type === 'update' ? { ...event, measurements: [] } : event);
    context.onRecord?.(record);
    if (event.type !== 'update') return;
    if (event.ranks) ranks.push(event.ranks);
    if (event.status === 'finished') {
      if (job.wantsRanks) await context.onRanks?.(spec, ranks);
      await runs.saveFinished(spec.id, record, event, event.measurements);
    } else if (event.checkpoint) {
      await runs.saveUnfinished(spec.id, { checkpoint: event.checkpoint, record, ranks });
      if (record.tasksDone > reported)
        say(`${spec.id}: task ${(reported = record.tasksDone)} of ${record.outline?.taskNames.length}`);
      else if (record.stage.startsWith(PRETRAINING)) say(`${spec.id}: ${record.stage}`);
    }
  };
  await pool.run({ ...job, spec, from }, dataset, onEvent, control);
  if (!hasEnded(record)) return record;
  const { curve = [] } = (spec.settings.lambda === AUTO && (await runs.finished(spec.id))) || {};
  const chosen = curve.filter(({ metric }) => metric === LAMBDA_METRIC).map(({ value }) => value);
  if (chosen.length > 0) say(`${spec.id}: λ was ${chosen.join(', ')}`);
  say(`${spec.id}: ${record.failure ? `failed. ${record.failure}` : `finished in ${record.seconds.toFixed(1)} s`}`);
  return record;
}

/** If `control` is set to park, each run saves a checkpoint and this returns early. */
export async function trainAll(specs: RunSpec[], concurrency: number, context: RunContext): Promise<Failure[]> {
  const [queue, failures] = [[...specs], [] as Failure[]];
  const trainQueued = async (): Promise<void> => {
    for (let spec = queue.shift(); spec && context.control.order === 'run'; spec = queue.shift()) {
      const record = await train(spec, context);
      if (record.status === 'failed') failures.push({ run: spec.id, message: record.failure ?? '' });
      else if (!hasEnded(record)) queue.unshift(spec);
    }
    // A worker with nothing left to do still holds its memory.
    context.pool.closeIdle();
  };
  await Promise.all(Array.from({ length: concurrency }, trainQueued));
  return failures;
}

/** Runs some work, and calls `stop` if it is to end early. Then it throws, once the work has ended. */
export type Until = (work: () => Promise<unknown>, stop: () => void) => Promise<void>;
