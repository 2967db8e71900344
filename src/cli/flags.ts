import { resolve } from 'node:path';
import { InputError, quoted } from '../core/errors';
import type { Dataset } from '../data/dataset';
import { amend, checkKind, presetExperiment, presetOf, settingKey, type Experiment } from '../experiment/experiment';
import { readExperimentFile } from '../experiment/experiment-file';
import { expand } from '../experiment/runs';
import { checkStudy, designStudy, labWithStudy, studyOf } from '../experiment/studies';
import { labOf } from '../labs';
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
  dataset?: Dataset;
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

interface Start {
  experiment: Experiment;
  preset: string;
  /** What --data holds, if it has been read already. */
  dataset?: Dataset;
}

async function startingPoint(file: string | undefined, { preset, data, study }: ExperimentFlags): Promise<Start> {
  if (file) {
    const read = await readExperimentFile(file, await blobOf(file));
    if (!preset) return read;
    if (labOf(presetOf(preset)) !== labOf(read.experiment))
      throw new InputError(`${file} is of the ${read.experiment.lab} lab, and the preset ${preset} is not.`);
    return { experiment: amend(read.experiment, { settings: presetOf(preset).settings }), preset };
  }
  if (preset) return { experiment: presetExperiment(preset), preset };
  // With neither, the data or else the study says which lab is meant.
  const dataset = data && (await readPaths(data));
  const { simulated } = labOf({ lab: dataset?.kind ?? labWithStudy(study ?? '') }).presets;
  return { experiment: presetExperiment(simulated), preset: simulated, dataset };
}

async function withData(
  { experiment, preset, dataset: known }: Start,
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
  const dataset = known ?? (await readPaths(paths));
  checkKind(experiment, dataset);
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
  const start = await startingPoint(file, flags);
  const changes = { strategies: flags.strategies, seeds: flags.seeds, settings: settingsFrom(flags) };
  const asked = amend(start.experiment, changes);
  // What can be refused without the data is refused before it is read.
  if (flags.study) studyOf(flags.study, asked);
  else expand(asked);

  const { experiment: base, dataset } = await withData({ ...start, experiment: asked }, file, flags.data);
  const seeds = base.seeds.length > 1 ? base.seeds : labOf(base).studySeeds;
  const experiment = flags.study ? amend({ ...designStudy(flags.study, base, dataset), seeds }, changes) : base;
  checkStudy(experiment);
  const specs = expand(experiment);
  for (const key of Object.keys(changes.settings).map((typed) => settingKey(typed, labOf(experiment))))
    if (!specs.some(({ settings }) => key in settings))
      console.error(`The chosen data, model and strategies ignore ${key}.`);
  return { experiment, dataset };
}
