// Four floats at a time. A load may run past the end of a row, which is harmless; a store never does.

export function at(base: usize, index: i32): usize {
  return base + ((index as usize) << 2);
}

/** Where a part of `count` items begins, and the one before it ends. Parts begin at multiples of 8. */
export function edge(count: i32, part: i32, parts: i32): i32 {
  return min(count, i32((i64((count + 7) >> 3) * part) / parts) << 3);
}

export function get(base: usize, index: i32): v128 {
  return v128.load(at(base, index));
}

/** Stores the lanes that fall before `end`. */
export function put(base: usize, index: i32, end: i32, value: v128): void {
  const address = at(base, index);
  const lanes = end - index;
  if (lanes >= 4) {
    v128.store(address, value);
  } else if (lanes > 0) {
    v128.store32_lane(address, value, 0);
    if (lanes > 1) v128.store32_lane(address, value, 1, 4);
    if (lanes > 2) v128.store32_lane(address, value, 2, 8);
  }
}

/** Replaces the lanes at or after `end` by `filler`. */
export function clip(value: v128, index: i32, end: i32, filler: f32): v128 {
  if (end - index >= 4) return value;
  return v128.bitselect(value, f32x4.splat(filler), i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(end - index)));
}

export function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return f32x4.relaxed_madd(a, b, c);
  return f32x4.add(f32x4.mul(a, b), c);
}

export function total(v: v128): f32 {
  return f32x4.extract_lane(v, 0) + f32x4.extract_lane(v, 1) + (f32x4.extract_lane(v, 2) + f32x4.extract_lane(v, 3));
}

export function dot(a: usize, b: usize, length: i32): f32 {
  let sum = f32x4.splat(0);
  for (let j = 0; j < length; j += 4)
    sum = multiplyAdd(clip(get(a, j), j, length, 0), clip(get(b, j), j, length, 0), sum);
  return total(sum);
}

/** 2ⁿ·eʳ with a Taylor series for the small remainder r. The clamp keeps results clear of slow denormals. */
export function exp(value: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(value, f32x4.splat(-60)), f32x4.splat(60));
  // Adding 1.5·2²³ rounds to a whole number and leaves it, with the exponent's bias, in the low bits.
  const rounder = f32x4.splat(12582912 + 127);
  const shifted = multiplyAdd(x, f32x4.splat(1.442695), rounder);
  const r = multiplyAdd(f32x4.sub(shifted, rounder), f32x4.splat(-0.6931472), x);
  let series = multiplyAdd(r, f32x4.splat(1.0 / 720), f32x4.splat(1.0 / 120));
  series = multiplyAdd(series, r, f32x4.splat(1.0 / 24));
  series = multiplyAdd(series, r, f32x4.splat(1.0 / 6));
  series = multiplyAdd(series, r, f32x4.splat(0.5));
  series = multiplyAdd(series, r, f32x4.splat(1));
  series = multiplyAdd(series, r, f32x4.splat(1));
  return f32x4.mul(series, i32x4.shl(shifted, 23));
}

export function sigmoid(x: v128): v128 {
  const one = f32x4.splat(1);
  return f32x4.div(one, f32x4.add(one, exp(f32x4.neg(x))));
}

export function tanh(x: v128): v128 {
  return multiplyAdd(sigmoid(f32x4.add(x, x)), f32x4.splat(2), f32x4.splat(-1));
}

/** For x ≥ 1, by the series of 2·artanh. The standard library's version needs a table. */
export function log(x: f32): f32 {
  if (!isFinite(x)) return x;
  const bits = reinterpret<i32>(x);
  const mantissa = reinterpret<f32>((bits & 0x7fffff) | 0x3f800000) as f64;
  const ratio = (mantissa - 1) / (mantissa + 1);
  let series: f64 = 0;
  for (let odd = 15; odd > 0; odd -= 2) series = series * ratio * ratio + 1.0 / odd;
  return (((bits >> 23) - 127) * Math.LN2 + 2 * ratio * series) as f32;
}

function fold(hash: v128, shift: i32): v128 {
  return v128.xor(hash, i32x4.shr_u(hash, shift));
}

/** `mix` of core/random.ts, for four numbers in a row. */
export function hashed(first: i32): v128 {
  let hash = i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, 3));
  hash = i32x4.mul(fold(hash, 16), i32x4.splat(0x7feb352d));
  hash = i32x4.mul(fold(hash, 15), i32x4.splat(0x846ca68b));
  return fold(hash, 16);
}
