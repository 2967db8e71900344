import { at, dot, get, put } from '../vector.as';

export function unitRows(x: usize, y: usize, inverses: usize, rows: i32, width: i32): void {
  for (let row = 0; row < rows; row++, x = at(x, width), y = at(y, width)) {
    const inverse = (1 as f32) / sqrt<f32>(dot(x, x, width) + (1e-20 as f32));
    for (let j = 0; j < width; j += 4) put(y, j, width, f32x4.mul(get(x, j), f32x4.splat(inverse)));
    store<f32>(at(inverses, row), inverse);
  }
}

export function unitRowsGradient(y: usize, inverses: usize, dy: usize, dx: usize, rows: i32, width: i32): void {
  for (let row = 0; row < rows; row++, y = at(y, width), dy = at(dy, width), dx = at(dx, width)) {
    const along = f32x4.splat(dot(dy, y, width));
    const inverse = v128.load32_splat(at(inverses, row));
    for (let j = 0; j < width; j += 4)
      put(dx, j, width, f32x4.mul(inverse, f32x4.sub(get(dy, j), f32x4.mul(along, get(y, j)))));
  }
}
