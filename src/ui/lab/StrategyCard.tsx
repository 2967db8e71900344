import type { JSX } from 'react';
import { CURVE_SAMPLE, sampleName } from '../../continual/measure';
import type { CurvePoint } from '../../continual/state';
import type { Matrix } from '../../continual/summary';
import { estimateInWords, figureOf, leaders, meanMatrix, type Figure, type Series } from '../../experiment/series';
import { METRICS } from '../../labs/temporal-graph';
import type { Scale } from '../plots/colours';
import { curvesFigure } from '../plots/curves';
import { MatrixPlot, type Reading } from '../plots/MatrixPlot';
import { Plot } from '../plots/Plot';
import { useStable } from '../useStable';
import { count } from '../words';
import { retentionSentence } from './sentences';
import { useGhost } from './useGhost';

interface Props {
  series: Series;
  title: string;
  matrix: Matrix;
  metric: keyof typeof METRICS;
  reading: Reading;
  scale: Scale;
  ceiling: number;
  /** For drawing the empty matrix before the run has begun. */
  expectedTasks?: string[];
}

const FIGURES: [Figure, string, string][] = [
  ['average', 'Average', 'The mean score on all the tasks learned so far.'],
  ['current', 'Current', 'The score on the task learned last.'],
  [
    'backwardTransfer',
    'BWT',
    'Backward transfer: the mean change on past tasks since each was learned. Below zero is forgetting.',
  ],
];

function curvesOf(series: Series): CurvePoint[][] {
  return leaders(series).map(({ curve }) => curve.filter(({ metric }) => metric === sampleName('mrr')));
}

export function StrategyCard({
  series,
  title,
  matrix,
  metric,
  reading,
  scale,
  ceiling,
  expectedTasks,
}: Props): JSX.Element {
  const earlier = useGhost(series);
  const taskNames =
    (series[0].outline ?? { taskNames: expectedTasks }).taskNames ?? earlier?.[0].outline?.taskNames ?? [];
  const ghost = earlier?.[0].outline?.taskNames.join() === taskNames.join() ? earlier : undefined;
  const shown = leaders(series);
  const failure = series.find((record) => record.failure)?.failure;
  const figure = useStable(
    () => curvesFigure({ seeds: curvesOf(series), ghost: ghost && curvesOf(ghost), taskNames, ceiling }),
    [ghost, taskNames.join(), ceiling, ...shown.map(({ curve }) => curve)],
  );

  return (
    <section className="card strategy" aria-label={title}>
      <h3 title={title}>
        {title} {series.length > 1 && <small className="muted">mean of {count(shown.length, 'seed')}</small>}
      </h3>
      <MatrixPlot
        label={`Forgetting matrix of ${title}`}
        {...{ taskNames, matrix, reading, scale }}
        ghost={ghost && meanMatrix(ghost, metric)}
      />
      <p className={failure ? 'sentence refusal' : 'sentence'} role={failure && 'alert'}>
        {failure ?? retentionSentence(matrix, taskNames, METRICS[metric])}
      </p>
      <h4 title={`Measured on up to ${CURVE_SAMPLE} of each task's test events.`}>
        MRR on each task as training goes on
      </h4>
      <Plot figure={figure} label={`Score curves of ${title}`} />
      <dl className="figures">
        {FIGURES.map(([name, label, meaning]) => {
          const signed = name === 'backwardTransfer';
          const [value, margin] = estimateInWords(
            matrix.length > 1 ? figureOf(shown, metric, name, matrix.length - 1) : undefined,
            signed,
          ).split(' ± ');
          const before = ghost && figureOf(ghost, metric, name);
          return (
            <div key={name} title={meaning}>
              <dt>{label}</dt>
              <dd>
                {value} {margin && <small>± {margin}</small>}
              </dd>
              <dd className="before">{before && `was ${estimateInWords({ mean: before.mean }, signed)}`}</dd>
            </div>
          );
        })}
      </dl>
    </section>
  );
}
