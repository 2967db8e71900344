// The studies of "History Repeats", for any dataset. Each claim of the paper is put as a difference, paired by seed.
import { mean } from '../core/arrays';
import { InputError, quoted } from '../core/errors';
import type { GraphDataset } from '../data/graph';
import { strategyOf } from '../labs/strategies';
import { streamOf } from '../labs/temporal-graph';
import type { Chart } from './chart';
import { amend, type Changes, type Experiment } from './experiment';
import { expand } from './runs';
import { bySeed, difference, figureOf, paired, type Figure, type Series } from './series';
import { estimateOver, type Estimate } from './statistics';
import { seriesAt } from './sweep';

export interface Finding {
  /** What the paper says is above zero. */
  claim: string;
  gap?: Estimate;
}

export interface StudyResult {
  chart: Omit<Chart, 'title'>;
  table: {
    heading: string;
    columns: { name: string; signed?: boolean }[];
    rows: { name: string; cells: (Estimate | undefined)[] }[];
  };
  findings: Finding[];
}

export interface Study {
  title: string;
  /** What the paper found. */
  summary: string;
  strategies: string[];
  /** The settings that it varies, given the mean number of training events in a task. */
  grid?(taskSize: number): Changes['settings'];
  analyse(all: Series[]): StudyResult;
}

export const STUDY_SEEDS = [0, 1, 2, 3, 4];

const tasksIn = (all: Series[]): number =>
  Math.max(0, ...all.map((series) => series.find(({ outline }) => outline)?.outline?.taskNames.length ?? 0));
const finished = (series: Series): Series => series.filter(({ status }) => status === 'finished');

const COLUMNS: [string, string, Figure][] = [
  ['Average MRR', 'mrr', 'average'],
  ['Current MRR', 'mrr', 'current'],
  ['Average Hits@10', 'hits10', 'average'],
  ['Current Hits@10', 'hits10', 'current'],
  ['BWT', 'mrr', 'backwardTransfer'],
];

/** Strategies side by side. In each of the `claims`, the paper has the first above the second in average MRR. */
function contest(claims: [string, string][]): Study['analyse'] {
  return (all) => {
    const of = (name: string): Series => seriesAt(all, name, {}) ?? [];
    const tasks = Array.from({ length: tasksIn(all) }, (_, i) => i + 1);
    const reference = all[0][0].spec.strategy;
    return {
      chart: {
        xLabel: 'Tasks learned',
        yLabel: 'Average MRR on the tasks so far',
        ticks: tasks.map(String),
        lines: all.map((series) => ({
          name: `${series[0].spec.strategy}: ${strategyOf(series[0].spec.strategy).title}`,
          points: tasks.map((task) => figureOf(finished(series), 'mrr', 'average', task)),
        })),
      },
      table: {
        heading: 'Strategy',
        columns: [
          ...COLUMNS.map(([name]) => ({ name, signed: name === 'BWT' })),
          { name: `Gain over ${reference}`, signed: true },
        ],
        rows: all.map((series, i) => ({
          name: series[0].spec.strategy,
          cells: [
            ...COLUMNS.map(([, metric, figure]) => figureOf(series, metric, figure)),
            i === 0 ? undefined : difference(series, all[0], 'mrr', 'average'),
          ],
        })),
      },
      findings: claims.map(([a, b]) => ({ claim: `${a} above ${b}`, gap: difference(of(a), of(b), 'mrr', 'average') })),
    };
  };
}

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
      bySeed(finished(seriesAt(all, name, { buffer }) ?? []), 'mrr', 'average', task),
    );
    return paired(clustered, random);
  };
  const middle = buffers[buffers.length >> 1];
  const beyond = (buffer: number): Finding => ({
    claim: `more gain with ${middle} than ${buffer}`,
    gap: estimateOver(paired(gain(middle, last), gain(buffer, last))),
  });
  return {
    chart: {
      xLabel: 'Buffer size',
      yLabel: 'Average MRR: cer − er',
      ticks: buffers.map(String),
      lines: stops.map((task) => ({
        name: `After task ${task}`,
        points: buffers.map((buffer) => estimateOver(gain(buffer, task))),
      })),
    },
    table: {
      heading: 'Buffer',
      columns: stops.map((task) => ({ name: `cer − er after task ${task}`, signed: true })),
      rows: buffers.map((buffer) => ({
        name: String(buffer),
        cells: stops.map((task) => estimateOver(gain(buffer, task))),
      })),
    },
    findings: [
      { claim: `cer above er, buffer ${middle}`, gap: estimateOver(gain(middle, last)) },
      ...[buffers[0], buffers[buffers.length - 1]].filter((buffer) => buffer !== middle).map(beyond),
    ],
  };
}

export const studies: Record<string, Study> = {
  comparison: {
    title: 'Comparison',
    summary: "The paper's full method forgets least, short of training on everything. TIE falls below fine-tuning.",
    strategies: ['ft', 'er', 'ewc', 'tie', 'full', 'upp', 'recurrence'],
    analyse: contest([
      ['er', 'ft'],
      ['ewc', 'er'],
      ['full', 'ewc'],
      ['ft', 'tie'],
      ['upp', 'full'],
    ]),
  },
  ablation: {
    title: 'Ablation',
    summary: 'Clustering improves replay, decay improves EWC, and the two together are best.',
    strategies: ['er', 'cer', 'ewc', 'dewc', 'full'],
    analyse: contest([
      ['cer', 'er'],
      ['dewc', 'ewc'],
      ['full', 'cer'],
      ['full', 'dewc'],
    ]),
  },
  'ewc-variants': {
    title: 'EWC variants',
    summary: 'Holding to the previous task alone is worst, and decayed strengths are best.',
    strategies: ['ewc-previous', 'ewc', 'ewc-permuted', 'dewc'],
    analyse: contest([
      ['ewc', 'ewc-previous'],
      ['ewc-permuted', 'ewc'],
      ['dewc', 'ewc-permuted'],
      ['dewc', 'ewc'],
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
};

export function studyOf(name: string): Study {
  if (Object.hasOwn(studies, name)) return studies[name];
  throw new InputError(`There is no study ${quoted(name)}. Choose from ${Object.keys(studies).join(', ')}.`);
}

/** An experiment's data and settings, with a study's strategies and grid. */
export function designStudy(name: string, base: Experiment, dataset?: GraphDataset): Experiment {
  const study = studyOf(name);
  const [{ settings, seed }] = expand(base);
  const taskSize = (): number => mean(streamOf(dataset, settings, seed).tasks.map(({ train }) => train.length));
  return { ...amend(base, { strategies: study.strategies, settings: study.grid?.(taskSize()) }), study: name };
}

/** A study's figure has one line for each strategy, so nothing else may vary. */
export function checkStudy({ study, settings }: Experiment): void {
  if (!study) return;
  const own = studyOf(study).grid?.(1) ?? {};
  const varied = Object.keys(settings).find((key) => settings[key].length > 1 && !(key in own));
  if (varied) throw new InputError(`The study ${study} takes one value of ${varied}, not several.`);
}

export function verdictOn({ gap }: Finding): string {
  if (!gap) return 'not run';
  if (gap.margin === undefined) return 'one seed cannot tell';
  if (Math.abs(gap.mean) <= gap.margin) return 'within the spread of seeds';
  return gap.mean > 0 ? 'holds' : 'reversed';
}
