// How an experiment is described in lists and messages.
import { version } from '../../../package.json';
import { count } from '../../core/text';
import { dataName, firstExperiment, presetExperiment, withPlugins, type Experiment } from '../../experiment/experiment';
import { labOf } from '../../experiment/labs';
import { strategyOf } from '../../experiment/strategies';
import { studyOf } from '../../experiment/studies';
import type { HistoryEntry } from '../../persistence/history';
import { settingInWords } from './shown-results';

/** The settings in which it differs from the preset that its data begins with. The choice of data is not among them. */
export function changedKeys(experiment: Experiment): string[] {
  const [{ settings, data }, { key: chooser = '', presets = {} }] = [experiment, labOf(experiment).simulations ?? {}];
  const preset = data ? undefined : presets[settings[chooser]?.[0]];
  const usual = withPlugins(
    preset ? presetExperiment(preset) : firstExperiment(experiment),
    experiment.plugins,
  ).settings;
  return Object.keys(settings).filter((key) => key !== chooser && settings[key].join() !== usual[key]?.join());
}

export function changesInWords(experiment: Experiment): string {
  const { settings, seeds, plugins } = experiment;
  if (plugins?.some(({ source }) => !source)) return 'Run elsewhere, and scored here';
  const bySeed = seeds.length > 1 ? [count(seeds.length, 'seed')] : seeds[0] === 0 ? [] : [`seed ${seeds[0]}`];
  return [...changedKeys(experiment).map((key) => settingInWords(key, settings[key], experiment)), ...bySeed].join(
    ' · ',
  );
}

export function titleOf({ name, experiment }: Pick<HistoryEntry, 'name' | 'experiment'>): string {
  const { study, strategies } = experiment;
  const what = study
    ? `${studyOf(study, experiment).title} study`
    : strategies.map((each) => strategyOf(each, labOf(experiment)).title).join(', ');
  return name ?? `${what} on ${dataName(experiment)}`;
}

export const isComplete = ({ finished, keys }: HistoryEntry): boolean => finished === Object.keys(keys).length;

export function stateOf(entry: HistoryEntry): string {
  if (!isComplete(entry)) return `${entry.finished} of ${count(Object.keys(entry.keys).length, 'run')} finished`;
  const scores = entry.headline.map(
    ([strategy, average]) => `${strategyOf(strategy, labOf(entry.experiment)).title} ${average.toFixed(3)}`,
  );
  return scores.join(' · ') || count(entry.finished, 'run');
}

/** Says which results were imported, if any. */
export function originInWords({ isImported, finished, importedRuns = finished, origin }: HistoryEntry): string {
  if (!isImported) return '';
  const made = origin && origin.version !== version ? ` Version ${origin.version} of the lab made them.` : '';
  return importedRuns < finished
    ? `Of these ${finished} runs, ${importedRuns} finished in a file, and the others were carried on here.`
    : `These results were read from a file, and not computed here.${made}`;
}
