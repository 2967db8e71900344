import { availableParallelism } from 'node:os';
import type { Backend } from '../compute/backend';
import { sum } from '../core/arrays';
import { InputError } from '../core/errors';
import { stageInWords, type Advance } from '../core/work';
import type { Dataset } from '../data/dataset';
import { durationInWords, taskSeconds } from '../experiment/pace';
import type { Pool } from '../experiment/pool';
import { emptyRecord, reduce, type RunRecord } from '../experiment/record';
import { expand, paceKey, shardOf, type RunSpec, type Shard } from '../experiment/runs';
import { withTimeLeft } from '../experiment/surveyor';
import type { Survey } from '../experiment/trainer';
import { resolveExperiment, type ExperimentFlags } from './flags';
import { nodePool } from './node-pool';
import { exportRanks, exportSplits, hasRanks } from './query-exports';
import { publish } from './report';
import { ResultsFolder } from './results-folder';

interface RunFlags extends ExperimentFlags {
  backend: Backend;
  jobs?: number;
  shard?: Shard;
  export?: string[];
  out: string;
}

/** What every run of one command shares. */
interface Workplace {
  pool: Pool;
  folder: ResultsFolder;
  dataset?: Dataset;
  wantsRanks: boolean;
}

const MOST_JOBS_UNASKED = 8;
const MS_BETWEEN_REPORTS = 5000;

/** Says now and then how a download, or the encoding of texts, is going. */
function reporter(): (advance: Advance) => void {
  const timed = withTimeLeft();
  let last = performance.now() - MS_BETWEEN_REPORTS / 2;
  return (advance) => {
    const { secondsLeft } = timed(advance);
    if (performance.now() - last < MS_BETWEEN_REPORTS) return;
    last = performance.now();
    console.error(
      stageInWords(advance) + (secondsLeft === undefined ? '' : `: about ${durationInWords(secondsLeft)} left`),
    );
  };
}

/** Tries a step of each kind of run, so that one which cannot be run is refused before anything is written. */
async function announce(specs: RunSpec[], { pool, dataset }: Workplace): Promise<void> {
  const kinds = new Map(specs.map((spec) => [paceKey(spec), spec]));
  const surveys = new Map<string, Survey>();
  // One at a time, so that a model is downloaded once and every worker can help to encode.
  for (const [kind, spec] of kinds) surveys.set(kind, (await pool.survey(spec, dataset, reporter())) as Survey);
  for (const notice of new Set([...surveys.values()].flatMap(({ notices }) => notices))) console.error(notice);
  const seconds = specs.flatMap((spec) => {
    const { sizes, pace } = surveys.get(paceKey(spec)) as Survey;
    return taskSeconds(spec, sizes, pace);
  });
  const [{ backend }] = surveys.values();
  const lanes = Math.min(specs.length, pool.size);
  const runs = specs.length === 1 ? '1 run' : `${specs.length} runs, ${lanes} at a time,`;
  console.error(`Training ${runs} on ${backend}: about ${durationInWords(sum(seconds) / lanes)}.`);
}

async function train(spec: RunSpec, { pool, folder, dataset, wantsRanks }: Workplace): Promise<RunRecord> {
  const saved = await folder.unfinished(spec);
  // Ranks cannot be had afterwards, so a run that began without them starts again.
  const resumed = wantsRanks && saved?.ranks.length !== saved?.checkpoint.saved.state.task ? undefined : saved;
  const ranks = resumed?.ranks ?? [];
  let record = emptyRecord(spec);
  await pool.run({ spec, from: resumed?.checkpoint, checkpointEachTask: true, wantsRanks }, dataset, async (event) => {
    record = reduce(record, event);
    if (event.type !== 'update') return;
    if (event.ranks) ranks.push(event.ranks);
    if (!event.checkpoint) return;
    await folder.saveUnfinished(spec, { checkpoint: event.checkpoint, ranks });
    console.error(`${spec.id}: task ${record.tasksDone} of ${record.outline?.taskNames.length}`);
  });
  if (record.status === 'finished') {
    if (wantsRanks) await exportRanks(folder, spec, ranks);
    await folder.saveFinished(record);
  }
  console.error(
    `${spec.id}: ${record.failure ? `failed. ${record.failure}` : `finished in ${record.seconds.toFixed(1)} s`}`,
  );
  return record;
}

/** Gives the ids of the runs that failed. */
async function trainAll(specs: RunSpec[], workplace: Workplace): Promise<string[]> {
  const [queue, failed] = [[...specs], [] as string[]];
  const lane = async (): Promise<void> => {
    for (let spec = queue.shift(); spec; spec = queue.shift())
      if ((await train(spec, workplace)).failure) failed.push(spec.id);
  };
  await Promise.all(Array.from({ length: workplace.pool.size }, lane)).finally(() => (queue.length = 0));
  return failed;
}

export async function run(file: string | undefined, flags: RunFlags): Promise<void> {
  if (flags.backend === 'webgpu')
    throw new InputError('--backend webgpu is not available in the command. Use wasm, or the page.');
  const { experiment, dataset } = await resolveExperiment(file, flags);
  const folder = new ResultsFolder(flags.out);
  await folder.check(experiment);
  for (const notice of dataset?.notices ?? []) console.error(notice);

  const specs = expand(experiment);
  const ours = flags.shard ? shardOf(specs, flags.shard) : specs;
  const wantsRanks = flags.export?.includes('ranks') ?? false;
  if (wantsRanks && experiment.lab !== 'temporal-graph')
    throw new InputError('--export ranks is for temporal graphs: social events are not ranked.');
  const due: RunSpec[] = [];
  for (const spec of ours)
    if (!(await folder.finished(spec)) || (wantsRanks && !hasRanks(folder, spec))) due.push(spec);
  if (due.length < ours.length)
    console.error(`${ours.length - due.length} of ${ours.length} runs are finished already.`);

  const pool = nodePool(flags.jobs ?? Math.min(availableParallelism(), MOST_JOBS_UNASKED));
  const workplace = { pool, folder, dataset, wantsRanks };
  let failed: string[];
  try {
    pool.warmUp(due.length);
    if (due.length > 0) await announce(due, workplace);
    await folder.claim(experiment);
    if (flags.export?.includes('splits')) await exportSplits(experiment, ours, workplace);
    failed = await trainAll(due, workplace);
  } finally {
    pool.close();
  }

  // The folder is read afresh, since other shards may share it.
  const records: RunRecord[] = [];
  for (const spec of specs) records.push((await folder.finished(spec)) ?? emptyRecord(spec));
  await publish(folder, experiment, records);
  if (failed.length > 0) throw new Error(`${failed.length} of ${ours.length} runs failed: ${failed.join(', ')}.`);
}
