import { at, clip, dot, get, put, total } from '../vector.as';

export function layerNorm(
  x: usize,
  residual: usize,
  gain: usize,
  bias: usize,
  y: usize,
  z: usize,
  inverses: usize,
  rows: i32,
  width: i32,
  epsilon: f32,
  hasResidual: bool,
): void {
  const share = (1 as f32) / (width as f32);
  for (let row = 0; row < rows; row++, y = at(y, width), z = at(z, width)) {
    let sum = f32x4.splat(0);
    for (let j = 0, i = row * width; j < width; j += 4, i += 4) {
      const input = hasResidual ? f32x4.add(get(x, i), get(residual, i)) : get(x, i);
      put(z, j, width, input);
      sum = f32x4.add(sum, clip(input, j, width, 0));
    }
    const mean = f32x4.splat(share * total(sum));
    for (let j = 0; j < width; j += 4) put(z, j, width, f32x4.sub(get(z, j), mean));
    const inverse = (1 as f32) / sqrt<f32>(share * dot(z, z, width) + epsilon);
    for (let j = 0; j < width; j += 4) {
      const standard = f32x4.mul(get(z, j), f32x4.splat(inverse));
      put(z, j, width, standard);
      put(y, j, width, f32x4.add(f32x4.mul(standard, get(gain, j)), get(bias, j)));
    }
    store<f32>(at(inverses, row), inverse);
  }
}

export function layerNormGradient(
  dy: usize,
  z: usize,
  inverses: usize,
  gain: usize,
  dx: usize,
  rows: i32,
  width: i32,
): void {
  const share = (1 as f32) / (width as f32);
  for (let row = 0; row < rows; row++, dy = at(dy, width), z = at(z, width), dx = at(dx, width)) {
    let sum = f32x4.splat(0);
    for (let j = 0; j < width; j += 4) {
      const dz = f32x4.mul(get(dy, j), get(gain, j));
      put(dx, j, width, dz);
      sum = f32x4.add(sum, clip(dz, j, width, 0));
    }
    const mean = f32x4.splat(share * total(sum));
    const along = f32x4.splat(share * dot(dx, z, width));
    const inverse = v128.load32_splat(at(inverses, row));
    for (let j = 0; j < width; j += 4)
      put(dx, j, width, f32x4.mul(inverse, f32x4.sub(f32x4.sub(get(dx, j), mean), f32x4.mul(along, get(z, j)))));
  }
}

export function layerNormColumnGradient(dy: usize, z: usize, dGain: usize, dBias: usize, rows: i32, width: i32): void {
  memory.fill(dGain, 0, at(0, width));
  memory.fill(dBias, 0, at(0, width));
  for (let row = 0; row < rows; row++, dy = at(dy, width), z = at(z, width)) {
    for (let j = 0; j < width; j += 4) {
      put(dGain, j, width, f32x4.add(get(dGain, j), f32x4.mul(get(dy, j), get(z, j))));
      put(dBias, j, width, f32x4.add(get(dBias, j), get(dy, j)));
    }
  }
}
