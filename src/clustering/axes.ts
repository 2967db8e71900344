import { range } from '../core/arrays';
import type { Random } from '../core/random';
import type { Work } from '../core/work';
import { addScaled, centroid, dot, rowsOf, toUnit, type Vector } from './vectors';

/** A row's values that are not zero, and their columns. */
export interface SparseRow {
  columns: ArrayLike<number>;
  values: ArrayLike<number>;
}

/** An axis that shrinks below this share of its length is rounding error: the rows span no more directions. */
const NOTHING_LEFT = 1e-4;

const PLANE_ROUNDS = 30;

function transposed(matrix: Vector[]): Vector[] {
  const columns = rowsOf(new Float32Array(matrix.length * matrix[0].length), matrix.length);
  matrix.forEach((row, i) => {
    for (let j = 0; j < row.length; j++) columns[j][i] = row[j];
  });
  return columns;
}

/** Gram–Schmidt, on the columns. */
function orthonormal(matrix: Vector[]): Vector[] {
  const axes = transposed(matrix);
  axes.forEach((axis, i) => {
    toUnit(axis);
    for (let earlier = 0; earlier < i; earlier++) addScaled(axis, axes[earlier], -dot(axis, axes[earlier]));
    if (dot(axis, axis) < NOTHING_LEFT ** 2) axis.fill(0);
    toUnit(axis);
  });
  return transposed(axes);
}

export function alongAxes({ columns, values }: SparseRow, axes: Vector[]): Vector {
  const place = new Float32Array(axes[0].length);
  for (let i = 0; i < columns.length; i++) addScaled(place, axes[columns[i]], values[i]);
  return place;
}

/** The leading right singular vectors of some rows, as the columns of [width, count], by orthogonal iteration. */
export async function* leadingAxes(
  rows: SparseRow[],
  { width, count, rounds }: { width: number; count: number; rounds: number },
  random: Random,
): Work<Vector[]> {
  const start = new Float32Array(width * count).map(() => random.float() - 0.5);
  let axes = rowsOf(start, count);
  for (let round = 0; round < rounds; round++) {
    const next = rowsOf(new Float32Array(width * count), count);
    for (const row of rows) {
      const place = alongAxes(row, axes);
      for (let i = 0; i < row.columns.length; i++) addScaled(next[row.columns[i]], place, row.values[i]);
    }
    axes = orthonormal(next);
    yield;
  }
  return axes;
}

/** Returns the function that places any vector on the two principal axes of these. */
export async function* principalPlane(vectors: Vector[], random: Random): Work<(vector: Vector) => [number, number]> {
  const middle = centroid(vectors);
  const columns = range(middle.length);
  const centred = (vector: Vector): SparseRow => ({ columns, values: vector.map((value, j) => value - middle[j]) });
  const axes = yield* leadingAxes(
    vectors.map(centred),
    { width: middle.length, count: 2, rounds: PLANE_ROUNDS },
    random,
  );
  return (vector) => [...alongAxes(centred(vector), axes)] as [number, number];
}
