import { at, get, multiplyAdd, put } from '../vector.as';

// A panel of b, DEPTH × WIDTH, stays in the first-level cache while the nonzero entries of ROWS rows of a pass over it.
const DEPTH = 264;
/** Seven sums, their seven loads and one factor fill the 15 vector registers that V8 has on x64. */
const WIDTH = 28;
const ROWS = 264;

/** Lists each row's nonzero entries: the address of the panel's row that it multiplies, and its value. */
function listEntries(
  a: usize,
  rowStep: i32,
  depthStep: i32,
  rows: i32,
  depth: i32,
  panel: usize,
  ends: usize,
  next: usize,
): void {
  const stride = (depthStep as usize) << 2;
  for (let row = 0; row < rows; row++) {
    let source = at(a, row * rowStep);
    for (let offset = 0; offset < depth * WIDTH * 4; offset += WIDTH * 4, source += stride) {
      // A zero is written too, and then written over, since a branch here could not be predicted.
      const bits = load<u32>(source);
      store<u32>(next, panel + offset);
      store<u32>(next, bits, 4);
      next += usize(bits << 1 != 0) << 3;
    }
    store<usize>(at(ends, row), next);
  }
}

/** Lanes past the edge of b are never stored, but they are filled with numbers that are quick to multiply. */
function packPanel(b: usize, depthStep: i32, columnStep: i32, depth: i32, columns: i32, panel: usize): void {
  if (columns < WIDTH) memory.fill(panel, 0, at(0, depth * WIDTH));
  if (columnStep == 1 && columns == WIDTH) {
    for (let d = 0; d < depth; d++, panel = at(panel, WIDTH), b = at(b, depthStep)) {
      v128.store(panel, v128.load(b));
      v128.store(panel, v128.load(b, 16), 16);
      v128.store(panel, v128.load(b, 32), 32);
      v128.store(panel, v128.load(b, 48), 48);
      v128.store(panel, v128.load(b, 64), 64);
      v128.store(panel, v128.load(b, 80), 80);
      v128.store(panel, v128.load(b, 96), 96);
    }
  } else if (columnStep == 1) {
    for (let d = 0; d < depth; d++, panel = at(panel, WIDTH), b = at(b, depthStep))
      for (let j = 0; j < columns; j += 4) put(panel, j, columns, get(b, j));
  } else {
    for (let j = 0; j < columns; j++, panel += 4, b = at(b, columnStep))
      for (let d = 0; d < depth; d++) store<u32>(at(panel, d * WIDTH), load<u32>(at(b, d)));
  }
}

/** Adds one row's entries times the panel to WIDTH floats of c. The sums stay in registers throughout. */
function addRow(entry: usize, end: usize, c: usize): void {
  let sum0 = v128.load(c);
  let sum1 = v128.load(c, 16);
  let sum2 = v128.load(c, 32);
  let sum3 = v128.load(c, 48);
  let sum4 = v128.load(c, 64);
  let sum5 = v128.load(c, 80);
  let sum6 = v128.load(c, 96);
  do {
    const row = load<usize>(entry);
    const value = v128.load32_splat(entry, 4);
    sum0 = multiplyAdd(value, v128.load(row), sum0);
    sum1 = multiplyAdd(value, v128.load(row, 16), sum1);
    sum2 = multiplyAdd(value, v128.load(row, 32), sum2);
    sum3 = multiplyAdd(value, v128.load(row, 48), sum3);
    sum4 = multiplyAdd(value, v128.load(row, 64), sum4);
    sum5 = multiplyAdd(value, v128.load(row, 80), sum5);
    sum6 = multiplyAdd(value, v128.load(row, 96), sum6);
    entry += 8;
  } while (entry != end);
  v128.store(c, sum0);
  v128.store(c, sum1, 16);
  v128.store(c, sum2, 32);
  v128.store(c, sum3, 48);
  v128.store(c, sum4, 64);
  v128.store(c, sum5, 80);
  v128.store(c, sum6, 96);
}

/** The same at the edge of c, where it has fewer columns. */
function addShortRow(entry: usize, end: usize, c: usize, columns: i32): void {
  for (let j = 0; j < columns; j += 8) {
    let low = f32x4.splat(0);
    let high = low;
    for (let next = entry; next != end; next += 8) {
      const row = at(load<usize>(next), j);
      const value = v128.load32_splat(next, 4);
      low = multiplyAdd(value, v128.load(row), low);
      high = multiplyAdd(value, v128.load(row, 16), high);
    }
    put(c, j, columns, f32x4.add(get(c, j), low));
    put(c, j + 4, columns, f32x4.add(get(c, j + 4), high));
  }
}

export function sparseProduct(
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
  _mayRound: bool,
  scratch: usize,
): void {
  if (hasBias) for (let row = 0; row < m; row++) memory.copy(at(c, row * n), bias, at(0, n));
  else memory.fill(c, 0, at(0, m * n));
  const aRowStep = transposeA ? 1 : k;
  const aDepthStep = transposeA ? m : 1;
  const bDepthStep = transposeB ? 1 : n;
  const bColumnStep = transposeB ? k : 1;
  const panel = (scratch + 63) & ~63;
  const ends = at(panel, DEPTH * WIDTH);
  const entries = at(ends, ROWS);
  for (let top = 0; top < m; top += ROWS) {
    const rows = min(ROWS, m - top);
    for (let start = 0; start < k; start += DEPTH) {
      const depth = min(DEPTH, k - start);
      listEntries(at(a, top * aRowStep + start * aDepthStep), aRowStep, aDepthStep, rows, depth, panel, ends, entries);
      for (let left = 0; left < n; left += WIDTH) {
        const columns = min(WIDTH, n - left);
        packPanel(at(b, start * bDepthStep + left * bColumnStep), bDepthStep, bColumnStep, depth, columns, panel);
        for (let row = 0, entry = entries; row < rows; row++) {
          const end = load<usize>(at(ends, row));
          const target = at(c, (top + row) * n + left);
          if (columns < WIDTH) addShortRow(entry, end, target, columns);
          else if (entry != end) addRow(entry, end, target);
          entry = end;
        }
      }
    }
  }
}

function positiveAt(x: usize, signs: usize, i: i32): v128 {
  return v128.andnot(get(x, i), f32x4.le(get(signs, i), f32x4.splat(0)));
}

export function wherePositive(x: usize, signs: usize, y: usize, size: i32): void {
  let i = 0;
  for (; i + 4 <= size; i += 4) v128.store(at(y, i), positiveAt(x, signs, i));
  put(y, i, size, positiveAt(x, signs, i));
}

export function rectifiedSum(a: usize, b: usize, y: usize, size: i32): void {
  for (let i = 0; i < size; i += 4) put(y, i, size, f32x4.pmax(f32x4.add(get(a, i), get(b, i)), f32x4.splat(0)));
}
