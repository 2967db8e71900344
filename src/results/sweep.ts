import type { SettingValues } from '../core/settings';
import { labOf } from '../experiment/labs';
import { streamKey } from '../experiment/runs';
import { validationName } from '../training/measure';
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
  return (
    new Set(all.map(([{ spec }]) => [streamKey({ ...spec, seed: 0 }), labOf(spec).scoring?.(spec.settings)].join()))
      .size === 1
  );
}

/** The one with the best average validation score, once all have ended. Test scores play no part. */
export function bestByValidation(all: Series[]): Series | undefined {
  if (!areComparable(all) || all.flat().some(({ status }) => status !== 'finished' && status !== 'failed'))
    return undefined;
  const score = (series: Series): number =>
    figureOf(series, validationName(mainMetric(series)), 'average')?.mean ?? -Infinity;
  const whole = all.filter((series) => series.every(({ status }) => status === 'finished'));
  return whole.reduce<Series | undefined>(
    (best, series) => (best && score(best) >= score(series) ? best : series),
    undefined,
  );
}
