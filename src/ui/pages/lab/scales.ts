import { meanMatrix } from '../../../results/series';
import { sampleName } from '../../../training/measure';
import { changeScale, scoreScale, type Scale } from '../../components/plots/colours';
import { cellValue, type Reading } from '../../components/plots/MatrixPlot';
import type { ShownResult } from '../../components/shown-results';

/** All the cards share one scale of colour, and one top to their curves. */
export function sharedScales(
  entries: ShownResult[],
  metric: string,
  curveMetric: string,
  reading: Reading,
): { scale: Scale; ceiling: number } {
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
    scale: reading === 'change' ? changeScale(learned) : scoreScale([0, 0.6, ...learned]),
    ceiling: Math.ceil(5 * sampled.reduce((most, { value }) => Math.max(most, value), 0.7)) / 5,
  };
}
