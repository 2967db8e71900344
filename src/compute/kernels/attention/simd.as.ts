import { at, dot, exp, get, multiplyAdd, put } from '../vector.as';

function partnersOf(links: usize, row: i32): i32 {
  return load<i32>(at(links, 4 * row + 1));
}

function partner(links: usize, row: i32, n: i32): i32 {
  return load<i32>(at(links, 4 * row)) + n;
}

function pair(links: usize, row: i32, n: i32): i32 {
  return load<i32>(at(links, 4 * row + 2)) + n * load<i32>(at(links, 4 * row + 3));
}

export function pairDots(
  a: usize,
  b: usize,
  links: usize,
  dots: usize,
  rows: i32,
  heads: i32,
  width: i32,
  scale: f32,
): void {
  for (let row = 0; row < rows; row++, a = at(a, heads * width)) {
    for (let n = 0; n < partnersOf(links, row); n++) {
      const other = at(b, partner(links, row, n) * heads * width);
      const place = at(dots, pair(links, row, n) * heads);
      for (let head = 0; head < heads; head++) {
        store<f32>(at(place, head), scale * dot(at(a, head * width), at(other, head * width), width));
      }
    }
  }
}

export function pairSums(
  shares: usize,
  b: usize,
  links: usize,
  sums: usize,
  rows: i32,
  heads: i32,
  width: i32,
  scale: f32,
): void {
  memory.fill(sums, 0, at(0, rows * heads * width));
  for (let row = 0; row < rows; row++, sums = at(sums, heads * width)) {
    for (let n = 0; n < partnersOf(links, row); n++) {
      const other = at(b, partner(links, row, n) * heads * width);
      const place = at(shares, pair(links, row, n) * heads);
      for (let head = 0; head < heads; head++) {
        const share = f32x4.splat(scale * load<f32>(at(place, head)));
        const end = (head + 1) * width;
        for (let j = head * width; j < end; j += 4) put(sums, j, end, multiplyAdd(share, get(other, j), get(sums, j)));
      }
    }
  }
}

// A query's pairs are consecutive, and four heads go at a time.

export function pairSoftmax(x: usize, links: usize, y: usize, rows: i32, heads: i32): void {
  for (let row = 0; row < rows; row++) {
    const first = pair(links, row, 0) * heads;
    const end = first + partnersOf(links, row) * heads;
    for (let head = 0; head < heads; head += 4) {
      let peak = get(x, first + head);
      for (let i = first; i < end; i += heads) peak = f32x4.pmax(peak, get(x, i + head));
      let sum = f32x4.splat(0);
      for (let i = first; i < end; i += heads) sum = f32x4.add(sum, exp(f32x4.sub(get(x, i + head), peak)));
      for (let i = first; i < end; i += heads) {
        put(at(y, i), head, heads, f32x4.div(exp(f32x4.sub(get(x, i + head), peak)), sum));
      }
    }
  }
}

export function pairSoftmaxGradient(y: usize, dy: usize, links: usize, dx: usize, rows: i32, heads: i32): void {
  for (let row = 0; row < rows; row++) {
    const first = pair(links, row, 0) * heads;
    const end = first + partnersOf(links, row) * heads;
    for (let head = 0; head < heads; head += 4) {
      let mean = f32x4.splat(0);
      for (let i = first; i < end; i += heads) mean = multiplyAdd(get(y, i + head), get(dy, i + head), mean);
      for (let i = first; i < end; i += heads) {
        put(at(dx, i), head, heads, f32x4.mul(get(y, i + head), f32x4.sub(get(dy, i + head), mean)));
      }
    }
  }
}
