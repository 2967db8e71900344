import { allSettings, dataName, presetExperiment, type Experiment } from '../../experiment/experiment';
import type { LogEntry } from '../../experiment/keeping/logbook';
import { labOf } from '../../labs';
import { count } from '../words';

/** How it differs from the preset that its data begins with. */
export function marksOf(experiment: Experiment): string {
  const { settings, seeds, data } = experiment;
  const usual = presetExperiment(labOf(experiment).presets[data ? 'real' : 'simulated']).settings;
  const changed = Object.keys(settings).filter((key) => settings[key].join() !== usual[key]?.join());
  const bySeed = seeds.length > 1 ? [count(seeds.length, 'seed')] : seeds[0] === 0 ? [] : [`seed ${seeds[0]}`];
  return [...changed.map((key) => `${allSettings[key].label} ${settings[key].join(', ')}`), ...bySeed].join(' · ');
}

export function titleOf({ name, experiment }: LogEntry): string {
  const { study, strategies } = experiment;
  return name ?? `${study ? `The ${study} study` : strategies.join(', ')} on ${dataName(experiment)}`;
}

export const isWhole = ({ finished, keys }: LogEntry): boolean => finished === Object.keys(keys).length;

export function stateOf(entry: LogEntry): string {
  if (!isWhole(entry)) return `${entry.finished} of ${count(Object.keys(entry.keys).length, 'run')} finished`;
  const scores = entry.headline.map(([strategy, average]) => `${strategy} ${average.toFixed(3)}`);
  return scores.join(' · ') || count(entry.finished, 'run');
}
