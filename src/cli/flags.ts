import { resolve } from 'node:path';
import { InputError, quoted } from '../core/errors';
import type { GraphDataset } from '../data/graph';
import { amend, DEFAULT_PRESET, presetExperiment, presetOf, type Experiment } from '../experiment/experiment';
import { readExperimentFile } from '../experiment/experiment-file';
import { expand } from '../experiment/runs';
import { blobOf, readPaths } from './given-files';

export interface ExperimentFlags {
  preset?: string;
  data?: string[];
  strategies?: string[];
  seeds?: string[];
  lambda?: string[];
  alpha?: string[];
  buffer?: string[];
  set?: string[];
}

function settingsFrom({ lambda, alpha, buffer, set = [] }: ExperimentFlags): Record<string, string[]> {
  const assignments = set.map((text): [string, string[]] => {
    const [, key, values] = /^([^=]+)=(.*)$/.exec(text) ?? [];
    if (!key) throw new InputError(`--set takes key=value, not ${quoted(text)}.`);
    return [key.trim(), values.split(',')];
  });
  return {
    ...(lambda && { lambda }),
    ...(alpha && { alpha }),
    ...(buffer && { buffer }),
    ...Object.fromEntries(assignments),
  };
}

async function startingPoint(
  file: string | undefined,
  preset?: string,
): Promise<{ experiment: Experiment; preset: string }> {
  if (!file) return { experiment: presetExperiment(preset ?? DEFAULT_PRESET), preset: preset ?? DEFAULT_PRESET };
  const read = await readExperimentFile(file, await blobOf(file));
  return preset ? { experiment: amend(read.experiment, { settings: presetOf(preset).settings }), preset } : read;
}

/** The file, then the preset, then the other flags: each overrides what came before. */
export async function resolveExperiment(
  file: string | undefined,
  flags: ExperimentFlags,
): Promise<{ experiment: Experiment; dataset?: GraphDataset }> {
  const start = await startingPoint(file, flags.preset);
  const experiment = amend(start.experiment, {
    strategies: flags.strategies,
    seeds: flags.seeds,
    settings: settingsFrom(flags),
  });
  // A grid that is too large is refused before any data is read.
  expand(experiment);

  const paths = flags.data ?? experiment.data?.paths;
  if (!paths) {
    const needed = experiment.data?.name ?? presetOf(start.preset).needs;
    if (needed)
      throw new InputError(`This experiment needs a dataset (${needed}). Give its folder, files or zip with --data.`);
    return { experiment };
  }
  const dataset = await readPaths(paths);
  if (experiment.data && experiment.data.checksum !== dataset.checksum) {
    const change = `The data at ${paths.join(', ')} is not the data that ${file} was run on.`;
    if (!flags.data) throw new InputError(`${change} To use it anyway, give it with --data.`);
    console.error(change);
  }
  const data = { name: dataset.name, checksum: dataset.checksum, paths: paths.map((path) => resolve(path)) };
  return { experiment: { ...experiment, data }, dataset };
}
