import type { Ids } from '../core/arrays';
import { Divergence } from '../core/errors';
import type { Flat } from '../core/learner';
import type { Work } from '../core/work';
import { learnerOf, type Run } from './run';
import type { Cell, CurvePoint, RunState } from './state';

/** Curves are measured on this many of a task's test examples, which are in random order. */
export const CURVE_SAMPLE = 250;

export const validationName = (metric: string): string => `valid_${metric}`;
export const sampleName = (metric: string): string => `sample_${metric}`;

export function checkFinite(value: number, state: RunState): number {
  if (Number.isFinite(value)) return value;
  throw new Divergence(
    `The loss stopped being finite in task ${state.task + 1}, by step ${state.steps}. Try a lower learning rate.`,
  );
}

/** Those of some metrics that the examples have a score on. */
export async function* evaluate(
  run: Run,
  state: RunState,
  weights: Flat,
  ids: Ids,
  metrics: string[],
  rename = (metric: string): string => metric,
): Work<{ metric: string; value: number }[]> {
  const scores = yield* learnerOf(run, { ...state, weights }).evaluate(weights, ids);
  return metrics
    .filter((metric) => metric in scores)
    .map((metric) => ({ metric: rename(metric), value: checkFinite(scores[metric], state) }));
}

const scoresNewest = ({ settings }: Run): boolean => settings.scored === 'newest';

/**
 * A row of every matrix: test scores on all tasks, and validation scores on those seen. Forecasts lie on the diagonal.
 * The tasks before `from` are left out.
 */
export async function* matrixRow(run: Run, state: RunState, weights: Flat, afterTask: number, from = 0): Work<Cell[]> {
  yield 'Scoring';
  const { metrics, watched } = run.learner;
  const cells: Cell[] = [];
  for (const [index, { test, valid }] of run.tasks.entries()) {
    if (index < from || (scoresNewest(run) && index + 1 !== afterTask)) continue;
    const scores = yield* evaluate(run, state, weights, test, metrics);
    if (index < afterTask) scores.push(...(yield* evaluate(run, state, weights, valid, watched, validationName)));
    for (const [name, ids] of Object.entries((index + 1 === afterTask && run.forecasts?.[index]) || {}))
      scores.push(...(yield* evaluate(run, state, weights, ids, metrics, (metric) => `${name}_${metric}`)));
    cells.push(...scores.map(({ metric, value }) => ({ afterTask, onTask: index + 1, metric, value })));
  }
  return cells;
}

/** A point on the curves of each task met so far. */
export async function* curvePoints(run: Run, state: RunState, weights: Flat, position: number): Work<CurvePoint[]> {
  const points: CurvePoint[] = [];
  for (let index = scoresNewest(run) ? state.task : 0; index <= state.task; index++) {
    const sample = run.tasks[index].test.subarray(0, CURVE_SAMPLE);
    const scores = yield* evaluate(run, state, weights, sample, run.learner.watched, sampleName);
    points.push(
      ...scores.map(({ metric, value }) => ({ step: state.steps, position, onTask: index + 1, metric, value })),
    );
  }
  return points;
}
