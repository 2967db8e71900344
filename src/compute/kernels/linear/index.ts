import type { Tensor } from '@tensorflow/tfjs';
import { defineKernel, rowsAndColumns } from '../../kernel';
import { allocate, defineProgram, threadEach } from '../../program';
import columnSumsWgsl from './column-sums.wgsl?raw';
import productWgsl from './product.wgsl?raw';

const TILE = 32;

const launchColumnSums = defineProgram({
  name: 'columnSums',
  reads: { x: 'f32' },
  writes: { sums: 'f32' },
  params: { rows: 'u32', columns: 'u32', scale: 'f32' },
  wgsl: columnSumsWgsl,
  workgroups: ({ columns }) => threadEach(columns),
});

type Product = (a: Tensor, b: Tensor, transpose: 'a' | 'b' | 'neither', bias?: Tensor) => Tensor;

/** The matrix product that a Wasm function of this name computes. WebGPU has one for them all. */
export function productBy(name: string): Product {
  const launch = defineProgram({
    name,
    reads: { a: 'f32', b: 'f32', bias: 'f32' },
    writes: { c: 'f32' },
    params: { m: 'u32', n: 'u32', k: 'u32', transposeA: 'u32', transposeB: 'u32', hasBias: 'u32' },
    wgsl: productWgsl,
    workgroups: ({ m, n }) => Math.ceil(m / TILE) * Math.ceil(n / TILE),
  });
  return (a, b, transpose, bias) => {
    const [m, k] = transpose === 'a' ? rowsAndColumns(a).toReversed() : rowsAndColumns(a);
    const n = rowsAndColumns(b)[transpose === 'b' ? 0 : 1];
    const c = allocate([m, n]);
    const flags = { transposeA: Number(transpose === 'a'), transposeB: Number(transpose === 'b') };
    launch({ a, b, bias: bias ?? b, c }, { m, n, k, ...flags, hasBias: bias ? 1 : 0 });
    return c;
  };
}

/** A matrix product that records no gradient, for other kernels to build on. */
export const product = productBy('product');

/** Sums over the first axis, so a vector gives a scalar. It records no gradient. */
export function columnSums(x: Tensor, scale = 1): Tensor {
  const sums = allocate(x.shape.slice(1));
  launchColumnSums({ x, sums }, { rows: x.shape[0], columns: sums.size, scale });
  return sums;
}

const kernel = defineKernel({
  name: 'Linear',
  forward: ([x, weight, bias]) => [product(x, weight, 'b', bias)],
  backward([dy], [x, weight]) {
    return [() => product(dy, weight, 'neither'), () => product(dy, x, 'a'), () => columnSums(dy)];
  },
});

/** x [rows, in] · weight [out, in]ᵀ + bias [out] → [rows, out] */
export function linear(x: Tensor, weight: Tensor, bias?: Tensor): Tensor {
  return kernel(bias ? [x, weight, bias] : [x, weight])[0];
}
