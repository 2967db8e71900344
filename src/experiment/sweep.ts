import { validationName } from '../continual/measure';
import type { SettingValues } from '../core/settings';
import { figureOf, type Series } from './series';

/** The series of a strategy at a point of a grid. A setting that the strategy ignores matches any value. */
export function seriesAt(all: Series[], strategy: string, point: SettingValues): Series | undefined {
  const matches = ([{ spec }]: Series): boolean =>
    spec.strategy === strategy &&
    Object.entries(point).every(([key, value]) => (spec.settings[key] ?? value) === value);
  return all.find(matches);
}

/** The one with the best average validation MRR, among those that every seed has finished. Test scores play no part. */
export function bestByValidation(all: Series[]): Series | undefined {
  const score = (series: Series): number => figureOf(series, validationName('mrr'), 'average')?.mean ?? -Infinity;
  const whole = all.filter((series) => series.every(({ status }) => status === 'finished'));
  return whole.reduce<Series | undefined>(
    (best, series) => (best && score(best) >= score(series) ? best : series),
    undefined,
  );
}
