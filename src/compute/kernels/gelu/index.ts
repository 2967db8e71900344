import * as tf from '@tensorflow/tfjs';
import { defineKernel } from '../../kernel';
import { allocate, defineProgram, threadEach } from '../../program';
import wgsl from './gelu.wgsl?raw';

const launch = defineProgram({
  name: 'gelu',
  reads: { x: 'f32' },
  writes: { y: 'f32' },
  params: { size: 'u32', slope: 'u32' },
  wgsl,
  workgroups: ({ size }) => threadEach(size),
});

function apply(x: tf.Tensor, wanted: 'value' | 'slope'): tf.Tensor {
  const y = allocate(x.shape);
  launch({ x, y }, { size: x.size, slope: Number(wanted === 'slope') });
  return y;
}

const kernel = defineKernel({
  name: 'Gelu',
  forward: ([x]) => [apply(x, 'value')],
  backward: ([dy], [x]) => [tf.mul(dy, apply(x, 'slope'))],
});

/** x·Φ(x). The normal distribution Φ is by Abramowitz and Stegun's formula 26.2.17, which is good to 1e-7. */
export function gelu(x: tf.Tensor): tf.Tensor {
  return kernel([x])[0];
}
