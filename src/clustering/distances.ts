import binary from 'virtual:distance-kernels';
import { ensure, range, type Ids } from '../core/arrays';
import type { Points } from '../core/learner';

/** Past this many floats, rows of the table's distances are computed again and not kept. */
const CACHED_FLOATS = 100e6;
const PAGE_BYTES = 65_536;

/** The distinct points among some that repeat, numbered by first appearance. */
export interface DistinctPoints {
  count: number;
  /** For each original point, its distinct point. */
  distinctOf: Int32Array;
  /** For each distinct point, the original points that are copies of it. */
  copies: number[][];
  /** Squared distances from one distinct point to each of some others, or of all. The array is reused by the next call. */
  squaredFrom(point: number, among?: Ids): Float64Array;
  /** The `count` distinct points nearest to one, itself included, with the squared distances to all. */
  nearestTo(point: number, count: number): { nearest: number[]; squared: Float64Array };
}

type Kernels = Record<'fourRows' | 'addGathered' | 'nextBelow', (...addressesAndSizes: number[]) => number>;

let compiled: WebAssembly.Module | undefined;

/** The kernels, with a memory of their own that holds regions of these many 4-byte words. It is freed with them. */
function withRegions(words: number[]): { kernels: Kernels; buffer: ArrayBuffer; starts: number[] } {
  let end = 0;
  // A kernel may read one item past a region's end.
  const starts = words.map((size) => [end, (end += 16 * (1 + Math.ceil(size / 4)))][0]);
  const pages = Math.ceil(end / PAGE_BYTES);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  compiled ??= new WebAssembly.Module(Uint8Array.from(atob(binary), (byte) => byte.charCodeAt(0)));
  const kernels = new WebAssembly.Instance(compiled, { env: { memory } }).exports as Kernels;
  return { kernels, buffer: memory.buffer, starts };
}

/** `columns` hold each point's parts, as indices into `used`. `mostAsked` is the greatest length of `among`. */
function measurer(
  { table, width }: Points,
  used: number[],
  columns: Int32Array[],
  mostAsked: number,
): Pick<DistinctPoints, 'squaredFrom' | 'nearestTo'> {
  const [rows, count] = [4 * Math.ceil(used.length / 4), columns[0].length];
  const keptRows = Math.min(rows, 4 * Math.floor(CACHED_FLOATS / rows / 4));
  const regions = [rows * width, (keptRows + 4) * rows, 2 * mostAsked, mostAsked, count, ...columns.map(() => count)];
  const { kernels, buffer, starts } = withRegions(regions);
  const [panels, cache, sums, asked, everyPoint, ...columnStarts] = starts;
  const [floats, words] = [new Float32Array(buffer), new Int32Array(buffer)];
  used.forEach((row, place) => {
    for (let j = 0; j < width; j++)
      floats[panels / 4 + (place & ~3) * width + 4 * j + (place & 3)] = table[row * width + j];
  });
  words.set(range(count), everyPoint / 4);
  columns.forEach((column, part) => words.set(column, columnStarts[part] / 4));

  const isKept = new Uint8Array(rows);
  function distancesFrom(row: number): number {
    const first = row & ~3;
    const block = cache + 4 * rows * Math.min(first, keptRows);
    if (!isKept[first]) kernels.fourRows(panels, first, rows, width, block);
    isKept[first] = Number(first < keptRows);
    return block + 4 * rows * (row & 3);
  }

  function squaredFrom(point: number, among?: Ids): Float64Array {
    const squared = new Float64Array(buffer, sums, among?.length ?? count).fill(0);
    if (among) words.set(among, asked / 4);
    const others = among ? asked : everyPoint;
    for (const [part, column] of columns.entries())
      kernels.addGathered(sums, distancesFrom(column[point]), columnStarts[part], others, squared.length);
    return squared;
  }

  return {
    squaredFrom,
    nearestTo(point, wanted) {
      const squared = squaredFrom(point);
      const nearest = smallest(squared, wanted, (start, bar) => kernels.nextBelow(sums, start, count, bar));
      return { squared, nearest };
    },
  };
}

/** Numbers keys by first appearance. */
const numberIn = <Key>(numbers: Map<Key, number>, key: Key): number => ensure(numbers, key, () => numbers.size);

/** ‖[a : b] − [c : d]‖² = ‖a − c‖² + ‖b − d‖², so only the rows in use are ever compared. */
export function distinctPoints(points: Points): DistinctPoints {
  const { parts, rows } = points;
  const rowsOf = (point: number): Uint32Array => rows.subarray(point * parts, (point + 1) * parts);
  const distinct = new Map<string, number>();
  const distinctOf = new Int32Array(rows.length / parts).map((_, point) => numberIn(distinct, rowsOf(point).join()));
  const copies = Array.from(distinct, (): number[] => []);
  distinctOf.forEach((number, point) => copies[number].push(point));

  const used = new Map<number, number>();
  const columns = Array.from({ length: parts }, (_, part) =>
    Int32Array.from(copies, ([first]) => numberIn(used, rowsOf(first)[part])),
  );
  return {
    count: copies.length,
    distinctOf,
    copies,
    ...measurer(points, [...used.keys()], columns, distinctOf.length),
  };
}

/** The indices of the `count` smallest values, smallest first. Ties go to the lower index. `skip` may pass over values that are not below a bar. */
export function smallest(
  values: Float64Array,
  count: number,
  skip: (start: number, bar: number) => number = (start) => start,
): number[] {
  const best: number[] = [];
  let bar = Infinity;
  for (let i = 0; i < values.length; i = skip(i + 1, bar)) {
    if (values[i] >= bar) continue;
    let place = best.length;
    while (place > 0 && values[best[place - 1]] > values[i]) place--;
    best.splice(place, 0, i);
    if (best.length > count) best.pop();
    if (best.length === count) bar = values[best[count - 1]];
  }
  return best;
}
