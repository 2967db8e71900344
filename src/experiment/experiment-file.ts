import { z } from 'zod';
import { version } from '../../package.json';
import { InputError } from '../core/errors';
import { DATE_ORDERS, NAMES, SIDES, TIME_KINDS } from '../io/options';
import { FISHER_ESTIMATOR } from '../methods/shared/fisher';
import { amend, dataName, presetExperiment, withPlugins, type Experiment } from './experiment';
import { readJsonFile, validated } from './json-file';
import { labOf } from './labs';
import { superseded, type Plugin } from './plugins/plugin';
import { pluginSchema } from './plugins/schema';
import { expand } from './runs';
import { portableSettings } from './settings';
import { checkStudy, gridKeys, studyOf } from './studies';

const FORMAT = 1;

const value = z.union([z.number(), z.string()]);

const keyOf = <Table extends object>(table: Table): z.ZodType<keyof Table, keyof Table> =>
  z.enum(Object.keys(table)) as never;

const readOptions = z
  .strictObject({
    columns: z.record(z.string(), z.string()),
    times: keyOf(TIME_KINDS),
    dateOrder: keyOf(DATE_ORDERS),
    from: z.string(),
    to: z.string(),
    sheet: z.string(),
    sides: keyOf(SIDES),
    names: keyOf(NAMES),
    skipBadRows: z.boolean(),
  })
  .partial();

const schema = z.strictObject({
  format: z.literal(FORMAT).optional(),
  version: z.string().optional(),
  lab: z.string().optional(),
  fisherEstimator: z.string().optional(),
  preset: z.string().optional(),
  study: z.string().optional(),
  data: z
    .strictObject({
      name: z.string(),
      checksum: z.string(),
      simulated: z.boolean().optional(),
      paths: z.array(z.string()).optional(),
      options: readOptions.optional(),
    })
    .optional(),
  strategies: z.array(z.string()).optional(),
  seeds: z.array(value).optional(),
  settings: z.record(z.string(), z.union([value, z.array(value)])).optional(),
  code: z.array(pluginSchema).optional(),
});

export const EXPERIMENT_FILE = 'experiment.json';

/** What made some results, besides their experiment. */
export interface Origin {
  version: string;
  /** The simulated world's checksum, if that is the data. */
  simulated?: string;
}

export function ownOrigin(experiment: Experiment): Origin {
  if (experiment.data) return { version };
  return { version, simulated: labOf(experiment).simulate(expand(experiment)[0].settings).checksum };
}

export interface ExperimentFile {
  experiment: Experiment;
  preset: string;
  /** Only a file that the lab wrote has one. */
  origin?: Origin;
  /** The plug-ins that it carries. */
  code?: Plugin[];
  /** The settings that it does not name. In a file that the lab wrote, those are the ones that came later. */
  unnamed: Experiment['settings'];
}

export function experimentToJson(experiment: Experiment, origin = ownOrigin(experiment)): string {
  const { study, strategies, seeds } = experiment;
  const lab = labOf(experiment);
  const data = experiment.data ?? { name: dataName(experiment), simulated: true, checksum: origin.simulated ?? '' };
  const settings = Object.fromEntries(
    Object.entries(portableSettings(experiment)).map(([key, values]) => [key, values.length > 1 ? values : values[0]]),
  );
  const file: z.input<typeof schema> = {
    format: FORMAT,
    version: origin.version,
    lab: lab.name,
    fisherEstimator: lab.fisherEstimator ?? FISHER_ESTIMATOR,
    study,
    data,
    strategies,
    seeds,
    settings,
    code: experiment.plugins,
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}

/** The file's own plug-ins are only described. Any of `plugins` takes the place of one that defines the same name. */
export function experimentFrom(json: unknown, plugins: Plugin[] = []): ExperimentFile {
  const file = validated(schema, json, FORMAT);
  const { preset = labOf(file).firstPreset.simulated, data } = file;
  const start = withPlugins(presetExperiment(preset), superseded(file.code, plugins));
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
  if (data && !data.simulated)
    experiment.data = { name: data.name, checksum: data.checksum, paths: data.paths, options: data.options };
  const origin =
    file.version && data ? { version: file.version, simulated: data.simulated ? data.checksum : undefined } : undefined;
  const lacksGrid = gridKeys(experiment).some((key) => !(key in changes.settings));
  const unnamed = Object.fromEntries(
    Object.entries(portableSettings(experiment)).filter(([key]) => !(key in changes.settings)),
  );
  return {
    experiment: lacksGrid ? { ...experiment, lacksGrid } : experiment,
    preset,
    origin,
    code: file.code,
    unnamed,
  };
}

/** What a file leaves out comes from the preset that it names, or from the default one. */
export function readExperimentFile(name: string, blob: Blob, plugins?: Plugin[]): Promise<ExperimentFile> {
  return readJsonFile(name, blob, 'an experiment', (json) => experimentFrom(json, plugins));
}
