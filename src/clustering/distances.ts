import type { Points } from '../core/learner';

/** Past this many floats, rows of the table's distances are computed again and not kept. */
const CACHED_FLOATS = 100e6;

/** The distinct points among some that repeat, numbered by first appearance. */
export interface DistinctPoints {
  count: number;
  /** For each original point, its distinct point. */
  distinctOf: Int32Array;
  /** For each distinct point, the original points that are copies of it. */
  copies: number[][];
  /** Squared distances from one distinct point to them all. The array is reused by the next call. */
  squaredFrom(point: number): Float64Array;
}

/** Squared distances from one of the rows `used` to them all. */
function rowDistances({ table, width }: Points, used: number[]): (row: number) => Float32Array {
  const cache: Float32Array[] = [];
  let cached = 0;
  const between = (a: number, b: number): number => {
    let total = 0;
    for (let j = 0; j < width; j++) total += (table[a + j] - table[b + j]) ** 2;
    return total;
  };
  return (row) => {
    if (cache[row]) return cache[row];
    const distances = new Float32Array(used.length);
    for (let other = 0; other < used.length; other++) {
      distances[other] = cache[other]?.[row] ?? between(used[row] * width, used[other] * width);
    }
    if ((cached += used.length) <= CACHED_FLOATS) cache[row] = distances;
    return distances;
  };
}

/** Numbers keys by first appearance. */
function numbering<Key>(): { keys: Key[]; of(key: Key): number } {
  const numbers = new Map<Key, number>();
  const keys: Key[] = [];
  return {
    keys,
    of(key) {
      if (!numbers.has(key)) numbers.set(key, keys.push(key) - 1);
      return numbers.get(key) as number;
    },
  };
}

/** ‖[a : b] − [c : d]‖² = ‖a − c‖² + ‖b − d‖², so only the rows in use are ever compared. */
export function distinctPoints(points: Points): DistinctPoints {
  const { parts, rows } = points;
  const rowsOf = (point: number): Uint32Array => rows.subarray(point * parts, (point + 1) * parts);
  const distinct = numbering<string>();
  const distinctOf = Int32Array.from({ length: rows.length / parts }, (_, point) => distinct.of(rowsOf(point).join()));
  const copies = distinct.keys.map((): number[] => []);
  distinctOf.forEach((number, point) => copies[number].push(point));

  const used = numbering<number>();
  const columns = Array.from({ length: parts }, (_, part) =>
    Int32Array.from(copies, ([first]) => used.of(rowsOf(first)[part])),
  );
  const fromRow = rowDistances(points, used.keys);
  const squared = new Float64Array(copies.length);
  return {
    count: copies.length,
    distinctOf,
    copies,
    squaredFrom(point) {
      squared.fill(0);
      for (const column of columns) {
        const distances = fromRow(column[point]);
        for (let other = 0; other < squared.length; other++) squared[other] += distances[column[other]];
      }
      return squared;
    },
  };
}

/** The indices of the `count` smallest values, smallest first. Ties go to the lower index. */
export function smallest(values: Float64Array, count: number): number[] {
  const best: number[] = [];
  let bar = Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] >= bar) continue;
    best.splice(best.findLastIndex((other) => values[other] <= values[i]) + 1, 0, i);
    if (best.length > count) best.pop();
    if (best.length === count) bar = values[best[count - 1]];
  }
  return best;
}
