import type { Ids } from '../core/arrays';
import type { Flat, Scores } from '../core/learner';
import type { Work } from '../core/work';
import type { Run } from './run';
import type { Cell, CurvePoint, RunState } from './state';

/** Curves are measured on this many of a task's test examples, which are in random order. */
export const CURVE_SAMPLE = 250;

export const validationName = (metric: string): string => `valid_${metric}`;
export const sampleName = (metric: string): string => `sample_${metric}`;

export function checkFinite(value: number, state: RunState): number {
  if (Number.isFinite(value)) return value;
  throw new Error(
    `The loss stopped being finite in task ${state.task + 1}, by step ${state.steps}. Try a lower learning rate.`,
  );
}

export async function* evaluate(run: Run, state: RunState, weights: Flat, ids: Ids): Work<Scores> {
  const scores = yield* run.learner.evaluate(weights, ids);
  for (const value of Object.values(scores)) checkFinite(value, state);
  return scores;
}

/** A row of every matrix: test scores on all tasks, and the first metric's validation scores on those seen. */
export async function* matrixRow(run: Run, state: RunState, weights: Flat, afterTask: number): Work<Cell[]> {
  yield 'Scoring';
  const [main] = run.learner.metrics;
  const cells: Cell[] = [];
  for (const [index, task] of run.tasks.entries()) {
    const cell = { afterTask, onTask: index + 1 };
    const scores = yield* evaluate(run, state, weights, task.test);
    cells.push(...run.learner.metrics.map((metric) => ({ ...cell, metric, value: scores[metric] })));
    if (index >= afterTask) continue;
    const validation = yield* evaluate(run, state, weights, task.valid);
    cells.push({ ...cell, metric: validationName(main), value: validation[main] });
  }
  return cells;
}

/** A point on the curve of each task met so far. */
export async function* curvePoints(run: Run, state: RunState, weights: Flat, position: number): Work<CurvePoint[]> {
  const [main] = run.learner.metrics;
  const points: CurvePoint[] = [];
  for (let index = 0; index <= state.task; index++) {
    const scores = yield* evaluate(run, state, weights, run.tasks[index].test.subarray(0, CURVE_SAMPLE));
    points.push({ step: state.steps, position, onTask: index + 1, metric: sampleName(main), value: scores[main] });
  }
  return points;
}
