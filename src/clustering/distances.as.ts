// The inner loops of distances.ts. The table lies in panels of four rows: [panel, column, row].
import { at } from '../compute/kernels/vector.as';

function addSquare(sum: v128, a: v128, b: v128): v128 {
  const difference = f32x4.sub(a, b);
  return f32x4.add(sum, f32x4.mul(difference, difference));
}

/** Squared distances from four rows, beginning at a multiple of four, to all `rows`: [4, rows]. */
export function fourRows(table: usize, first: i32, rows: i32, width: i32, distances: usize): void {
  const own = at(table, first * width);
  for (let other = 0; other < rows; other += 4) {
    let a = own;
    let b = at(table, other * width);
    let sum0 = f32x4.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    for (let j = 0; j < width; j++, a += 16, b += 16) {
      const others = v128.load(b);
      sum0 = addSquare(sum0, v128.load32_splat(a), others);
      sum1 = addSquare(sum1, v128.load32_splat(a, 4), others);
      sum2 = addSquare(sum2, v128.load32_splat(a, 8), others);
      sum3 = addSquare(sum3, v128.load32_splat(a, 12), others);
    }
    v128.store(at(distances, other), sum0);
    v128.store(at(distances, rows + other), sum1);
    v128.store(at(distances, 2 * rows + other), sum2);
    v128.store(at(distances, 3 * rows + other), sum3);
  }
}

/** sums[i] += values[column[among[i]]], in double precision, two at a time. */
export function addGathered(sums: usize, values: usize, column: usize, among: usize, count: i32): void {
  for (const end = at(among, count); among < end; among += 8, sums += 16) {
    const first = v128.load32_zero(at(values, load<i32>(at(column, load<i32>(among)))));
    const both = v128.load32_lane(at(values, load<i32>(at(column, load<i32>(among, 4)))), first, 1);
    v128.store(sums, f64x2.add(v128.load(sums), f64x2.promote_low_f32x4(both)));
  }
}

/** The first place from `start` on whose value is below `bar`, or `count`. */
export function nextBelow(values: usize, start: i32, count: i32, bar: f64): i32 {
  const bars = f64x2.splat(bar);
  for (; start + 4 <= count; start += 4) {
    const four = values + ((start as usize) << 3);
    if (v128.any_true(v128.or(f64x2.lt(v128.load(four), bars), f64x2.lt(v128.load(four, 16), bars)))) break;
  }
  while (start < count && load<f64>(values + ((start as usize) << 3)) >= bar) start++;
  return start;
}
