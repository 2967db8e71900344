// What a splits file was made from, as its name and its folder say.
import { basename, dirname, join } from 'node:path';
import { InputError, quoted } from '../../core/errors';
import type { Dataset } from '../../datasets/dataset';
import { amend, type Experiment } from '../../experiment/experiment';
import { EXPERIMENT_FILE } from '../../experiment/experiment-file';
import { labOf } from '../../experiment/labs';
import { expand, variedSettings, type RunSpec } from '../../experiment/runs';
import { recordedData } from '../data';
import { splitNames } from '../exports';
import { contentsAt } from '../results-folder';

export interface Split {
  path: string;
  /** Its folder's, with one seed and one value of each setting. */
  experiment: Experiment;
  version: string;
}

/** The values that `--set` chooses. A grid of a setting that decides the scoring needs a choice. */
function chosenValues(experiment: Experiment, { settings }: RunSpec, set: string[]): Record<string, string> {
  const { scoringKey } = labOf(experiment);
  const open = variedSettings(experiment).filter(
    (key) => new Set(experiment.settings[key].map((value) => scoringKey?.({ ...settings, [key]: value }))).size > 1,
  );
  const choicesFor = (key: string): string[] => experiment.settings[key].map((value) => `${key}=${value}`);
  const stray = set.find((choice) => !open.flatMap(choicesFor).includes(choice));
  if (stray !== undefined)
    throw new InputError(
      `--set only chooses among the experiment's ways of scoring, and ${quoted(stray)} is not such a choice.`,
    );
  const unchosen = open.find((key) => choicesFor(key).filter((choice) => set.includes(choice)).length !== 1);
  if (unchosen)
    throw new InputError(
      `The experiment has several values of ${unchosen}. Say which one the ranks are for: --set ${choicesFor(unchosen).join(' or --set ')}.`,
    );
  return Object.fromEntries(set.map((choice) => choice.split('=') as [string, string]));
}

export async function splitAt(path: string, set: string[] = []): Promise<Split> {
  const folder = join(dirname(path), '..');
  const contents = await contentsAt(folder);
  if (!contents)
    throw new InputError(
      `${path} is not in a folder of results: there is no ${join(folder, EXPERIMENT_FILE)}. Give the file where --export splits wrote it.`,
    );
  const { experiment, origin } = contents;
  const lab = labOf(experiment);
  if (!lab.exports?.ranks) throw new InputError(`${path} is of the ${lab.name} lab, which has no ranks.`);
  const names = splitNames(experiment, expand(experiment));
  const spec = names.get(basename(path));
  if (!spec) throw new InputError(`${path} is not a split of ${folder}. Those are ${[...names.keys()].join(', ')}.`);

  const tasks = lab.dataSettings(!experiment.data);
  const values = Object.entries(experiment.settings).map(
    ([key, [first]]) => [key, (key in tasks ? spec.settings[key] : undefined) ?? first] as const,
  );
  const settings = { ...Object.fromEntries(values), ...chosenValues(experiment, spec, set) };
  return { path, experiment: amend(experiment, { seeds: [spec.seed], settings }), version: origin.version };
}

/** `paths` is where the data is now, if it has moved. */
export async function datasetOf(
  { path, experiment: { data } }: Split,
  paths = data?.paths,
): Promise<Dataset | undefined> {
  if (!data && paths) throw new InputError(`${path} is a split of simulated data, so it takes no --data.`);
  const advice = `Scoring needs the data that ${path} was made from (${data?.name}). Give it with --data.`;
  return data && recordedData(data, advice, paths);
}
