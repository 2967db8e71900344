import { meanMatrix } from '../../../results/series';
import { sampleName } from '../../../training/measure';
import { changeScale, scoreScale, type Scale } from '../../components/plots/colours';
import { cellValue, type Reading } from '../../components/plots/MatrixPlot';
import type { ShownResult } from '../../components/shown-results';

/** What all the cards show, with one colour scale and one top to their curves. */
export interface CardScales {
  metric: string;
  curveMetric: string;
  reading: Reading;
  scale: Scale;
  ceiling: number;
}

export function sharedScales(entries: ShownResult[], shown: Omit<CardScales, 'scale' | 'ceiling'>): CardScales {
  const { metric, curveMetric, reading } = shown;
  const learned = entries.flatMap(({ series }) => {
    const matrix = meanMatrix(series, metric);
    return matrix.flatMap((_, after) =>
      Array.from({ length: after }, (_, on) => cellValue(matrix, after, on + 1, reading) ?? 0),
    );
  });
  const sampled = entries.flatMap(({ series }) =>
    series.flatMap(({ curve }) => curve.filter((point) => point.metric === sampleName(curveMetric))),
  );
  return {
    ...shown,
    scale: reading === 'change' ? changeScale(learned) : scoreScale([0, 0.6, ...learned]),
    ceiling: Math.ceil(5 * sampled.reduce((most, { value }) => Math.max(most, value), 0.7)) / 5,
  };
}
