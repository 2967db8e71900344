import { at, clip, dot, get, put, total } from '../vector.as';

function sumOf(row: usize, width: i32): f32 {
  let sum = f32x4.splat(0);
  for (let j = 0; j < width; j += 4) sum = f32x4.add(sum, clip(get(row, j), j, width, 0));
  return total(sum);
}

export function normalise(
  x: usize,
  y: usize,
  inverses: usize,
  rows: i32,
  width: i32,
  centre: f32,
  share: f32,
  epsilon: f32,
): void {
  for (let row = 0; row < rows; row++, x = at(x, width), y = at(y, width)) {
    const mean = f32x4.splat(centre * sumOf(x, width));
    for (let j = 0; j < width; j += 4) put(y, j, width, f32x4.sub(get(x, j), mean));
    const inverse = (1 as f32) / sqrt<f32>(share * dot(y, y, width) + epsilon);
    for (let j = 0; j < width; j += 4) put(y, j, width, f32x4.mul(get(y, j), f32x4.splat(inverse)));
    store<f32>(at(inverses, row), inverse);
  }
}

export function normaliseGradient(
  y: usize,
  inverses: usize,
  dy: usize,
  dx: usize,
  rows: i32,
  width: i32,
  centre: f32,
  share: f32,
): void {
  for (let row = 0; row < rows; row++, y = at(y, width), dy = at(dy, width), dx = at(dx, width)) {
    const mean = f32x4.splat(centre * sumOf(dy, width));
    const along = f32x4.splat(share * dot(dy, y, width));
    const inverse = v128.load32_splat(at(inverses, row));
    for (let j = 0; j < width; j += 4) {
      put(dx, j, width, f32x4.mul(inverse, f32x4.sub(f32x4.sub(get(dy, j), mean), f32x4.mul(along, get(y, j)))));
    }
  }
}
