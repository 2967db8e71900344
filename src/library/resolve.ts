// Turns what was asked for, by flags or by options, into an experiment and its dataset.
import { InputError } from '../core/errors';
import type { Dataset } from '../datasets/dataset';
import {
  amend,
  onDataset,
  presetExperiment,
  presetOf,
  withoutUnusedPlugins,
  withPlugins,
  type Changes,
  type Experiment,
} from '../experiment/experiment';
import type { ExperimentFile } from '../experiment/experiment-file';
import type { Lab } from '../experiment/lab';
import { asRecorded, factsOf, labOf, ownPresetFor } from '../experiment/labs';
import { digestOf, namesIn, type Plugin } from '../experiment/plugins/plugin';
import { expand } from '../experiment/runs';
import { settingKey } from '../experiment/settings';
import { checkStudy, designStudy, labWithStudy, studyOf, studySeedsOf, withGrid } from '../experiment/studies';
import type { ReadOptions } from '../io/options';

export interface LoadedData {
  dataset: Dataset;
  /** As an experiment file records them. */
  paths?: string[];
}

export interface Request<Source = string> {
  file?: ExperimentFile & { name: string };
  preset?: string;
  study?: string;
  data?: (Source | string)[];
  readOptions: ReadOptions;
  /** Those whose code may run. */
  plugins: Plugin[];
  changes(lab: Lab): Changes;
  /** `checksum` is that of the dataset that the files should be, if one is on record. */
  readData(data: (Source | string)[], options: ReadOptions, checksum?: string): Promise<LoadedData>;
  /** The experiment that the results go beside, if there is one already. */
  earlier?: ExperimentFile;
  warn(message: string): void;
}

export interface Resolved {
  experiment: Experiment;
  dataset?: Dataset;
}

interface Start {
  experiment: Experiment;
  preset: string;
  /** The data, if it has been read already. */
  known?: LoadedData;
}

async function startingPoint<Source>(request: Request<Source>): Promise<Start> {
  const { file, preset, study, plugins } = request;
  const from = (name: string): Start => ({ experiment: withPlugins(presetExperiment(name), plugins), preset: name });
  if (file) {
    if (!preset) return file;
    if (presetOf(preset).lab !== file.experiment.lab)
      throw new InputError(`${file.name} is of the ${file.experiment.lab} lab, and the preset ${preset} is not.`);
    return { experiment: amend(file.experiment, { settings: presetOf(preset).settings }), preset };
  }
  if (preset) return from(preset);
  // With neither, the data or else the study says which lab is meant.
  const known = request.data && (await request.readData(request.data, request.readOptions));
  const { simulated } = labOf({ lab: known?.dataset.kind ?? labWithStudy(study ?? '') }).firstPreset;
  return { ...from((known && ownPresetFor(factsOf(known.dataset))) ?? simulated), known };
}

async function withData<Source>({ experiment, preset, known }: Start, request: Request<Source>): Promise<Resolved> {
  const recorded = experiment.data;
  const wanted = request.data ?? (recorded ? recorded.paths : presetOf(preset).data);
  if (!wanted && recorded)
    throw new InputError(
      `This experiment needs a dataset (${recorded.name}). Give its folder, files or zip with --data.`,
    );
  if (!wanted) return { experiment };

  const options = { ...recorded?.options, ...request.readOptions };
  const { dataset: read, paths } = known ?? (await request.readData(wanted, options, recorded?.checksum));
  const dataset = (recorded && asRecorded(read, recorded)) ?? read;
  const amended = onDataset(experiment, dataset, paths);
  if (recorded && recorded.checksum !== dataset.checksum) {
    const where = wanted.filter((source) => typeof source === 'string').join(', ') || dataset.name;
    const change = `The data at ${where} is not the data that ${request.file?.name} was run on.`;
    if (!request.data && Object.keys(request.readOptions).length === 0)
      throw new InputError(`${change} To use it anyway, give it with --data.`);
    request.warn(change);
  }
  return { experiment: amended, dataset };
}

/** The code that a file carries is never run. */
function checkCode<Source>({ plugins: used = [] }: Experiment, { file, plugins, warn }: Request<Source>): void {
  const carried = used.find((plugin) => !plugins.some((given) => digestOf(given) === digestOf(plugin)));
  if (carried && !carried.source)
    throw new InputError(`${carried.name} was run elsewhere, so it cannot be trained here.`);
  if (carried)
    throw new InputError(
      `${file?.name} needs the plug-in ${carried.name}, and the code in a file is never run. If you trust it, give its file with --plugin. The page shows that code, and saves it as a file.`,
    );
  for (const plugin of plugins) {
    const recorded = file?.code?.find((each) => namesIn(each).some((name) => namesIn(plugin).includes(name)));
    if (!used.some((each) => digestOf(each) === digestOf(plugin)))
      warn(`No run uses ${plugin.name}. Name ${namesIn(plugin).join(' or ')} among the strategies, or as the model.`);
    else if (recorded && digestOf(recorded) !== digestOf(plugin))
      warn(`${plugin.name} is not the code that ${file?.name} was run with.`);
  }
}

/** With no strategies named, a plug-in's methods join the preset's, since there is no other reason to give them. */
function withTheirMethods<Source>(experiment: Experiment, { file, plugins }: Request<Source>): Experiment {
  const names = file ? [] : plugins.flatMap(({ methods }) => methods.map(({ name }) => name));
  return amend(experiment, { strategies: [...experiment.strategies, ...names] });
}

/** The file, the preset, the study, then the other changes: each overrides what came before. */
export async function resolve<Source>(request: Request<Source>): Promise<Resolved> {
  const start = await startingPoint(request);
  const changes = request.changes(labOf(start.experiment));
  const asked = amend(start.experiment, changes);
  // Check what can be checked before the data is read, which may be slow.
  if (request.study) studyOf(request.study, asked);
  else expand(asked);

  const { experiment: base, dataset } = await withData({ ...start, experiment: asked }, request);
  const seeds = base.seeds.length > 1 ? base.seeds : studySeedsOf(base);
  const designed = withGrid(request.study ? { ...designStudy(request.study, base), seeds } : base, dataset);
  // A folder from before a setting existed carries on without it, even if its preset has since taken it up.
  const { earlier, file } = request;
  const later = Object.entries(earlier?.experiment.lab === designed.lab ? earlier.unnamed : {});
  const resumed = amend(designed, {
    settings: Object.fromEntries(later.filter(([key]) => !file || key in file.unnamed)),
  });
  const chosen = amend(changes.strategies ? resumed : withTheirMethods(resumed, request), changes);
  // A study may read settings that the dataset gives.
  const whole = dataset && request.study ? onDataset(chosen, dataset, chosen.data?.paths) : chosen;
  checkStudy(whole);
  const specs = expand(whole);
  for (const key of Object.keys(changes.settings ?? {}).map((typed) => settingKey(typed, labOf(whole))))
    if (!specs.some(({ settings }) => key in settings))
      request.warn(`The chosen data, model and strategies ignore ${key}.`);
  const experiment = withoutUnusedPlugins(whole);
  checkCode(experiment, request);
  return { experiment, dataset };
}
