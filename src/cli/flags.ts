import { resolve } from 'node:path';
import { InputError, quoted } from '../core/errors';
import type { GraphDataset } from '../data/graph';
import { amend, DEFAULT_PRESET, presetExperiment, presetOf, type Experiment } from '../experiment/experiment';
import { readExperimentFile } from '../experiment/experiment-file';
import { expand } from '../experiment/runs';
import { checkStudy, designStudy, STUDY_SEEDS, studyOf } from '../experiment/studies';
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
  study?: string;
}

interface Resolved {
  experiment: Experiment;
  dataset?: GraphDataset;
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

async function withData(
  experiment: Experiment,
  preset: string,
  file: string | undefined,
  given?: string[],
): Promise<Resolved> {
  const paths = given ?? experiment.data?.paths;
  if (!paths) {
    const needed = experiment.data?.name ?? presetOf(preset).needs;
    if (needed)
      throw new InputError(`This experiment needs a dataset (${needed}). Give its folder, files or zip with --data.`);
    return { experiment };
  }
  const dataset = await readPaths(paths);
  if (experiment.data && experiment.data.checksum !== dataset.checksum) {
    const change = `The data at ${paths.join(', ')} is not the data that ${file} was run on.`;
    if (!given) throw new InputError(`${change} To use it anyway, give it with --data.`);
    console.error(change);
  }
  const data = { name: dataset.name, checksum: dataset.checksum, paths: paths.map((path) => resolve(path)) };
  return { experiment: { ...experiment, data }, dataset };
}

/** The file, the preset, the study, then the other flags: each overrides what came before. */
export async function resolveExperiment(file: string | undefined, flags: ExperimentFlags): Promise<Resolved> {
  const start = await startingPoint(file, flags.preset);
  const changes = { strategies: flags.strategies, seeds: flags.seeds, settings: settingsFrom(flags) };
  const asked = amend(start.experiment, changes);
  // What can be refused without the data is refused before it is read.
  expand(asked);
  if (flags.study) studyOf(flags.study);

  const { experiment: base, dataset } = await withData(asked, start.preset, file, flags.data);
  const seeds = base.seeds.length > 1 ? base.seeds : STUDY_SEEDS;
  const experiment = flags.study ? amend({ ...designStudy(flags.study, base, dataset), seeds }, changes) : base;
  checkStudy(experiment);
  return { experiment, dataset };
}
