import { at, dot, exp, get, multiplyAdd, put } from '../vector.as';

// Each of these works on one row. `link` is the address of its four numbers.

function partnersOf(link: usize): i32 {
  return load<i32>(link, 4);
}

function partner(link: usize, n: i32): i32 {
  return load<i32>(link) + n;
}

function pair(link: usize, n: i32): i32 {
  return load<i32>(link, 8) + n * load<i32>(link, 12);
}

function dotsWithPartners(
  row: usize,
  others: usize,
  link: usize,
  dots: usize,
  heads: i32,
  width: i32,
  scale: f32,
): void {
  for (let n = 0; n < partnersOf(link); n++) {
    const other = at(others, partner(link, n) * heads * width);
    const place = at(dots, pair(link, n) * heads);
    for (let head = 0; head < heads; head++) {
      store<f32>(at(place, head), scale * dot(at(row, head * width), at(other, head * width), width));
    }
  }
}

/** The partners' rows, weighted head by head. `kept` multiplies the weights, unless it is 0. */
function sumOfPartners(
  weights: usize,
  kept: usize,
  others: usize,
  link: usize,
  sums: usize,
  heads: i32,
  width: i32,
): void {
  memory.fill(sums, 0, at(0, heads * width));
  for (let n = 0; n < partnersOf(link); n++) {
    const other = at(others, partner(link, n) * heads * width);
    for (let head = 0; head < heads; head++) {
      const place = pair(link, n) * heads + head;
      const weight = f32x4.splat(load<f32>(at(weights, place)) * (kept ? load<f32>(at(kept, place)) : 1));
      const end = (head + 1) * width;
      for (let j = head * width; j < end; j += 4) put(sums, j, end, multiplyAdd(weight, get(other, j), get(sums, j)));
    }
  }
}

// A query's pairs are consecutive, and four heads go at a time.

function softmaxInPlace(x: usize, link: usize, heads: i32): void {
  const first = pair(link, 0) * heads;
  const end = first + partnersOf(link) * heads;
  for (let head = 0; head < heads; head += 4) {
    let peak = get(x, first + head);
    for (let i = first; i < end; i += heads) peak = f32x4.pmax(peak, get(x, i + head));
    let sum = f32x4.splat(0);
    for (let i = first; i < end; i += heads) {
      const power = exp(f32x4.sub(get(x, i + head), peak));
      put(at(x, i), head, heads, power);
      sum = f32x4.add(sum, power);
    }
    for (let i = first; i < end; i += heads) put(at(x, i), head, heads, f32x4.div(get(x, i + head), sum));
  }
}

/** Turns the gradient of the shares that were kept into that of the dot products. */
function softmaxGradientInPlace(dy: usize, shares: usize, kept: usize, link: usize, heads: i32, scale: f32): void {
  const first = pair(link, 0) * heads;
  const end = first + partnersOf(link) * heads;
  for (let head = 0; head < heads; head += 4) {
    let mean = f32x4.splat(0);
    for (let i = first + head; i < end; i += heads)
      mean = multiplyAdd(get(shares, i), f32x4.mul(get(dy, i), get(kept, i)), mean);
    for (let i = first + head; i < end; i += heads) {
      const slope = f32x4.mul(get(shares, i), f32x4.sub(f32x4.mul(get(dy, i), get(kept, i)), mean));
      put(at(dy, i - head), head, heads, f32x4.mul(slope, f32x4.splat(scale)));
    }
  }
}

export function attend(
  queries: usize,
  keys: usize,
  values: usize,
  kept: usize,
  links: usize,
  mixed: usize,
  shares: usize,
  rows: i32,
  heads: i32,
  width: i32,
  scale: f32,
): void {
  for (let row = 0; row < rows; row++) {
    const link = at(links, 4 * row);
    dotsWithPartners(at(queries, row * heads * width), keys, link, shares, heads, width, scale);
    softmaxInPlace(shares, link, heads);
    sumOfPartners(shares, kept, values, link, at(mixed, row * heads * width), heads, width);
  }
}

export function attendQueryGradient(
  dy: usize,
  keys: usize,
  values: usize,
  shares: usize,
  kept: usize,
  links: usize,
  dQueries: usize,
  dScores: usize,
  rows: i32,
  heads: i32,
  width: i32,
  scale: f32,
): void {
  for (let row = 0; row < rows; row++) {
    const link = at(links, 4 * row);
    dotsWithPartners(at(dy, row * heads * width), values, link, dScores, heads, width, 1);
    softmaxGradientInPlace(dScores, shares, kept, link, heads, scale);
    sumOfPartners(dScores, 0, keys, link, at(dQueries, row * heads * width), heads, width);
  }
}

export function attendKeyGradient(
  dy: usize,
  queries: usize,
  dScores: usize,
  shares: usize,
  kept: usize,
  links: usize,
  dKeys: usize,
  dValues: usize,
  rows: i32,
  heads: i32,
  width: i32,
): void {
  for (let row = 0; row < rows; row++) {
    const link = at(links, 4 * row);
    sumOfPartners(dScores, 0, queries, link, at(dKeys, row * heads * width), heads, width);
    sumOfPartners(shares, kept, dy, link, at(dValues, row * heads * width), heads, width);
  }
}
