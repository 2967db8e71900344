// The files that --export writes.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Dataset } from '../datasets/dataset';
import type { Experiment } from '../experiment/experiment';
import { labOf } from '../experiment/labs';
import { hasEmbeddings, nameByValues, variedSettings, type RunSpec } from '../experiment/runs';
import { strategyOfRun } from '../experiment/strategies';
import { toCsv } from '../io/to-csv';
import { needsMoreThanWeights } from '../library/trained';
import type { RankedQueries } from '../results/record';
import type { TrainingPool } from '../runtime/training-pool';
import type { ResultsFolder } from './results-folder';

export interface ExportContext {
  folder: ResultsFolder;
  pool: TrainingPool;
  dataset?: Dataset;
}

/** A split has a name for each seed, and for each value of a setting that changes the tasks. */
export function splitNames(experiment: Experiment, specs: RunSpec[]): Map<string, RunSpec> {
  const varied = variedSettings(experiment).filter((key) => key in labOf(experiment).dataSettings(!experiment.data));
  return new Map(specs.map((spec) => [`${nameByValues(spec, varied)}.csv`, spec]));
}

export async function exportSplits(
  experiment: Experiment,
  specs: RunSpec[],
  { folder, pool, dataset }: ExportContext,
): Promise<void> {
  for (const [name, spec] of splitNames(experiment, specs))
    await folder.write({ [join('splits', name)]: await pool.splitCsv(spec, dataset) });
}

const ranksFile = ({ id }: RunSpec): string => join('ranks', `${id}.csv`);

export function hasRanks(folder: ResultsFolder, spec: RunSpec): boolean {
  return existsSync(join(folder.path, ranksFile(spec)));
}

/** `afterEachTask[t][j]` is task j's test queries, ranked after learning task t. Both count from 0 here. */
export function exportRanks(folder: ResultsFolder, spec: RunSpec, afterEachTask: RankedQueries[][]): Promise<void> {
  const { key } = labOf(spec).headlineSetting;
  const rows = afterEachTask.flatMap((tasks, after) =>
    tasks.flatMap(({ events, ranks, subjectRanks }, on) =>
      Array.from(events, (event, i) => [
        after + 1,
        on + 1,
        event,
        ranks[i],
        ...(subjectRanks ? [subjectRanks[i]] : []),
        spec.settings[key],
      ]),
    ),
  );
  const ends = afterEachTask[0][0].subjectRanks ? ['rank', 'subject_rank'] : ['rank'];
  return folder.write({ [ranksFile(spec)]: toCsv(['after_task', 'on_task', 'event', ...ends, key], rows) });
}

export async function exportEmbeddings(specs: RunSpec[], { folder, pool, dataset }: ExportContext): Promise<void> {
  for (const spec of specs.filter(hasEmbeddings)) {
    const weights = await folder.runs.weights(spec.id);
    if (weights)
      await folder.write({ [join('embeddings', `${spec.id}.csv`)]: await pool.embeddingsCsv(spec, weights, dataset) });
  }
}

const modelFile = ({ id }: RunSpec): string => join('model', `${id}.safetensors`);

/** A baseline has no weights, and so no file. */
export const lacksModel = (folder: ResultsFolder, spec: RunSpec): boolean =>
  !strategyOfRun(spec).baseline && !existsSync(join(folder.path, modelFile(spec)));

export async function exportModel(folder: ResultsFolder, spec: RunSpec, file: Uint8Array): Promise<void> {
  if (!strategyOfRun(spec).baseline) await folder.write({ [modelFile(spec)]: file });
}

/** For the runs that had finished before a model was asked for. */
export async function exportStoredModels(specs: RunSpec[], { folder, pool, dataset }: ExportContext): Promise<void> {
  for (const spec of specs.filter((each) => lacksModel(folder, each) && !needsMoreThanWeights(each))) {
    const weights = await folder.runs.weights(spec.id);
    if (weights) await exportModel(folder, spec, await pool.modelFile(spec, weights, dataset));
  }
}
