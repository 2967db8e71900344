import { startsOf } from '../core/arrays';
import type { Points } from '../core/learner';

export type Vector = Float32Array;

/** The rows share the matrix's memory. */
export function rowsOf(values: Float32Array, width: number): Vector[] {
  return Array.from({ length: values.length / width }, (_, row) => values.subarray(row * width, (row + 1) * width));
}

export function flatten(rows: Vector[]): Float32Array {
  const starts = startsOf(rows.map(({ length }) => length));
  const values = new Float32Array(starts[rows.length]);
  rows.forEach((row, i) => values.set(row, starts[i]));
  return values;
}

export function vectorsOf({ table, width, parts, rows }: Points): Vector[] {
  const pieces = rowsOf(table, width);
  return rowsOf(flatten(Array.from(rows, (row) => pieces[row])), parts * width);
}

export function dot(a: Vector, b: Vector): number {
  let total = 0;
  for (let j = 0; j < a.length; j++) total += a[j] * b[j];
  return total;
}

/** Clustering spends its time here. Two running sums let the processor work on both at once. */
export function squaredDistance(a: Vector, b: Vector): number {
  const last = a.length - 1;
  let even = 0;
  let odd = last % 2 === 0 ? (a[last] - b[last]) ** 2 : 0;
  for (let j = 0; j < last; j += 2) {
    const one = a[j] - b[j];
    const other = a[j + 1] - b[j + 1];
    even += one * one;
    odd += other * other;
  }
  return even + odd;
}

/** target += factor · source */
export function addScaled(target: Vector, source: Vector, factor: number): void {
  for (let j = 0; j < target.length; j++) target[j] += factor * source[j];
}

/** Scales a vector to length 1, in place. A vector of zeros stays one. */
export function toUnit(vector: Vector): Vector {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let j = 0; j < vector.length; j++) vector[j] /= length;
  return vector;
}

export function centroid(points: Vector[]): Vector {
  const total = new Float64Array(points[0].length);
  for (const point of points) for (let j = 0; j < total.length; j++) total[j] += point[j];
  return new Float32Array(total.map((value) => value / points.length));
}

/** The index whose score is highest, or −1 if there is none above −∞. Ties go to the lower index. */
export function bestOf(count: number, score: (index: number) => number): number {
  let [best, highest] = [-1, -Infinity];
  for (let index = 0; index < count; index++) {
    const value = score(index);
    if (value > highest) [best, highest] = [index, value];
  }
  return best;
}
