import { z } from 'zod';
import { version } from '../../package.json';
import { FISHER_ESTIMATOR } from '../continual/safeguards/fisher';
import { InputError, isInputError, messageOf } from '../core/errors';
import { checkLimit } from '../core/limits';
import { SIMULATED_NAME } from '../data/simulated-events';
import { LAB, simulatedWorld } from '../labs/temporal-graph';
import { amend, DEFAULT_PRESET, presetExperiment, type Experiment } from './experiment';
import { expand } from './runs';
import { checkStudy, studyOf } from './studies';

const FORMAT = 1;

const value = z.union([z.number(), z.string()]);

const schema = z.strictObject({
  format: z.literal(FORMAT).optional(),
  version: z.string().optional(),
  lab: z.literal(LAB).optional(),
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
  const data = experiment.data ?? {
    name: SIMULATED_NAME,
    simulated: true,
    checksum: simulatedWorld(expand(experiment)[0].settings).checksum,
  };
  const settings = Object.fromEntries(
    Object.entries(experiment.settings).map(([key, values]) => [key, values.length > 1 ? values : values[0]]),
  );
  const file: z.input<typeof schema> = {
    format: FORMAT,
    version,
    lab: LAB,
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
  const { preset = DEFAULT_PRESET, data } = file;
  const strategies = file.strategies ?? (file.study === undefined ? undefined : studyOf(file.study).strategies);
  const experiment = { ...amend(presetExperiment(preset), { ...file, strategies }), study: file.study };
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
