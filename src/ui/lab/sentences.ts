import { strategyOf } from '../../labs/strategies';
import type { Matrix } from '../../continual/summary';
import { difference, estimateInWords, figureOf, type Series } from '../../experiment/series';
import { percent } from '../words';

/** What became of the first task. */
export function retentionSentence(matrix: Matrix, taskNames: string[], metric: string): string {
  const last = matrix.length - 1;
  if (last < 1) return '';
  const [learned, now] = [matrix[1][0], matrix[last][0]];
  const [from, to] = [learned, now].map((score) => score.toFixed(2));
  if (last === 1) return `It has learned ${taskNames[0]}: ${metric} ${from}.`;
  if (now >= learned || from === to) return `It lost nothing of ${taskNames[0]}: ${metric} went from ${from} to ${to}.`;
  return `It kept ${percent(now / learned)} of ${taskNames[0]}: ${metric} fell from ${from} to ${to}.`;
}

/** The leader against the runner-up, with what the seeds can and cannot say of the gap. */
export function verdict(all: Series[], titles: string[], metric: string, metricName: string): string | undefined {
  const ranked = all
    .map((series, i) => ({ series, title: titles[i], average: figureOf(series, metric, 'average')?.mean ?? NaN }))
    .filter(({ average }) => !Number.isNaN(average))
    .sort((a, b) => b.average - a.average);
  if (ranked.length === 0) return undefined;
  const [best, next] = ranked;
  const gap = next && difference(best.series, next.series, metric, 'average');
  if (!gap) return `${best.title} ends with an average ${metricName} of ${best.average.toFixed(3)}.`;
  if (gap.mean === 0) return `${best.title} and ${next.title} end level on average ${metricName}.`;
  const lead = `${best.title} ends ${estimateInWords(gap)} above ${next.title} on average ${metricName}`;
  if (gap.margin === undefined) return `${lead}. That is one seed: add more to tell a gap from chance.`;
  return `${lead}, which is ${Math.abs(gap.mean) > gap.margin ? 'beyond' : 'within'} the spread of seeds.`;
}

/** A series' strategy, with whichever of its settings tell it from the others of that strategy. */
export function titlesOf(all: Series[], labelOf: (setting: string) => string): string[] {
  return all.map(([{ spec }]) => {
    const siblings = all.map(([first]) => first.spec).filter(({ strategy }) => strategy === spec.strategy);
    const differing = Object.keys(spec.settings).filter((key) =>
      siblings.some(({ settings }) => settings[key] !== spec.settings[key]),
    );
    return [strategyOf(spec.strategy).title, ...differing.map((key) => `${labelOf(key)} ${spec.settings[key]}`)].join(
      ', ',
    );
  });
}
