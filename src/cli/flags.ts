// Turns the flags of `run` into an experiment and its dataset.
import { InputError, quoted } from '../core/errors';
import { typedList } from '../core/settings';
import type { Dataset } from '../datasets/dataset';
import { amend, onDataset, presetExperiment, presetOf, type Changes, type Experiment } from '../experiment/experiment';
import { readExperimentFile } from '../experiment/experiment-file';
import type { Lab } from '../experiment/lab';
import { asRecorded, factsOf, ownPresetFor, labOf } from '../experiment/labs';
import { expand } from '../experiment/runs';
import { checkGivenOnce, seedSetting, settingKey, settingsOf } from '../experiment/settings';
import { checkStudy, designStudy, labWithStudy, studyOf, studySeedsOf, withGrid } from '../experiment/studies';
import { optionsFrom, readData, type LoadedData, type ReadingFlags } from './data';
import { blobOf } from './given-files';
import { contentsAt } from './results-folder';
import { warn } from './terminal';

export interface ExperimentFlags extends ReadingFlags {
  out?: string;
  preset?: string;
  data?: string[];
  strategies?: string[];
  seeds?: string[];
  lambda?: string;
  alpha?: string;
  buffer?: string;
  set?: string[];
  study?: string;
}

export interface Resolved {
  experiment: Experiment;
  dataset?: Dataset;
}

function changesFrom({ strategies, seeds, lambda, alpha, buffer, set = [] }: ExperimentFlags, lab: Lab): Changes {
  const assignments = set.map((text): [string, string] => {
    const [, key, values] = /^([^=]+)=(.*)$/.exec(text) ?? [];
    if (!key) throw new InputError(`--set takes key=value, not ${quoted(text)}.`);
    return [settingKey(key.trim(), lab), values];
  });
  const named = Object.entries({ lambda, alpha, buffer }).filter(
    (pair): pair is [string, string] => pair[1] !== undefined,
  );
  const all = [...named, ...assignments];
  checkGivenOnce(all.map(([key]) => key));
  return {
    strategies,
    seeds: seeds?.flatMap((text) => typedList('seeds', seedSetting, text)),
    settings: Object.fromEntries(all.map(([key, text]) => [key, typedList(key, settingsOf(lab)[key], text)])),
  };
}

interface Start {
  experiment: Experiment;
  preset: string;
  /** What --data holds, if it has been read already. */
  data?: LoadedData;
}

/** A run that carries on in a folder reads its files as they were read at first. */
const checksumInOut = async ({ out }: ExperimentFlags): Promise<string | undefined> =>
  out ? (await contentsAt(out))?.experiment.data?.checksum : undefined;

async function startingPoint(file: string | undefined, flags: ExperimentFlags): Promise<Start> {
  const { preset, study } = flags;
  if (file) {
    const read = await readExperimentFile(file, await blobOf(file));
    if (!preset) return read;
    if (labOf(presetOf(preset)) !== labOf(read.experiment))
      throw new InputError(`${file} is of the ${read.experiment.lab} lab, and the preset ${preset} is not.`);
    return { experiment: amend(read.experiment, { settings: presetOf(preset).settings }), preset };
  }
  if (preset) return { experiment: presetExperiment(preset), preset };
  // With neither, the data or else the study says which lab is meant.
  const data = flags.data && (await readData(flags.data, optionsFrom(flags), await checksumInOut(flags)));
  const { simulated } = labOf({ lab: data?.dataset.kind ?? labWithStudy(study ?? '') }).firstPreset;
  const suited = (data && ownPresetFor(factsOf(data.dataset))) ?? simulated;
  return { experiment: presetExperiment(suited), preset: suited, data };
}

async function withData(
  { experiment, preset, data: known }: Start,
  file: string | undefined,
  flags: ExperimentFlags,
): Promise<Resolved> {
  const recorded = experiment.data;
  const wanted = flags.data ?? (recorded ? recorded.paths : presetOf(preset).data);
  if (!wanted && recorded)
    throw new InputError(
      `This experiment needs a dataset (${recorded.name}). Give its folder, files or zip with --data.`,
    );
  if (!wanted) return { experiment };

  const chosen = optionsFrom(flags);
  const checksum = recorded?.checksum ?? (await checksumInOut(flags));
  const { dataset: read, paths } = known ?? (await readData(wanted, { ...recorded?.options, ...chosen }, checksum));
  const dataset = (recorded && asRecorded(read, recorded)) ?? read;
  const amended = onDataset(experiment, dataset, paths);
  if (recorded && recorded.checksum !== dataset.checksum) {
    const change = `The data at ${wanted.join(', ')} is not the data that ${file} was run on.`;
    if (!flags.data && Object.keys(chosen).length === 0)
      throw new InputError(`${change} To use it anyway, give it with --data.`);
    warn(change);
  }
  return { experiment: amended, dataset };
}

/** The file, the preset, the study, then the other flags: each overrides what came before. */
export async function resolveExperiment(file: string | undefined, flags: ExperimentFlags): Promise<Resolved> {
  const start = await startingPoint(file, flags);
  const changes = changesFrom(flags, labOf(start.experiment));
  const asked = amend(start.experiment, changes);
  // Check what can be checked before the data is read, which may be slow.
  if (flags.study) studyOf(flags.study, asked);
  else expand(asked);

  const { experiment: base, dataset } = await withData({ ...start, experiment: asked }, file, flags);
  const seeds = base.seeds.length > 1 ? base.seeds : studySeedsOf(base);
  const designed = flags.study ? { ...designStudy(flags.study, base), seeds } : base;
  const experiment = amend(withGrid(designed, dataset), changes);
  checkStudy(experiment);
  const specs = expand(experiment);
  for (const key of Object.keys(changes.settings ?? {}))
    if (!specs.some(({ settings }) => key in settings)) warn(`The chosen data, model and strategies ignore ${key}.`);
  return { experiment, dataset };
}
