import { percent } from '../../../core/text';
import type { Lab } from '../../../experiment/lab';
import { difference, estimateInWords, figureOf } from '../../../results/series';
import { areComparable } from '../../../results/sweep';
import type { Matrix } from '../../../training/summary';
import { seedsOf, type ShownResult } from '../../components/shown-results';
import { briefName } from '../../services/words';

export const FROM_A_FILE = 'These results are from a file or from earlier code, and Run again leaves them as they are.';

/** What became of the first task. The share kept is measured from the chance score. */
export function retentionSentence(
  lab: Lab,
  matrix: Matrix,
  taskNames: string[],
  metric: string,
  chance = lab.chance ?? 0,
): string {
  const last = matrix.length - 1;
  if (last < 1) return '';
  const first = briefName(lab, taskNames, 1);
  const [learned, now] = [matrix[1]?.[0], matrix[last][0]];
  if (learned === undefined || now === undefined) return `${first} has no ${metric}.`;
  const [from, to] = [learned, now].map((score) => score.toFixed(2));
  if (learned <= chance) return `It did not learn ${first} beyond chance: ${metric} ${from}.`;
  if (now <= chance) return `It lost all of ${first}: ${metric} fell from ${from} to ${to}, no better than chance.`;
  if (last === 1) return `It has learned ${first}: ${metric} ${from}.`;
  if (from === to) return `It lost nothing of ${first}: ${metric} ended where it began, at ${to}.`;
  if (now > learned) return `It lost nothing of ${first}: ${metric} rose from ${from} to ${to}.`;
  return `It kept ${percent((now - chance) / (learned - chance))} of ${first}${chance > 0 ? ' beyond chance' : ''}: ${metric} fell from ${from} to ${to}.`;
}

/** Compares the best of the other results with the first, and says whether the seeds support the gap. */
export function comparisonSentence(results: ShownResult[], metric: string, metricName: string): string | undefined {
  const averageOf = ({ series }: ShownResult): number => figureOf(series, metric, 'average')?.mean ?? NaN;
  const [first, ...others] = results.filter((result) => !Number.isNaN(averageOf(result)));
  if (!first) return undefined;
  // The upper bound is only a reference, so it is picked last.
  const isBound = ({ series }: ShownResult): number => Number(series[0].spec.strategy === 'upp');
  const best = others.sort((a, b) => isBound(a) - isBound(b) || averageOf(b) - averageOf(a)).at(0);
  if (!best) return `${first.title} ends with an average ${metricName} of ${averageOf(first).toFixed(3)}.`;
  const gap = difference(best.series, first.series, metric, 'average');
  const isSameTest = areComparable([best.series, first.series]);
  if (!gap || !isSameTest || seedsOf(best.series) !== seedsOf(first.series)) {
    const caution = isSameTest
      ? 'Their seeds differ, so the gap may be random.'
      : 'Their settings change what is tested, so these do not compare.';
    const [one, other] = [best, first].map((result) => averageOf(result).toFixed(3));
    return `${best.title} ends at ${one} and ${first.title} at ${other} on average ${metricName}. ${caution}`;
  }
  if (gap.mean === 0) return `${best.title} and ${first.title} end level on average ${metricName}.`;
  const size = estimateInWords({ ...gap, mean: Math.abs(gap.mean) });
  const lead = `${best.title} ends ${size} ${gap.mean > 0 ? 'above' : 'below'} ${first.title} on average ${metricName}`;
  if (gap.margin === undefined) return `${lead}. That is one seed: add more to tell a gap from noise.`;
  return `${lead}, paired by seed. That is ${Math.abs(gap.mean) > gap.margin ? 'beyond' : 'within'} the spread of seeds.`;
}
