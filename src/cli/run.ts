import { availableParallelism } from 'node:os';
import type { Backend } from '../compute/backend';
import { sum } from '../core/arrays';
import { InputError } from '../core/errors';
import type { GraphDataset } from '../data/graph';
import { resultFiles } from '../experiment/csv';
import { durationInWords, taskSeconds } from '../experiment/pace';
import type { Pool } from '../experiment/pool';
import { emptyRecord, reduce, type RunRecord } from '../experiment/record';
import { expand, problemKey, type RunSpec } from '../experiment/runs';
import { resolveExperiment, type ExperimentFlags } from './flags';
import { nodePool } from './node-pool';
import { summaryTable } from './report';
import { ResultsFolder } from './results-folder';

interface RunFlags extends ExperimentFlags {
  backend: Backend;
  jobs?: number;
  out: string;
}

const MOST_JOBS_UNASKED = 8;

/** Tries a step of each kind of run, so that one which cannot be run is refused before anything is written. */
async function announce(pool: Pool, specs: RunSpec[], dataset?: GraphDataset): Promise<void> {
  const kindOf = (spec: RunSpec): string => problemKey({ ...spec, seed: 0 }) + spec.settings.batch;
  const kinds = new Map(specs.map((spec) => [kindOf(spec), spec]));
  const surveys = new Map(
    await Promise.all([...kinds].map(async ([kind, spec]) => [kind, await pool.survey(spec, dataset)] as const)),
  );
  for (const notice of new Set([...surveys.values()].flatMap(({ notices }) => notices))) console.error(notice);
  const seconds = specs.flatMap((spec) => {
    const { sizes, pace } = surveys.get(kindOf(spec))!;
    return taskSeconds(spec, sizes, pace);
  });
  const [{ backend }] = surveys.values();
  const runs = specs.length === 1 ? '1 run' : `${specs.length} runs, ${pool.size} at a time,`;
  console.error(`Training ${runs} on ${backend}: about ${durationInWords(sum(seconds) / pool.size)}.`);
}

async function train(pool: Pool, folder: ResultsFolder, spec: RunSpec, dataset?: GraphDataset): Promise<RunRecord> {
  let record = emptyRecord(spec);
  await pool.run({ spec, from: await folder.checkpoint(spec), checkpointEachTask: true }, dataset, async (event) => {
    record = reduce(record, event);
    if (event.type !== 'update' || !event.checkpoint) return;
    await folder.saveCheckpoint(spec, event.checkpoint);
    console.error(`${spec.id}: task ${record.tasksDone} of ${record.outline?.taskNames.length}`);
  });
  if (record.status === 'finished') await folder.saveFinished(record);
  console.error(
    `${spec.id}: ${record.failure ? `failed. ${record.failure}` : `finished in ${record.seconds.toFixed(1)} s`}`,
  );
  return record;
}

export async function run(file: string | undefined, flags: RunFlags): Promise<void> {
  if (flags.backend === 'webgpu')
    throw new InputError('--backend webgpu is not available in the command. Use wasm, or the page.');
  const { experiment, dataset } = await resolveExperiment(file, flags);
  const folder = new ResultsFolder(flags.out);
  await folder.check(experiment);
  for (const notice of dataset?.notices ?? []) console.error(notice);

  const records: RunRecord[] = [];
  for (const spec of expand(experiment)) records.push((await folder.finished(spec)) ?? emptyRecord(spec));
  const queue = [...records.keys()].filter((i) => records[i].status !== 'finished');
  if (queue.length < records.length)
    console.error(`${records.length - queue.length} of ${records.length} runs are finished already.`);

  const pool = nodePool(Math.min(queue.length, flags.jobs ?? Math.min(availableParallelism(), MOST_JOBS_UNASKED)));
  try {
    pool.warmUp(pool.size);
    if (queue.length > 0)
      await announce(
        pool,
        queue.map((i) => records[i].spec),
        dataset,
      );
    await folder.claim(experiment);
    const lane = async (): Promise<void> => {
      for (let i = queue.shift(); i !== undefined; i = queue.shift())
        records[i] = await train(pool, folder, records[i].spec, dataset);
    };
    await Promise.all(Array.from({ length: pool.size }, lane));
  } finally {
    queue.length = 0;
    pool.close();
  }

  await folder.write(resultFiles(experiment, records));
  console.log(summaryTable(experiment, records));
  console.error(`The results are in ${folder.path}.`);
  const failed = records.filter(({ status }) => status === 'failed');
  if (failed.length > 0)
    throw new Error(
      `${failed.length} of ${records.length} runs failed: ${failed.map(({ spec }) => spec.id).join(', ')}.`,
    );
}
