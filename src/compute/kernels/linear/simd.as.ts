import { at, get, multiplyAdd, put } from '../vector.as';

// A block of b, DEPTH × WIDTH, stays in the second-level cache while four rows of a at a time pass over it.
const DEPTH = 320;
const WIDTH = 256;

/** Copies a block of b into panels eight columns wide. Lanes past its edge are never stored, so their values hardly matter. */
function packB(b: usize, depthStep: i32, columnStep: i32, depth: i32, width: i32, packed: usize): void {
  for (let left = 0; left < width; left += 8) {
    const columns = min(8, width - left);
    for (let d = 0; d < depth; d++, packed += 32) {
      const source = at(b, d * depthStep + left * columnStep);
      if (columns == 8 && columnStep == 1) {
        v128.store(packed, v128.load(source));
        v128.store(packed, v128.load(source, 16), 16);
      } else {
        for (let j = 0; j < 8; j++) store<f32>(at(packed, j), load<f32>(at(source, min(j, columns - 1) * columnStep)));
      }
    }
  }
}

/** Copies up to four rows of a, interleaved. A missing row repeats the last. */
function packA(a: usize, rowStep: i32, depthStep: i32, rows: i32, depth: i32, packed: usize): void {
  let d = 0;
  if (rows == 4 && rowStep == 1) {
    for (; d < depth; d++) v128.store(at(packed, 4 * d), get(a, d * depthStep));
  } else if (rows == 4 && depthStep == 1) {
    for (; d + 4 <= depth; d += 4) {
      const row0 = get(a, d);
      const row1 = get(a, d + rowStep);
      const row2 = get(a, d + 2 * rowStep);
      const row3 = get(a, d + 3 * rowStep);
      const low01 = v128.shuffle<f32>(row0, row1, 0, 4, 1, 5);
      const low23 = v128.shuffle<f32>(row2, row3, 0, 4, 1, 5);
      const high01 = v128.shuffle<f32>(row0, row1, 2, 6, 3, 7);
      const high23 = v128.shuffle<f32>(row2, row3, 2, 6, 3, 7);
      const target = at(packed, 4 * d);
      v128.store(target, v128.shuffle<f64>(low01, low23, 0, 2));
      v128.store(target, v128.shuffle<f64>(low01, low23, 1, 3), 16);
      v128.store(target, v128.shuffle<f64>(high01, high23, 0, 2), 32);
      v128.store(target, v128.shuffle<f64>(high01, high23, 1, 3), 48);
    }
  }
  for (; d < depth; d++) {
    for (let i = 0; i < 4; i++) {
      store<f32>(at(packed, 4 * d + i), load<f32>(at(a, min(i, rows - 1) * rowStep + d * depthStep)));
    }
  }
}

function addToRow(row: usize, columns: i32, low: v128, high: v128): void {
  put(row, 0, columns, f32x4.add(get(row, 0), low));
  if (columns > 4) put(row, 4, columns, f32x4.add(get(row, 4), high));
}

/** Adds a 4 × 8 tile to c. Its eight sums stay in registers throughout. */
function addTile(a: usize, b: usize, depth: i32, c: usize, cStep: i32, rows: i32, columns: i32): void {
  let low0 = f32x4.splat(0);
  let low1 = low0;
  let low2 = low0;
  let low3 = low0;
  let high0 = low0;
  let high1 = low0;
  let high2 = low0;
  let high3 = low0;
  const end = at(a, 4 * depth);
  do {
    const low = v128.load(b);
    const high = v128.load(b, 16);
    let value = v128.load32_splat(a);
    low0 = multiplyAdd(value, low, low0);
    high0 = multiplyAdd(value, high, high0);
    value = v128.load32_splat(a, 4);
    low1 = multiplyAdd(value, low, low1);
    high1 = multiplyAdd(value, high, high1);
    value = v128.load32_splat(a, 8);
    low2 = multiplyAdd(value, low, low2);
    high2 = multiplyAdd(value, high, high2);
    value = v128.load32_splat(a, 12);
    low3 = multiplyAdd(value, low, low3);
    high3 = multiplyAdd(value, high, high3);
    a += 16;
    b += 32;
  } while (a != end);
  addToRow(c, columns, low0, high0);
  if (rows > 1) addToRow(at(c, cStep), columns, low1, high1);
  if (rows > 2) addToRow(at(c, 2 * cStep), columns, low2, high2);
  if (rows > 3) addToRow(at(c, 3 * cStep), columns, low3, high3);
}

/** c [m, n] += a [m, k] · b [k, n], where the rows of c are `cStep` floats apart. */
export function addProduct(
  a: usize,
  b: usize,
  c: usize,
  cStep: i32,
  m: i32,
  n: i32,
  k: i32,
  transposeA: bool,
  transposeB: bool,
  scratch: usize,
): void {
  const aRowStep = transposeA ? 1 : k;
  const aDepthStep = transposeA ? m : 1;
  const bDepthStep = transposeB ? 1 : n;
  const bColumnStep = transposeB ? k : 1;
  const packedA = (scratch + 63) & ~63;
  const packedB = at(packedA, 4 * DEPTH);
  for (let left = 0; left < n; left += WIDTH) {
    const width = min(WIDTH, n - left);
    for (let start = 0; start < k; start += DEPTH) {
      const depth = min(DEPTH, k - start);
      packB(at(b, start * bDepthStep + left * bColumnStep), bDepthStep, bColumnStep, depth, width, packedB);
      for (let top = 0; top < m; top += 4) {
        const rows = min(4, m - top);
        packA(at(a, top * aRowStep + start * aDepthStep), aRowStep, aDepthStep, rows, depth, packedA);
        for (let j = 0; j < width; j += 8) {
          addTile(packedA, at(packedB, j * depth), depth, at(c, top * cStep + left + j), cStep, rows, width - j);
        }
      }
    }
  }
}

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
  scratch: usize,
): void {
  if (hasBias) for (let row = 0; row < m; row++) memory.copy(at(c, row * n), bias, at(0, n));
  else memory.fill(c, 0, at(0, m * n));
  addProduct(a, b, c, n, m, n, k, transposeA, transposeB, scratch);
}

export function columnSums(x: usize, sums: usize, rows: i32, columns: i32, scale: f32): void {
  memory.fill(sums, 0, at(0, columns));
  for (let row = 0; row < rows; row++, x = at(x, columns)) {
    for (let j = 0; j < columns; j += 4) put(sums, j, columns, f32x4.add(get(sums, j), get(x, j)));
  }
  for (let j = 0; j < columns; j += 4) put(sums, j, columns, f32x4.mul(get(sums, j), f32x4.splat(scale)));
}
