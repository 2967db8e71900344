import type { RunRecord } from '../../../results/record';
import type { Series } from '../../../results/series';

const rewoundCurves = new WeakMap<RunRecord['curve'], Map<number, RunRecord['curve']>>();

export const rewindSeries = (series: Series, task?: number): Series => series.map((record) => rewind(record, task));

/** A run as it stood after a task. Its curve stays the same array, so that the plot is not redrawn. */
export function rewind(record: RunRecord, task: number | undefined): RunRecord {
  if (task === undefined) return record;
  const curves = rewoundCurves.get(record.curve) ?? new Map<number, RunRecord['curve']>();
  rewoundCurves.set(record.curve, curves);
  const curve = curves.get(task) ?? record.curve.filter(({ position, onTask }) => position <= task && onTask <= task);
  curves.set(task, curve);
  const cells = record.cells.filter(({ afterTask }) => afterTask <= task);
  const tasksDone = Math.min(task, record.tasksDone);
  return { ...record, curve, cells, tasksDone, frames: undefined, snapshots: record.snapshots.slice(0, task) };
}
