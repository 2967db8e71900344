// A product reads its matrices in strips: four rows of a, or four columns of b, interleaved.
import { at, get, multiplyAdd } from '../vector.as';

/** Copies up to four lines of a matrix, a vector every `step` bytes. A missing line repeats the last. */
export function packStrip(
  source: usize,
  lineStep: i32,
  depthStep: i32,
  lines: i32,
  depth: i32,
  packed: usize,
  step: usize,
): void {
  let d = 0;
  if (lines >= 4 && lineStep == 1) {
    for (; d < depth; d++, packed += step) v128.store(packed, get(source, d * depthStep));
  } else if (lines >= 4 && depthStep == 1) {
    for (; d + 4 <= depth; d += 4, packed += 4 * step) {
      const line0 = get(source, d);
      const line1 = get(source, d + lineStep);
      const line2 = get(source, d + 2 * lineStep);
      const line3 = get(source, d + 3 * lineStep);
      const low01 = v128.shuffle<f32>(line0, line1, 0, 4, 1, 5);
      const low23 = v128.shuffle<f32>(line2, line3, 0, 4, 1, 5);
      const high01 = v128.shuffle<f32>(line0, line1, 2, 6, 3, 7);
      const high23 = v128.shuffle<f32>(line2, line3, 2, 6, 3, 7);
      v128.store(packed, v128.shuffle<f64>(low01, low23, 0, 2));
      v128.store(packed + step, v128.shuffle<f64>(low01, low23, 1, 3));
      v128.store(packed + 2 * step, v128.shuffle<f64>(high01, high23, 0, 2));
      v128.store(packed + 3 * step, v128.shuffle<f64>(high01, high23, 1, 3));
    }
  }
  for (; d < depth; d++, packed += step)
    for (let i = 0; i < 4; i++)
      store<f32>(at(packed, i), load<f32>(at(source, min(i, lines - 1) * lineStep + d * depthStep)));
}

/** Two lines of this Euclidean length have a dot product that fits in 16 bits. */
const LENGTH: f32 = 181;
/** The instruction takes one side's entries from 0 to 127, so this is added to them. */
export const OFFSET = 64;

/** For each line, what one unit stands for once it is rounded. It is not finite if the line is not, so divergence shows. */
function unitsOf(strip: usize, depth: i32, largest: f32): v128 {
  let even = f32x4.splat(1e-30);
  let odd = even;
  let peaks = even;
  for (const end = at(strip, 4 * depth); strip < end; strip += 32) {
    const first = v128.load(strip);
    const second = v128.load(strip, 16);
    even = multiplyAdd(first, first, even);
    odd = multiplyAdd(second, second, odd);
    peaks = f32x4.pmax(peaks, f32x4.pmax(f32x4.abs(first), f32x4.abs(second)));
  }
  // Rounding lengthens a line by at most half a unit in each entry.
  const length = LENGTH - sqrt<f32>(f32(depth)) / 2;
  const byLength = f32x4.div(f32x4.sqrt(f32x4.add(even, odd)), f32x4.splat(length));
  return f32x4.pmax(byLength, f32x4.div(peaks, f32x4.splat(largest)));
}

/** The vectors that `roundStrip` writes. */
export function roundedVectors(depth: i32): i32 {
  return 2 + ((depth + 3) >> 2);
}

/**
 * Rounds a strip to 8 bits, with `offset` added. It writes a vector every `step` bytes: the lines' units, what cancels the
 * other side's offset, and then four depths in each lane.
 */
export function roundStrip(strip: usize, depth: i32, offset: i32, packed: usize, step: usize): void {
  const end = at(strip, 4 * depth);
  for (let i = 0; i < 3; i++) v128.store(at(end, 4 * i), f32x4.splat(0));
  const units = unitsOf(strip, depth, 127 - f32(offset));
  const factors = f32x4.div(f32x4.splat(1), units);
  // Adding 1.5·2²³ rounds to a whole number and leaves it in the low bits.
  const rounder = f32x4.splat(12582912 + f32(offset));
  let sums = i32x4.splat(0);
  for (let target = packed + 2 * step; strip < end; strip += 64, target += step) {
    const first = multiplyAdd(v128.load(strip), factors, rounder);
    const second = multiplyAdd(v128.load(strip, 16), factors, rounder);
    const third = multiplyAdd(v128.load(strip, 32), factors, rounder);
    const fourth = multiplyAdd(v128.load(strip, 48), factors, rounder);
    const byte = i32x4.splat(255);
    const low = v128.or(v128.and(first, byte), i32x4.shl(v128.and(second, byte), 8));
    const high = v128.or(i32x4.shl(v128.and(third, byte), 16), i32x4.shl(fourth, 24));
    const bytes = v128.or(low, high);
    v128.store(target, bytes);
    sums = i16x8.add(sums, i16x8.extadd_pairwise_i8x16_s(bytes));
  }
  v128.store(packed, units);
  v128.store(packed + step, i16x8.mul(sums, i16x8.splat(-OFFSET as i16)));
}
