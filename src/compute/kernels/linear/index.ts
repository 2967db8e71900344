import type { Tensor } from '@tensorflow/tfjs';
import { defineKernel, rowsAndColumns } from '../../kernel';
import { allocate, defineProgram, partsOf, threadEach, type Program } from '../../program';
import columnSumsWgsl from './column-sums.wgsl?raw';
import productWgsl from './product.wgsl?raw';
import { kindOf, tileFor, TILES } from './tiles';

const launchColumnSums = defineProgram({
  name: 'columnSums',
  reads: { x: 'f32' },
  writes: { sums: 'f32' },
  params: { rows: 'u32', columns: 'u32', scale: 'f32' },
  wgsl: columnSumsWgsl,
  workgroups: ({ columns }) => threadEach(columns),
});

type Product = (
  a: Tensor,
  b: Tensor,
  transpose: 'a' | 'b' | 'neither',
  options?: { bias?: Tensor; mayRound?: boolean },
) => Tensor;

/** The matrix product that a Wasm function of this name computes. WebGPU has one for them all. */
export function productBy(name: string, parts?: Program['parts']): Product {
  const launches = TILES.map(({ side, depth }) =>
    defineProgram({
      name,
      reads: { a: 'f32', b: 'f32', bias: 'f32' },
      writes: { c: 'f32' },
      params: { m: 'u32', n: 'u32', k: 'u32', transposeA: 'u32', transposeB: 'u32', hasBias: 'u32', mayRound: 'u32' },
      wgsl: `const TILE = ${side}u; const DEPTH = ${depth}u;\n${productWgsl}`,
      workgroups: ({ m, n }) => Math.ceil(m / side) * Math.ceil(n / side),
      parts,
    }),
  );
  return (a, b, transpose, { bias, mayRound = false } = {}) => {
    const [m, k] = transpose === 'a' ? rowsAndColumns(a).toReversed() : rowsAndColumns(a);
    const n = rowsAndColumns(b)[transpose === 'b' ? 0 : 1];
    const c = allocate([m, n]);
    const flags = { transposeA: Number(transpose === 'a'), transposeB: Number(transpose === 'b') };
    launches[tileFor[kindOf(m, n)]](
      { a, b, bias: bias ?? b, c },
      { m, n, k, ...flags, hasBias: bias ? 1 : 0, mayRound: Number(mayRound) },
    );
    return c;
  };
}

/** Each part packs one of the matrices anew, which a thinner band would not repay. */
const LEAST_BAND = 144;

/** A matrix product that records no gradient, for other kernels to build on. */
export const product = productBy('product', ({ m, n, k }) =>
  Math.min(partsOf((m * n * k) / 16), Math.max(2, Math.max(m, n) / LEAST_BAND)),
);

/** Sums over the first axis, so a vector gives a scalar. It records no gradient. */
export function columnSums(x: Tensor, scale = 1): Tensor {
  const sums = allocate(x.shape.slice(1));
  launchColumnSums({ x, sums }, { rows: x.shape[0], columns: sums.size, scale });
  return sums;
}

const kernel = defineKernel<boolean>({
  name: 'Linear',
  forward: ([x, weight, bias], mayRound) => [product(x, weight, 'b', { bias, mayRound })],
  backward: ([dy], [x, weight], _, mayRound) => [
    () => product(dy, weight, 'neither', { mayRound }),
    () => product(dy, x, 'a', { mayRound }),
    () => columnSums(dy),
  ],
});

/**
 * x [rows, in] · weight [out, in]ᵀ + bias [out] → [rows, out]. With `mayRound`, relaxed SIMD takes the products in 8 bits.
 * A dot product is then off by about 0.003 times its two vectors' lengths.
 */
export function linear(x: Tensor, weight: Tensor, bias?: Tensor, mayRound = false): Tensor {
  return kernel(bias ? [x, weight, bias] : [x, weight], mayRound)[0];
}
