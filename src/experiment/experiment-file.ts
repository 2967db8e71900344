import { z } from 'zod';
import { version } from '../../package.json';
import { FISHER_ESTIMATOR } from '../continual/safeguards/fisher';
import { InputError, isInputError, messageOf } from '../core/errors';
import { checkLimit } from '../core/limits';
import { labOf, labs } from '../labs';
import type { LabName } from '../labs/lab';
import { amend, presetExperiment, type Experiment } from './experiment';
import { expand } from './runs';
import { checkStudy, studyOf } from './studies';

const FORMAT = 1;

const value = z.union([z.number(), z.string()]);

const schema = z.strictObject({
  format: z.literal(FORMAT).optional(),
  version: z.string().optional(),
  lab: z.enum(Object.keys(labs) as LabName[]).optional(),
  fisherEstimator: z.literal(FISHER_ESTIMATOR).optional(),
  preset: z.string().optional(),
  study: z.string().optional(),
  data: z
    .strictObject({
      name: z.string(),
      checksum: z.string(),
      simulated: z.boolean().optional(),
      paths: z.array(z.string()).optional(),
    })
    .optional(),
  strategies: z.array(z.string()).optional(),
  seeds: z.array(value).optional(),
  settings: z.record(z.string(), z.union([value, z.array(value)])).optional(),
});

export function experimentToJson(experiment: Experiment): string {
  const { study, strategies, seeds } = experiment;
  const lab = labOf(experiment);
  const data = experiment.data ?? {
    name: lab.simulatedName,
    simulated: true,
    checksum: lab.simulate(expand(experiment)[0].settings).checksum,
  };
  const settings = Object.fromEntries(
    Object.entries(experiment.settings).map(([key, values]) => [key, values.length > 1 ? values : values[0]]),
  );
  const file: z.input<typeof schema> = {
    format: FORMAT,
    version,
    lab: lab.name,
    fisherEstimator: FISHER_ESTIMATOR,
    study,
    data,
    strategies,
    seeds,
    settings,
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}

function parse(text: string): { experiment: Experiment; preset: string } {
  const json = JSON.parse(text) as { format?: unknown } | null;
  if (typeof json?.format === 'number' && json.format > FORMAT) {
    throw new InputError('It was written by a newer version of Forgetting Lab.');
  }
  const { data: file, error } = schema.safeParse(json);
  if (!file) throw new InputError(`${[...error.issues[0].path, error.issues[0].message].join(': ')}.`);
  const { preset = labOf(file).presets.simulated, data } = file;
  const start = presetExperiment(preset);
  if ((file.lab ?? start.lab) !== start.lab)
    throw new InputError(`The preset ${preset} is not of the ${file.lab} lab.`);
  const study = file.study === undefined ? undefined : studyOf(file.study, start);
  const changes = {
    ...file,
    strategies: file.strategies ?? study?.strategies,
    settings: { ...study?.settings, ...file.settings },
  };
  const experiment = { ...amend(start, changes), study: file.study };
  checkStudy(experiment);
  if (data && !data.simulated) experiment.data = { name: data.name, checksum: data.checksum, paths: data.paths };
  return { experiment, preset };
}

/** What a file leaves out comes from the preset that it names, or from the default one. */
export async function readExperimentFile(
  name: string,
  blob: Blob,
): Promise<{ experiment: Experiment; preset: string }> {
  checkLimit('experimentBytes', blob.size, name);
  const bytes = new Uint8Array(await blob.arrayBuffer());
  // Windows PowerShell writes UTF-16.
  const encoding = { 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0]] ?? 'utf-8';
  try {
    return parse(new TextDecoder(encoding).decode(bytes));
  } catch (error) {
    if (!isInputError(error) && !(error instanceof SyntaxError)) throw error;
    throw new InputError(`${name} cannot be read as an experiment. ${messageOf(error)}`);
  }
}
