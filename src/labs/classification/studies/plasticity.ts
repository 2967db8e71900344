import { mean } from '../../../core/arrays';
import { inSentence } from '../../../core/text';
import { strategyOfRun } from '../../../experiment/strategies';
import { isFinished } from '../../../results/record';
import type { Series } from '../../../results/series';
import { tasksIn, withTable, type Study, type StudyResult } from '../../../results/study';
import { seriesAt } from '../../../results/sweep';
import { matrixOf } from '../../../training/summary';
import { DEAD_UNITS } from '../models/learner';
import { gap, over, type Figure } from './figures';

/** Single tasks are noisy, so the loss of plasticity is charted in this many blocks of them. */
const BLOCKS = 10;

function plasticity(all: Series[]): StudyResult {
  const size = Math.max(1, Math.ceil(tasksIn(all) / BLOCKS));
  const blocks = Array.from({ length: Math.ceil(tasksIn(all) / size) }, (_, block) => block);
  const inBlock =
    (metric: string, block: number): Figure =>
    ({ cells }) => {
      const newest = matrixOf(cells, metric).flatMap((row, task) => row[task - 1] ?? []);
      return mean(newest.slice(block * size, (block + 1) * size));
    };
  const lines = Object.entries({ accuracy: 'Accuracy', [DEAD_UNITS]: 'Dead units' }).flatMap(([metric, title]) =>
    all.map((series) => ({
      name: `${title}, ${inSentence(strategyOfRun(series[0].spec).title)}`,
      points: blocks.map((block) => over(series, inBlock(metric, block))),
    })),
  );
  const ticks = blocks.map((block) => `${block * size + 1}–${Math.min(tasksIn(all), (block + 1) * size)}`);
  const [plain, cured] = ['ft', 'shrink-perturb'].map((strategy) => seriesAt(all, strategy, {})?.filter(isFinished));
  const [first, last] = [0, blocks.length - 1].map((block) => (metric: string) => inBlock(metric, block));
  return {
    ...withTable({ xLabel: 'Tasks', yLabel: 'On the newest task', ticks, lines, fromZero: true }),
    findings: [
      {
        claim: 'ft learns its first tasks better than its last',
        gap: gap(plain, first('accuracy'), plain, last('accuracy')),
      },
      { claim: 'ft ends with more dead units', gap: gap(plain, last(DEAD_UNITS), plain, first(DEAD_UNITS)) },
      {
        claim: 'shrink-perturb learns the last tasks better',
        gap: gap(cured, last('accuracy'), plain, last('accuracy')),
      },
    ],
    measure: 'accuracy or share of units',
  };
}

export default {
  title: 'Loss of plasticity',
  summary:
    'Dohare et al., "Loss of plasticity in deep continual learning": over many tasks, each new one is learned worse, as units die. Shrinking and perturbing the weights prevents it.',
  strategies: ['ft', 'shrink-perturb'],
  settings: {
    source: 'digits',
    stream: 'permuted',
    tasks: 100,
    scenario: 'domain',
    layers: 3,
    width: 32,
    examplesPerTask: 2000,

    epochs: 1,
    batch: 32,
    optimizer: 'adam',
    learningRate: 0.01,
    scored: 'newest',
    curvePoints: 0,
    scoreEvery: 0,
    shrink: 0.2,
    perturb: 0.1,
  },
  analyse: plasticity,
} satisfies Study;
