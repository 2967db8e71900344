import * as tf from '@tensorflow/tfjs';
import { defineKernel, rowsAndColumns } from '../../kernel';
import { allocate, defineProgram } from '../../program';
import { columnSums } from '../linear';
import reduceWgsl from '../reduce.wgsl?raw';
import gradientWgsl from './gradient.wgsl?raw';
import forwardWgsl from './normalise.wgsl?raw';

/** y = z / √(share · Σ z² + epsilon), where z = x − centre · Σ x. */
interface Norm {
  centre: number;
  share: number;
  epsilon: number;
}

const params = { rows: 'u32', width: 'u32', centre: 'f32', share: 'f32', epsilon: 'f32' } as const;

const launchForward = defineProgram({
  name: 'normalise',
  reads: { x: 'f32' },
  writes: { y: 'f32', inverses: 'f32' },
  params,
  wgsl: reduceWgsl + forwardWgsl,
  workgroups: ({ rows }) => rows,
});

const launchGradient = defineProgram({
  name: 'normaliseGradient',
  reads: { y: 'f32', inverses: 'f32', dy: 'f32' },
  writes: { dx: 'f32' },
  params,
  wgsl: reduceWgsl + gradientWgsl,
  workgroups: ({ rows }) => rows,
});

const normKernel = defineKernel<Norm>({
  name: 'NormaliseRows',
  forward([x], norm) {
    const [rows, width] = rowsAndColumns(x);
    const [y, inverses] = [allocate(x.shape), allocate([rows])];
    launchForward({ x, y, inverses }, { rows, width, ...norm });
    return [y, inverses];
  },
  byproducts: 1,
  backward([dy], _, [y, inverses], norm) {
    const [rows, width] = rowsAndColumns(y);
    const dx = allocate(y.shape);
    launchGradient({ y, inverses, dy, dx }, { rows, width, ...norm });
    return [dx];
  },
});

/** The stock gradient of a broadcast transposes the whole matrix before it sums. */
const affineKernel = defineKernel({
  name: 'AffineColumns',
  forward: ([x, gain, bias]) => [tf.add(tf.mul(x, gain), bias)],
  backward: ([dy], [x, gain]) => [() => tf.mul(dy, gain), () => columnSums(tf.mul(dy, x)), () => columnSums(dy)],
});

/** Each row, scaled to length 1. */
export function unitRows(x: tf.Tensor): tf.Tensor {
  return normKernel([x], { centre: 0, share: 1, epsilon: 1e-20 })[0];
}

export function layerNorm(x: tf.Tensor, gain: tf.Tensor, bias: tf.Tensor, epsilon: number): tf.Tensor {
  const share = 1 / rowsAndColumns(x)[1];
  return affineKernel([normKernel([x], { centre: share, share, epsilon })[0], gain, bias])[0];
}
