import type { SettingValues } from '../core/settings';
import { labOf } from '../experiment/labs';
import { streamKey } from '../experiment/runs';
import { validationName } from '../training/measure';
import { hasEnded, isFinished } from './record';
import { figureOf, mainMetric, type Series } from './series';

/** The series of a strategy at a point of a grid. A setting that the strategy ignores matches any value. */
export function seriesAt(all: Series[], strategy: string, point: SettingValues): Series | undefined {
  const matches = ([{ spec }]: Series): boolean =>
    spec.strategy === strategy &&
    Object.entries(point).every(([key, value]) => (spec.settings[key] ?? value) === value);
  return all.find(matches);
}

/** Whether they are scored on the same examples in the same way, so that one of them can be called the best. */
export function areComparable(all: Series[]): boolean {
  const keys = all.map(([{ spec }]) =>
    [streamKey({ ...spec, seed: 0 }), labOf(spec).scoringKey?.(spec.settings)].join(),
  );
  return new Set(keys).size === 1;
}

/** The one with the best average validation score, once all have ended. Test scores play no part. */
export function bestByValidation(all: Series[]): Series | undefined {
  if (!areComparable(all) || !all.flat().every(hasEnded)) return undefined;
  const score = (series: Series): number =>
    figureOf(series, validationName(mainMetric(series)), 'average')?.mean ?? -Infinity;
  const whole = all.filter((series) => series.every(isFinished));
  return whole.length > 0 ? whole.reduce((best, series) => (score(best) >= score(series) ? best : series)) : undefined;
}
