// What an update gained and lost: each task's test score before it and after.
import type { Change } from '../core/prediction';
import { labOf } from '../experiment/labs';
import { matrixOf } from '../training/summary';
import { isFinished, type RunRecord } from './record';
import { estimateInWords, watchedMetrics } from './series';

export function changesBy(records: RunRecord[]): Change[] {
  return records.filter(isFinished).flatMap((record) =>
    watchedMetrics([record]).flatMap((metric) => {
      const [before, after] = matrixOf(record.cells, metric).slice(-2);
      return (record.outline?.taskNames ?? []).flatMap((task, on, { length }) =>
        on in after
          ? { run: record.spec.id, metric, task, isNew: on === length - 1, before: before?.[on], after: after[on] }
          : [],
      );
    }),
  );
}

export const CHANGE_COLUMNS = ['run', 'score', 'task', 'before', 'after', 'change'];

export function changeCells(records: RunRecord[]): string[][] {
  return changesBy(records).map(({ run, metric, task, isNew, before, after }) => [
    run,
    labOf(records[0].spec).metrics[metric],
    isNew ? `${task} (new)` : task,
    before?.toFixed(3) ?? '–',
    after.toFixed(3),
    estimateInWords(before === undefined ? undefined : { mean: after - before }, true),
  ]);
}
