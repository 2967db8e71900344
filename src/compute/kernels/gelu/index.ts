import type { Tensor } from '@tensorflow/tfjs';
import { defineKernel } from '../../kernel';
import { allocate, defineProgram, threadEach } from '../../program';
import wgsl from './gelu.wgsl?raw';

const launch = defineProgram({
  name: 'gelu',
  reads: { x: 'f32', dy: 'f32' },
  writes: { y: 'f32' },
  params: { size: 'u32', slope: 'u32' },
  wgsl,
  workgroups: ({ size }) => threadEach(size),
});

/** The value, or given dy the gradient. */
function apply(x: Tensor, dy?: Tensor): Tensor {
  const y = allocate(x.shape);
  launch({ x, dy: dy ?? x, y }, { size: x.size, slope: dy ? 1 : 0 });
  return y;
}

const kernel = defineKernel({
  name: 'Gelu',
  forward: ([x]) => [apply(x)],
  backward: ([dy], [x]) => [apply(x, dy)],
});

/** x·Φ(x). The normal distribution Φ is by Abramowitz and Stegun's formula 26.2.17, which is good to 1e-7. */
export function gelu(x: Tensor): Tensor {
  return kernel([x])[0];
}
