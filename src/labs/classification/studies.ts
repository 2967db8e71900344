import { mean } from '../../core/arrays';
// The field's table of methods by scenarios, and two phenomena besides forgetting.
import { inSentence } from '../../core/text';
import { strategyOf } from '../../experiment/strategies';
import { isFinished, type RunRecord } from '../../results/record';
import { difference, figureOf, paired, valuesBySeed, type Series } from '../../results/series';
import { estimateOver, type Estimate } from '../../results/statistics';
import { tasksIn, withTable, type Study, type StudyResult } from '../../results/study';
import { seriesAt } from '../../results/sweep';
import { sampleName } from '../../training/measure';
import { lowestOnCurves, matrixOf } from '../../training/summary';
import { scenarioSettings } from './data/scenario';
import { DEAD_UNITS } from './models/learner';

const SCENARIOS = Object.entries(scenarioSettings.scenario.choices);
/** The chart of the stability gap runs from this many steps before the second task to this many into it. */
const [STEPS_BEFORE, STEPS_AFTER] = [10, 60];
/** Single tasks are noisy, so the loss of plasticity is charted in this many blocks of them. */
const BLOCKS = 10;

type Figure = (record: RunRecord) => number | undefined;

const strategyIn = ([{ spec }]: Series): string => spec.strategy;
const over = (series: Series, figure: Figure): Estimate | undefined => estimateOver(valuesBySeed(series, figure));
const gap = (a: Series = [], inA: Figure, b: Series = [], inB: Figure): Estimate | undefined =>
  estimateOver(paired(valuesBySeed(a, inA), valuesBySeed(b, inB)));

function byScenario(all: Series[]): StudyResult {
  const strategies = [...new Set(all.map(strategyIn))];
  const at = (strategy: string, scenario: string): Series => seriesAt(all, strategy, { scenario }) ?? [];
  const column = (scenario: string, figure: 'average' | 'current'): (Estimate | undefined)[] =>
    strategies.map((strategy) => figureOf(at(strategy, scenario), 'accuracy', figure));
  const lines = SCENARIOS.map(([scenario, name]) => ({ name, points: column(scenario, 'average') }));
  const currents = SCENARIOS.map(([scenario, name]) => ({
    name: `${name}: current`,
    points: column(scenario, 'current'),
  }));
  const chart = { xLabel: 'Strategy', yLabel: 'Average accuracy', ticks: strategies, lines, isUnordered: true };
  const above = (a: string[], b: string[]): Estimate | undefined =>
    difference(at(a[0], a[1]), at(b[0], b[1]), 'accuracy', 'average');
  return {
    chart,
    table: withTable({ ...chart, lines: [...lines, ...currents] }).table,
    findings: [
      { claim: 'ft: task above domain', gap: above(['ft', 'task'], ['ft', 'domain']) },
      { claim: 'ft: domain above class', gap: above(['ft', 'domain'], ['ft', 'class']) },
      { claim: 'task: ewc above ft', gap: above(['ewc', 'task'], ['ft', 'task']) },
      { claim: 'class: er-balanced above ewc', gap: above(['er-balanced', 'class'], ['ewc', 'class']) },
      { claim: 'class: dgr above lwf', gap: above(['dgr', 'class'], ['lwf', 'class']) },
    ],
    measure: 'average accuracy',
  };
}

function stabilityGap(all: Series[]): StudyResult {
  const metric = sampleName('accuracy');
  const firstTask = ({ curve }: RunRecord): RunRecord['curve'] =>
    curve.filter((point) => point.metric === metric && point.onTask === 1);
  const offsets = Array.from({ length: STEPS_BEFORE + STEPS_AFTER + 1 }, (_, i) => i - STEPS_BEFORE);
  const lines = all.map((series) => {
    const curves = new Map(series.map((record) => [record, firstTask(record)]));
    const around =
      (offset: number): Figure =>
      (record) => {
        const points = curves.get(record) ?? [];
        const start = points.find(({ position }) => position >= 1)?.step ?? NaN;
        return points.find(({ step, position }) => step === start + offset && position <= 2)?.value;
      };
    return {
      name: `${strategyIn(series)}: ${strategyOf(strategyIn(series)).title}`,
      points: offsets.map((offset) => over(series, around(offset))),
    };
  });
  const lowest: Figure = ({ curve }) => lowestOnCurves(curve, metric);
  // It is read from the curves too, so that both figures are of the same examples.
  const last: Figure = ({ curve, tasksDone }) => {
    const ends = curve.filter(
      (point) => point.metric === metric && point.position === tasksDone && point.onTask < tasksDone,
    );
    return ends.length > 0 ? mean(ends.map(({ value }) => value)) : undefined;
  };
  return {
    chart: {
      xLabel: 'Steps into the second task',
      yLabel: 'Accuracy on the first task',
      ticks: offsets.map(String),
      lines,
    },
    table: {
      heading: 'Strategy',
      columns: [
        { name: 'Past tasks at the end' },
        { name: 'At their lowest (min_accuracy)' },
        { name: 'Gap', signed: true },
      ],
      rows: all.map((series) => ({
        name: strategyIn(series),
        cells: [over(series, last), over(series, lowest), gap(series, last, series, lowest)],
      })),
    },
    findings: all
      .filter((series) => strategyIn(series) !== 'ft')
      .map((series) => ({
        claim: `${strategyIn(series)} ends above its lowest`,
        gap: gap(series, last, series, lowest),
      })),
    measure: "past tasks' accuracy",
  };
}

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
      name: `${title}, ${inSentence(strategyOf(strategyIn(series)).title)}`,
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

export const classStudies: Record<string, Study> = {
  scenarios: {
    title: 'Three scenarios',
    summary:
      'Hsu et al., "Re-evaluating Continual Learning Scenarios": with the task given, most methods do well. Among all the classes, penalties do no better than fine-tuning, and only replay works.',
    strategies: 'ft ewc si lwf xdg er er-balanced agem derpp icarl dgr upp'.split(' '),
    settings: { scenario: SCENARIOS.map(([scenario]) => scenario) },
    analyse: byScenario,
  },
  'stability-gap': {
    title: 'Stability gap',
    summary:
      'De Lange et al., "Continual evaluation for lifelong learning: Identifying the stability gap": even with replay, old tasks fall in the first steps of a new one, and then recover.',
    strategies: ['ft', 'er-balanced', 'upp'],
    settings: {
      ...{ source: 'digits', stream: 'split', tasks: 0, scenario: 'class', width: 64, examplesPerTask: 1000 },
      ...{ epochs: 6, batch: 32, optimizer: 'sgd', learningRate: 0.05, buffer: 200, scoreEvery: 1, scored: 'all' },
    },
    analyse: stabilityGap,
  },
  plasticity: {
    title: 'Loss of plasticity',
    summary:
      'Dohare et al., "Loss of plasticity in deep continual learning": over many tasks, each new one is learned worse, as units die. Shrinking and perturbing the weights prevents it.',
    strategies: ['ft', 'shrink-perturb'],
    settings: {
      ...{
        source: 'digits',
        stream: 'permuted',
        tasks: 100,
        scenario: 'domain',
        layers: 3,
        width: 32,
        examplesPerTask: 2000,
      },
      ...{
        epochs: 1,
        batch: 32,
        optimizer: 'adam',
        learningRate: 0.01,
        scored: 'newest',
        curvePoints: 0,
        scoreEvery: 0,
      },
      ...{ shrink: 0.2, perturb: 0.1 },
    },
    analyse: plasticity,
  },
};
