// What labs make their exports of splits and embeddings from.
import type { Ids } from '../core/arrays';
import { PARTS, type Task } from '../core/learner';
import type { CsvRow, CsvTable } from '../io/to-csv';

/** A row for each example of each task, the tasks counted from 1. */
export function exampleRows<Own extends Task>(
  tasks: Own[],
  rowOf: (id: number, task: Own) => CsvRow,
  order = (ids: Ids): Ids => ids,
): CsvRow[] {
  return tasks.flatMap((task, index) =>
    PARTS.flatMap((part) => Array.from(order(task[part]), (id) => [id, index + 1, part, ...rowOf(id, task)])),
  );
}

/** Adds a vector to each row. Nine digits give a float32 back exactly. */
export function withVectors({ fields, rows }: CsvTable, vectorOf: (row: number) => Float32Array): CsvTable {
  return {
    fields: [...fields, ...Array.from(vectorOf(0), (_, i) => `x${i + 1}`)],
    rows: rows.map((row, i) => [...row, ...Array.from(vectorOf(i), (value) => Number(value.toPrecision(9)))]),
  };
}
