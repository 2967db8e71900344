import { mean } from '../core/arrays';
import type { Cell, CurvePoint } from './state';

/** `matrix[t][j − 1]` is the score on task j after learning task t. Row 0 is the untrained model. */
export type Matrix = number[][];

export interface Summary {
  average?: number;
  current?: number;
  /** The mean over the tasks before the last. */
  past?: number;
  backwardTransfer?: number;
  forwardTransfer?: number;
  forgetting?: number;
}

export function matrixOf(cells: Cell[], metric: string): Matrix {
  const matrix: Matrix = [];
  for (const cell of cells) if (cell.metric === metric) (matrix[cell.afterTask] ??= [])[cell.onTask - 1] = cell.value;
  return matrix;
}

/** The mean, over the tasks before the last, of the lowest point on each one's curve since it was learned. */
export function lowestOnCurves(curve: CurvePoint[], metric: string): number | undefined {
  const points = curve.filter((point) => point.metric === metric);
  const last = points.reduce((most, { onTask }) => Math.max(most, onTask), 0);
  const lowest = new Map<number, number>();
  for (const { onTask, position, value } of points)
    if (onTask < last && position >= onTask) lowest.set(onTask, Math.min(value, lowest.get(onTask) ?? Infinity));
  return lowest.size > 0 ? mean([...lowest.values()]) : undefined;
}

/** The figures after `last` tasks. One that has nothing to average, or lacks its cells, is undefined. */
export function summarise(matrix: Matrix, last = matrix.length - 1): Summary {
  const p = (after: number, on: number): number => matrix[after]?.[on - 1] ?? NaN;
  const span = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, i) => from + i);
  const over = (tasks: number[], term: (task: number) => number): number | undefined => {
    // A task may have no examples for a metric, and then has no score in any row.
    const value = mean(tasks.filter((task) => matrix.some((row) => task - 1 in row)).map(term));
    return Number.isNaN(value) ? undefined : value;
  };
  const peak = (task: number): number => Math.max(...span(task, last - 1).map((after) => p(after, task)));
  return {
    average: over(span(1, last), (task) => p(last, task)),
    current: over([last], (task) => p(last, task)),
    past: over(span(1, last - 1), (task) => p(last, task)),
    backwardTransfer: over(span(1, last - 1), (task) => p(last, task) - p(task, task)),
    forwardTransfer: over(span(2, last), (task) => p(task - 1, task) - p(0, task)),
    forgetting: over(span(1, last - 1), (task) => peak(task) - p(last, task)),
  };
}
