import type { Tensor } from '@tensorflow/tfjs';
import { defineKernel } from '../../kernel';
import { allocate, defineProgram, partsOf, threadEach } from '../../program';
import wgsl from './dropout.wgsl?raw';

interface Mask {
  rate: number;
  seed: number;
}

const launch = defineProgram({
  name: 'dropout',
  reads: { x: 'f32' },
  writes: { y: 'f32' },
  params: { size: 'u32', seed: 'u32', threshold: 'u32', scale: 'f32' },
  wgsl,
  workgroups: ({ size }) => threadEach(size),
  parts: ({ size }) => partsOf(size),
});

function masked(x: Tensor, { rate, seed }: Mask): Tensor[] {
  const y = allocate(x.shape);
  launch({ x, y }, { size: x.size, seed, threshold: Math.floor(rate * 2 ** 32), scale: 1 / (1 - rate) });
  return [y];
}

const kernel = defineKernel<Mask>({
  name: 'HashedDropout',
  forward: ([x], mask) => masked(x, mask),
  backward: ([dy], _inputs, _outputs, mask) => masked(dy, mask),
});

/** The mask is a hash of the seed and the position, so it is never stored and is the same on every backend. */
export function dropout(x: Tensor, rate: number, seed: number): Tensor {
  return rate === 0 ? x : kernel([x], { rate, seed })[0];
}
