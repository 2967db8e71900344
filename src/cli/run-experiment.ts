// Trains an experiment into a folder of results.
import { dirname, resolve } from 'node:path';
import type { Backend } from '../compute/backend';
import { InputError } from '../core/errors';
import { packDataset } from '../datasets/packed';
import { labOf } from '../experiment/labs';
import { expand, shardOf, type RunSpec, type Shard } from '../experiment/runs';
import type { Trained } from '../library/run';
import { estimateRuns, trainAll, type Failure, type RunContext, type Until } from '../library/train';
import { needsMoreThanWeights } from '../library/trained';
import { WEIGHT_BYTES } from '../runtime/trainer';
import {
  exportEmbeddings,
  exportModel,
  exportRanks,
  exportSplits,
  exportStoredModels,
  hasRanks,
  lacksModel,
  type ExportContext,
} from './exports';
import type { Resolved } from './flags';
import { nodePool } from './node/pool';
import { untilSignalled } from './node/signals';
import { reporter } from './progress';
import { DATA_FILE, ResultsFolder } from './results-folder';
import { warn } from './terminal';

export interface FolderOptions extends Pick<RunContext, 'onRecord' | 'startOf'> {
  backend?: Backend;
  jobs?: number;
  shard?: Shard;
  export?: string[];
  checkpointEvery?: number;
  out: string;
  /** What may stop the training, if not Ctrl-C. */
  until?: Until;
}

interface ExperimentResult extends Trained {
  folder: ResultsFolder;
  /** It names the runs that failed, if any did. */
  failure?: Error;
}

/** Trains the runs that `--out` does not hold yet, and writes the results. */
export async function runExperiment(
  { experiment: given, dataset, pluginPaths }: Resolved,
  flags: FolderOptions,
  startPool = nodePool,
): Promise<ExperimentResult> {
  // An updated dataset is kept in the folder.
  const data = given.data && dataset?.updates ? { ...given.data, paths: [resolve(flags.out, DATA_FILE)] } : given.data;
  const experiment = { ...given, data };
  const folder = new ResultsFolder(flags.out, experiment);
  await folder.check();
  for (const notice of dataset?.notices ?? []) warn(notice);

  const specs = expand(experiment);
  const ours = flags.shard ? shardOf(specs, flags.shard) : specs;
  const exported = flags.export ?? [];
  const [wantsRanks, wantsEmbeddings, wantsModel] = ['ranks', 'embeddings', 'model'].map((name) =>
    exported.includes(name),
  );
  for (const name of ['ranks', 'embeddings'] as const)
    if (exported.includes(name) && !labOf(experiment).exports?.[name])
      throw new InputError(`--export ${name} cannot be used here: the ${experiment.lab} lab has no ${name}.`);
  await folder.checkExports(folder.exported().filter((name) => exported.includes(dirname(name))));
  const due: RunSpec[] = [];
  const withWeights = await folder.runs.keys('weights');
  for (const spec of ours) {
    const lacksExport =
      (wantsRanks && !hasRanks(folder, spec)) ||
      (wantsEmbeddings && !withWeights.has(spec.id)) ||
      (wantsModel && lacksModel(folder, spec) && (!withWeights.has(spec.id) || needsMoreThanWeights(spec)));
    if ((await folder.runs.stateOf(spec.id)) !== 'finished' || lacksExport) due.push(spec);
  }
  if (due.length < ours.length) warn(`${ours.length - due.length} of ${ours.length} runs are finished already.`);

  const pool = startPool(flags.jobs, flags.backend, pluginPaths);
  pool.onModel = (spec, file) => exportModel(folder, spec, file);
  const weightBytes = wantsEmbeddings ? Infinity : WEIGHT_BYTES / specs.length;
  const job = {
    wantsRanks,
    wantsModel,
    weightBytes,
    defersMeasurements: true,
    checkpointSeconds: flags.checkpointEvery,
  };
  const context: RunContext & ExportContext = {
    ...{ pool, folder, runs: folder.runs, dataset, job, say: warn, onRecord: flags.onRecord, startOf: flags.startOf },
    control: { order: 'run' },
    onRanks: (spec, ranks) => exportRanks(folder, spec, ranks),
  };
  let failures: Failure[] = [];
  try {
    pool.warmUp(due.length);
    const concurrency = due.length > 0 ? await estimateRuns(due, context, reporter()) : 0;
    await folder.initialise();
    if (dataset?.updates) await folder.write({ [DATA_FILE]: packDataset(dataset) });
    if (exported.includes('splits')) await exportSplits(experiment, ours, context);
    await (flags.until ?? untilSignalled)(
      async () => (failures = await trainAll(due, concurrency, context)),
      () => (context.control.order = 'park'),
    );
    if (wantsEmbeddings) await exportEmbeddings(ours, context);
    if (wantsModel) await exportStoredModels(ours, context);
  } finally {
    pool.close();
  }

  const records = await folder.writeResults();
  const failed = failures.map(({ run }) => run);
  const failure =
    failed.length > 0 ? new Error(`${failed.length} of ${ours.length} runs failed: ${failed.join(', ')}.`) : undefined;
  return { folder, runs: folder.runs, records, failures, failure };
}
