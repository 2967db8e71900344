// The studies of "History Repeats", for any dataset. Each claim of the paper is put as a difference, paired by seed.
import { compareStrategies, type Column } from '../../results/compare-strategies';
import { isFinished } from '../../results/record';
import { bySeed, paired, type Series } from '../../results/series';
import { estimateOver } from '../../results/statistics';
import { tasksIn, withTable, type Finding, type Study, type StudyResult } from '../../results/study';
import { seriesAt } from '../../results/sweep';
import { forecastStudy } from './forecast-study';

const COLUMNS: Column[] = [
  ['Average MRR', 'mrr', 'average'],
  ['Current MRR', 'mrr', 'current'],
  ['Average Hits@10', 'hits10', 'average'],
  ['Current Hits@10', 'hits10', 'current'],
  ['BWT', 'mrr', 'backwardTransfer'],
];

/** The paper's buffers of 2,000 to 11,000, as shares of its 27,000 training events a task. */
const BUFFER_SHARES = [0.07, 0.15, 0.23, 0.32, 0.4];

function clusteringGain(all: Series[]): StudyResult {
  const buffers = [...new Set(all.flatMap(([{ spec }]) => spec.settings.buffer ?? []))]
    .map(Number)
    .sort((a, b) => a - b);
  const last = tasksIn(all);
  const stops = [...new Set([1, 2, 3].map((third) => Math.round((third * last) / 3)))].filter((task) => task > 1);
  const gain = (buffer: number, task: number): Map<number, number> => {
    const [clustered, random] = ['cer', 'er'].map((name) =>
      bySeed(seriesAt(all, name, { buffer })?.filter(isFinished) ?? [], 'mrr', 'average', task),
    );
    return paired(clustered, random);
  };
  const middle = buffers[buffers.length >> 1];
  const beyond = (buffer: number): Finding => ({
    claim: `more gain with ${middle} than ${buffer}`,
    gap: estimateOver(paired(gain(middle, last), gain(buffer, last))),
  });
  const lines = stops.map((task) => ({
    name: `After task ${task}`,
    points: buffers.map((buffer) => estimateOver(gain(buffer, task))),
  }));
  const chart = { xLabel: 'Buffer size', yLabel: 'Average MRR: cer − er', ticks: buffers.map(String), lines };
  const columns = stops.map((task) => ({ name: `cer − er after task ${task}`, signed: true }));
  return {
    ...withTable(chart, 'Buffer', columns),
    findings: [
      { claim: `cer above er, buffer ${middle}`, gap: estimateOver(gain(middle, last)) },
      ...[buffers[0], buffers[buffers.length - 1]].filter((buffer) => buffer !== middle).map(beyond),
    ],
    measure: 'average MRR',
  };
}

export const graphStudies: Record<string, Study> = {
  comparison: {
    title: 'Comparison',
    summary: "The paper's full method forgets least, short of training on everything. TIE falls below fine-tuning.",
    strategies: ['ft', 'er', 'ewc', 'tie', 'full', 'upp', 'recurrence'],
    analyse: compareStrategies(COLUMNS, [
      'er above ft',
      'ewc above er',
      'full above ewc',
      'ft above tie',
      'upp above full',
    ]),
  },
  ablation: {
    title: 'Ablation',
    summary: 'Clustering improves replay, decay improves EWC, and the two together are best.',
    strategies: ['er', 'cer', 'ewc', 'dewc', 'full'],
    analyse: compareStrategies(COLUMNS, ['cer above er', 'dewc above ewc', 'full above cer', 'full above dewc']),
  },
  'ewc-variants': {
    title: 'EWC variants',
    summary: 'A penalty for the previous task alone is worst, and decayed strengths are best.',
    strategies: ['ewc-previous', 'ewc', 'ewc-permuted', 'dewc'],
    analyse: compareStrategies(COLUMNS, [
      'ewc above ewc-previous',
      'ewc-permuted above ewc',
      'dewc above ewc-permuted',
      'dewc above ewc',
    ]),
  },
  'memory-size': {
    title: 'Memory size',
    summary: 'Clustered replay gains most over random replay at middling buffer sizes.',
    strategies: ['er', 'cer'],
    grid: (taskSize) => ({
      buffer: BUFFER_SHARES.map((share) => Number(Math.max(1, Math.round(share * taskSize)).toPrecision(2))),
    }),
    analyse: clusteringGain,
  },
  forecasting: forecastStudy,
};
