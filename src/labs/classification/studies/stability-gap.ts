import { mean } from '../../../core/arrays';
import { strategyOfRun } from '../../../experiment/strategies';
import type { RunRecord } from '../../../results/record';
import type { Series } from '../../../results/series';
import type { Study, StudyResult } from '../../../results/study';
import { sampleName } from '../../../training/measure';
import { lowestOnCurves } from '../../../training/summary';
import { gap, over, strategyIn, type Figure } from './figures';

/** The chart runs from this many steps before the second task to this many into it. */
const [STEPS_BEFORE, STEPS_AFTER] = [10, 60];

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
      name: strategyOfRun(series[0].spec).title,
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
      // The paper says nothing of a plug-in.
      .filter((series) => strategyIn(series) !== 'ft' && !series[0].spec.plugins)
      .map((series) => ({
        claim: `${strategyIn(series)} ends above its lowest`,
        gap: gap(series, last, series, lowest),
      })),
    measure: "past tasks' accuracy",
  };
}

export default {
  title: 'Stability gap',
  summary:
    'De Lange et al., "Continual evaluation for lifelong learning: Identifying the stability gap": even with replay, old tasks fall in the first steps of a new one, and then recover.',
  strategies: ['ft', 'er-balanced', 'upp'],
  settings: {
    source: 'digits',
    stream: 'split',
    tasks: 0,
    scenario: 'class',
    width: 64,
    examplesPerTask: 1000,
    epochs: 6,
    batch: 32,
    optimizer: 'sgd',
    learningRate: 0.05,
    buffer: 200,
    scoreEvery: 1,
    scored: 'all',
  },
  analyse: stabilityGap,
} satisfies Study;
