import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Dataset } from '../data/dataset';
import type { Experiment } from '../experiment/experiment';
import type { Pool } from '../experiment/pool';
import { ranksCsv } from '../experiment/query-files';
import type { RankedQueries } from '../experiment/record';
import { hasEmbeddings, marksOf, variedSettings, type RunSpec } from '../experiment/runs';
import { labOf } from '../labs';
import type { ResultsFolder } from './results-folder';

interface Sources {
  folder: ResultsFolder;
  pool: Pool;
  dataset?: Dataset;
}

/** One file for each seed, and for each value of a setting that changes the tasks. */
export async function exportSplits(
  experiment: Experiment,
  specs: RunSpec[],
  { folder, pool, dataset }: Sources,
): Promise<void> {
  const varied = variedSettings(experiment).filter((key) => key in labOf(experiment).dataSettings(!dataset));
  for (const [name, spec] of new Map(specs.map((spec) => [marksOf(spec, varied), spec]))) {
    await folder.write({ [join('splits', `${name}.csv`)]: await pool.splitCsv(spec, dataset) });
  }
}

const ranksFile = ({ id }: RunSpec): string => join('ranks', `${id}.csv`);

export function hasRanks(folder: ResultsFolder, spec: RunSpec): boolean {
  return existsSync(join(folder.path, ranksFile(spec)));
}

export function exportRanks(folder: ResultsFolder, spec: RunSpec, ranks: RankedQueries[][]): Promise<void> {
  return folder.write({ [ranksFile(spec)]: ranksCsv(ranks, String(spec.settings.filter)) });
}

export async function exportEmbeddings(specs: RunSpec[], { folder, pool, dataset }: Sources): Promise<void> {
  for (const spec of specs.filter(hasEmbeddings)) {
    const weights = await folder.runs.weights(spec.id);
    if (weights)
      await folder.write({ [join('embeddings', `${spec.id}.csv`)]: await pool.embeddingsCsv(spec, weights, dataset) });
  }
}
