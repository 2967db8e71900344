import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { GraphDataset } from '../data/graph';
import type { Experiment } from '../experiment/experiment';
import { ranksCsv, splitCsv } from '../experiment/query-files';
import type { RankedQueries } from '../experiment/record';
import { variedSettings, type RunSpec } from '../experiment/runs';
import { dataSettings, streamOf } from '../labs/temporal-graph';
import type { ResultsFolder } from './results-folder';

export const EXPORTS = ['splits', 'ranks'];

/** One file for each seed, and for each value of a setting that changes the tasks. */
export async function exportSplits(
  folder: ResultsFolder,
  experiment: Experiment,
  specs: RunSpec[],
  dataset?: GraphDataset,
): Promise<void> {
  const varied = variedSettings(experiment).filter((key) => key in dataSettings(!dataset));
  const nameOf = ({ settings, seed }: RunSpec): string =>
    [...varied.map((key) => `${key}=${settings[key]}`), `seed=${seed}`].join('_');
  for (const [name, { settings, seed }] of new Map(specs.map((spec) => [nameOf(spec), spec]))) {
    await folder.write({ [join('splits', `${name}.csv`)]: splitCsv(streamOf(dataset, settings, seed)) });
  }
}

const ranksFile = ({ id }: RunSpec): string => join('ranks', `${id}.csv`);

export function hasRanks(folder: ResultsFolder, spec: RunSpec): boolean {
  return existsSync(join(folder.path, ranksFile(spec)));
}

export function exportRanks(folder: ResultsFolder, spec: RunSpec, ranks: RankedQueries[][]): Promise<void> {
  return folder.write({ [ranksFile(spec)]: ranksCsv(ranks, String(spec.settings.filter)) });
}
