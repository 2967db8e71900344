import { at, edge, get, put } from '../vector.as';
import { addRoundedTile, addTile } from './multiply.as';
import { OFFSET, packStrip, roundedVectors, roundStrip } from './pack.as';

// A block of b, DEPTH × WIDTH, stays in the second-level cache while four rows of a at a time pass over it.
const DEPTH = 320;
const WIDTH = 256;

/** c [m, n] += a [m, k] · b [k, n]. The steps are in floats, from one row, column or depth to the next. */
export function addProduct(
  a: usize,
  aRowStep: i32,
  aDepthStep: i32,
  b: usize,
  bColumnStep: i32,
  bDepthStep: i32,
  c: usize,
  cStep: i32,
  m: i32,
  n: i32,
  k: i32,
  mayRound: bool,
  scratch: usize,
): void {
  const rounds = ASC_FEATURE_RELAXED_SIMD && mayRound;
  const strip = (scratch + 63) & ~63;
  const packedA = at(strip, 4 * (DEPTH + 4));
  const packedB = at(packedA, 4 * DEPTH);
  const most = rounds ? 4 * WIDTH : WIDTH;
  for (let left = 0; left < n; left += most) {
    const width = min(most, n - left);
    for (let start = 0; start < k; start += DEPTH) {
      const depth = min(DEPTH, k - start);
      const vectors = rounds ? roundedVectors(depth) : depth;
      // Lanes past the edge of b are never stored, but they are filled with numbers that are quick to multiply.
      for (let j = 0; j < ((width + 7) & ~7); j += 4) {
        const column = min(j, width - 1);
        const source = at(b, start * bDepthStep + (left + column) * bColumnStep);
        const target = at(packedB, (j & ~7) * vectors + (j & 4));
        packStrip(source, bColumnStep, bDepthStep, width - column, depth, rounds ? strip : target, rounds ? 16 : 32);
        if (rounds) roundStrip(strip, depth, 0, target, 32);
      }
      for (let top = 0; top < m; top += 4) {
        const rows = min(4, m - top);
        packStrip(at(a, top * aRowStep + start * aDepthStep), aRowStep, aDepthStep, rows, depth, strip, 16);
        if (rounds) roundStrip(strip, depth, OFFSET, packedA, 16);
        for (let j = 0; j < width; j += 8) {
          const tile = at(c, top * cStep + left + j);
          if (rounds) addRoundedTile(packedA, at(packedB, j * vectors), vectors, tile, cStep, rows, width - j);
          else addTile(strip, at(packedB, j * vectors), depth, tile, cStep, rows, width - j);
        }
      }
    }
  }
}

/** A part is a band of c, across its longer side. */
export function product(
  a: usize,
  b: usize,
  bias: usize,
  c: usize,
  m: i32,
  n: i32,
  k: i32,
  transposeA: bool,
  transposeB: bool,
  hasBias: bool,
  mayRound: bool,
  scratch: usize,
  part: i32,
  parts: i32,
): void {
  const top = m < n ? 0 : edge(m, part, parts);
  const left = m < n ? edge(n, part, parts) : 0;
  const rows = m < n ? m : edge(m, part + 1, parts) - top;
  const columns = m < n ? edge(n, part + 1, parts) - left : n;
  c = at(c, top * n + left);
  for (let row = 0; row < rows; row++) {
    if (hasBias) memory.copy(at(c, row * n), at(bias, left), at(0, columns));
    else memory.fill(at(c, row * n), 0, at(0, columns));
  }
  const aRowStep = transposeA ? 1 : k;
  const bColumnStep = transposeB ? k : 1;
  a = at(a, top * aRowStep);
  b = at(b, left * bColumnStep);
  const aDepthStep = transposeA ? m : 1;
  const bDepthStep = transposeB ? 1 : n;
  addProduct(a, aRowStep, aDepthStep, b, bColumnStep, bDepthStep, c, n, rows, columns, k, mayRound, scratch);
}

export function columnSums(x: usize, sums: usize, rows: i32, columns: i32, scale: f32): void {
  memory.fill(sums, 0, at(0, columns));
  let row = 0;
  for (; row + 4 <= rows; row += 4, x = at(x, 4 * columns)) {
    for (let j = 0; j < columns; j += 4) {
      const half = f32x4.add(f32x4.add(get(sums, j), get(x, j)), get(x, columns + j));
      put(sums, j, columns, f32x4.add(f32x4.add(half, get(x, 2 * columns + j)), get(x, 3 * columns + j)));
    }
  }
  for (; row < rows; row++, x = at(x, columns)) {
    for (let j = 0; j < columns; j += 4) put(sums, j, columns, f32x4.add(get(sums, j), get(x, j)));
  }
  for (let j = 0; j < columns; j += 4) put(sums, j, columns, f32x4.mul(get(sums, j), f32x4.splat(scale)));
}
