// `addTile` and `addRoundedTile` add 4 × 8 sums to c, from one strip of a and two of b. The sums stay in registers.
import { at, get, multiplyAdd, put } from '../vector.as';

function addToRow(row: usize, columns: i32, low: v128, high: v128): void {
  put(row, 0, columns, f32x4.add(get(row, 0), low));
  if (columns > 4) put(row, 4, columns, f32x4.add(get(row, 4), high));
}

export function addTile(a: usize, b: usize, depth: i32, c: usize, cStep: i32, rows: i32, columns: i32): void {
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

/** Sixteen products of bytes, added in pairs. The sums may wrap round, since their final values fit. */
function addDots(signed: v128, offset: v128, sums: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return i16x8.add(sums, i16x8.relaxed_dot_i8x16_i7x16_s(signed, offset));
  return unreachable();
}

function scaled(sums: v128, unit: v128, units: v128): v128 {
  return f32x4.mul(f32x4.convert_i32x4_s(i32x4.extadd_pairwise_i16x8_s(sums)), f32x4.mul(unit, units));
}

function addScaled(row: usize, columns: i32, low: v128, high: v128, unit: usize, units: usize): void {
  const own = v128.load32_splat(unit);
  addToRow(row, columns, scaled(low, own, v128.load(units)), scaled(high, own, v128.load(units, 16)));
}

/** From rounded strips. It needs relaxed SIMD. */
export function addRoundedTile(a: usize, b: usize, vectors: i32, c: usize, cStep: i32, rows: i32, columns: i32): void {
  let low0 = v128.load(b, 32);
  let low1 = low0;
  let low2 = low0;
  let low3 = low0;
  let high0 = v128.load(b, 48);
  let high1 = high0;
  let high2 = high0;
  let high3 = high0;
  let nextA = a + 32;
  let nextB = b + 64;
  const end = at(a, 4 * vectors);
  do {
    const low = v128.load(nextB);
    const high = v128.load(nextB, 16);
    let bytes = v128.load32_splat(nextA);
    low0 = addDots(low, bytes, low0);
    high0 = addDots(high, bytes, high0);
    bytes = v128.load32_splat(nextA, 4);
    low1 = addDots(low, bytes, low1);
    high1 = addDots(high, bytes, high1);
    bytes = v128.load32_splat(nextA, 8);
    low2 = addDots(low, bytes, low2);
    high2 = addDots(high, bytes, high2);
    bytes = v128.load32_splat(nextA, 12);
    low3 = addDots(low, bytes, low3);
    high3 = addDots(high, bytes, high3);
    nextA += 16;
    nextB += 32;
  } while (nextA != end);
  addScaled(c, columns, low0, high0, a, b);
  if (rows > 1) addScaled(at(c, cStep), columns, low1, high1, at(a, 1), b);
  if (rows > 2) addScaled(at(c, 2 * cStep), columns, low2, high2, at(a, 2), b);
  if (rows > 3) addScaled(at(c, 3 * cStep), columns, low3, high3, at(a, 3), b);
}
