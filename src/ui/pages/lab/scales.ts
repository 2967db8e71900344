import { meanMatrix } from '../../../results/series';
import { sampleName } from '../../../training/measure';
import { changeScale, scoreScale, type Scale } from '../../components/plots/colours';
import { cellValue, type MatrixMode } from '../../components/plots/MatrixPlot';
import type { ShownResult } from '../../components/shown-results';

/** What all the cards show, with one colour scale and one top to their curves. */
export interface CardScales {
  metric: string;
  curveMetric: string;
  mode: MatrixMode;
  scale: Scale;
  yMax: number;
}

export function sharedScales(results: ShownResult[], shown: Omit<CardScales, 'scale' | 'yMax'>): CardScales {
  const { metric, curveMetric, mode } = shown;
  const learned = results.flatMap(({ series }) => {
    const matrix = meanMatrix(series, metric);
    return matrix.flatMap((_, after) =>
      Array.from({ length: after }, (_, on) => cellValue(matrix, after, on + 1, mode) ?? 0),
    );
  });
  const sampled = results.flatMap(({ series }) =>
    series.flatMap(({ curve }) => curve.filter((point) => point.metric === sampleName(curveMetric))),
  );
  return {
    ...shown,
    scale: mode === 'change' ? changeScale(learned) : scoreScale([0, 0.6, ...learned]),
    yMax: Math.ceil(5 * sampled.reduce((most, { value }) => Math.max(most, value), 0.7)) / 5,
  };
}
