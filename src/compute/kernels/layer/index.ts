// A perceptron's layer. Pixels and ReLU units are mostly 0, so on Wasm its products skip the zeros.
import * as tf from '@tensorflow/tfjs';
import type { Tensor } from '@tensorflow/tfjs';
import { defineKernel } from '../../kernel';
import { allocate, defineProgram, threadEach } from '../../program';
import { columnSums, productBy } from '../linear';
import sumWgsl from './rectified-sum.wgsl?raw';
import wgsl from './where-positive.wgsl?raw';

/** Like `product`, and quicker on Wasm the more of its first matrix is 0. */
export const sparseProduct = productBy('sparseProduct');

const launch = defineProgram({
  name: 'wherePositive',
  reads: { x: 'f32', signs: 'f32' },
  writes: { y: 'f32' },
  params: { size: 'u32' },
  wgsl,
  workgroups: ({ size }) => threadEach(size),
});

/** x, with 0 wherever `signs` is 0 or less. It records no gradient. */
export function wherePositive(x: Tensor, signs: Tensor): Tensor {
  const y = allocate(x.shape);
  launch({ x, signs, y }, { size: x.size });
  return y;
}

const launchSum = defineProgram({
  name: 'rectifiedSum',
  reads: { a: 'f32', b: 'f32' },
  writes: { y: 'f32' },
  params: { size: 'u32' },
  wgsl: sumWgsl,
  workgroups: ({ size }) => threadEach(size),
});

const sumKernel = defineKernel({
  name: 'RectifiedSum',
  forward([a, b]) {
    const y = allocate(a.shape);
    launchSum({ a, b, y }, { size: a.size });
    return [y];
  },
  backward([dy], _, [y]) {
    const dSum = wherePositive(dy, y);
    // The tape frees a gradient that it has added to another.
    return [dSum, tf.clone(dSum)];
  },
});

/** max(0, a + b), for tensors of one shape. */
export const rectifiedSum = (a: Tensor, b: Tensor): Tensor => sumKernel([a, b])[0];

const kernel = defineKernel<boolean>({
  name: 'PerceptronLayer',
  forward([x, weight, bias], hasRelu) {
    const sums = sparseProduct(x, weight, 'neither', { bias });
    return [hasRelu ? wherePositive(sums, sums) : sums];
  },
  backward([dy], [x, weight], [y], hasRelu) {
    const dSums = hasRelu ? wherePositive(dy, y) : dy;
    return [() => sparseProduct(dSums, weight, 'b'), () => sparseProduct(x, dSums, 'a'), () => columnSums(dSums)];
  },
});

/** x [rows, in] · weight [in, out] + bias [out] → [rows, out], and then max(0, ·) if asked. */
export function layer(x: Tensor, weight: Tensor, bias: Tensor, activation?: 'relu'): Tensor {
  return kernel([x, weight, bias], activation === 'relu')[0];
}
