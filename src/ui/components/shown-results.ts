import type { Value } from '../../core/settings';
import type { Owner } from '../../experiment/plugins/plugin';
import { codeInWords, runKey, type RunSpec } from '../../experiment/runs';
import { allSettings } from '../../experiment/settings';
import { strategyOfRun } from '../../experiment/strategies';
import { SLIDERS } from '../../methods/shared/settings';
import { isFinished } from '../../results/record';
import type { Series } from '../../results/series';

/** A result on show: one that is being tuned, or one that was pinned. */
export interface ShownResult {
  /** It stays the same while the settings change, so the result keeps its card. */
  id: string;
  title: string;
  /** For where there is little room: `full, λ 3`. */
  label: string;
  series: Series;
  isLive: boolean;
  isPinned: boolean;
}

export const resultKey = (series?: Series): string | undefined => series?.map(({ spec }) => runKey(spec)).join();
export const seedsOf = (runs: Series): string =>
  runs
    .map(({ spec }) => spec.seed)
    .sort((a, b) => a - b)
    .join(' ');
export const allFinished = (series: Series): boolean => series.every(isFinished);

/** The runs of a series that have been shown up to their last task. */
export const afterLastTask = (series: Series): Series =>
  series.filter(({ tasksDone, outline }) => tasksDone === outline?.taskNames.length);

/** The strategy's title, then the settings. */
export function strategyInWords(spec: RunSpec, keys: string[] = SLIDERS): string[] {
  return [strategyOfRun(spec).title, ...settingsInWords(spec, keys)];
}

export function settingsInWords(spec: RunSpec, keys: string[]): string[] {
  return keys.filter((key) => key in spec.settings).map((key) => settingInWords(key, [spec.settings[key]], spec));
}

export function settingInWords(key: string, values: Value[], owner: Owner): string {
  return `${allSettings(owner)[key].label} ${values.map((value) => (value === '' ? 'not set' : value)).join(', ')}`;
}

/** The settings that both runs read, with different values. */
export function differingKeys(spec: RunSpec, other: RunSpec): string[] {
  return Object.keys(spec.settings).filter(
    (key) => key in other.settings && other.settings[key] !== spec.settings[key],
  );
}

/** The settings that distinguish a series from the others of its strategy. */
function differencesAmong(series: Series, all: Series[]): string[] {
  const [{ spec }] = series;
  const siblings = all.filter(([first]) => first.spec.strategy === spec.strategy);
  const differing = new Set(siblings.flatMap(([first]) => differingKeys(spec, first.spec)));
  const keys = Object.keys(allSettings(spec)).filter((key) => differing.has(key));
  const seeds = siblings.some((other) => seedsOf(other) !== seedsOf(series)) ? [`seeds ${seedsOf(series)}`] : [];
  const code = siblings.some(([first]) => codeInWords(first.spec).join() !== codeInWords(spec).join())
    ? codeInWords(spec)
    : [];
  return [...settingsInWords(spec, keys), ...code, ...seeds];
}

/** The live results, then the pinned ones that are no longer among them. */
export function shownResults(live: Series[], pins: Series[]): ShownResult[] {
  const isIn = (list: Series[], series: Series): boolean =>
    list.some((other) => resultKey(other) === resultKey(series));
  const all = [...live, ...pins.filter((pin) => !isIn(live, pin))];
  return all.map((series, i) => {
    const { strategy } = series[0].spec;
    const isLive = i < live.length;
    const id = isLive
      ? `${strategy}/${live.slice(0, i).filter(([{ spec }]) => spec.strategy === strategy).length}`
      : `${resultKey(series)}`;
    const marks = differencesAmong(series, all);
    const titleOf = ([{ spec }]: Series): string => strategyOfRun(spec).title;
    // Two plug-ins may have one title.
    const hasNamesake = all.some((other) => titleOf(other) === titleOf(series) && other[0].spec.strategy !== strategy);
    const details = hasNamesake ? [strategy, ...marks] : marks;
    const title = titleOf(series) + (details.length > 0 ? ` (${details.join(', ')})` : '');
    return { id, title, label: [strategy, ...marks].join(', '), series, isLive, isPinned: isIn(pins, series) };
  });
}
