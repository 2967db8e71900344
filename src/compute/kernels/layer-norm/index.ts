import type { Tensor } from '@tensorflow/tfjs';
import { defineKernel, rowsAndColumns } from '../../kernel';
import { allocate, defineProgram, threadEach } from '../../program';
import reduceWgsl from '../reduce.wgsl?raw';
import columnGradientWgsl from './column-gradient.wgsl?raw';
import forwardWgsl from './forward.wgsl?raw';
import gradientWgsl from './gradient.wgsl?raw';

// z is a row with mean 0 and variance 1, before the gain and the bias.
const launchForward = defineProgram({
  name: 'layerNorm',
  reads: { x: 'f32', residual: 'f32', gain: 'f32', bias: 'f32' },
  writes: { y: 'f32', z: 'f32', inverses: 'f32' },
  params: { rows: 'u32', width: 'u32', epsilon: 'f32', hasResidual: 'u32' },
  wgsl: reduceWgsl + forwardWgsl,
  workgroups: ({ rows }) => rows,
});

const launchGradient = defineProgram({
  name: 'layerNormGradient',
  reads: { dy: 'f32', z: 'f32', inverses: 'f32', gain: 'f32' },
  writes: { dx: 'f32' },
  params: { rows: 'u32', width: 'u32' },
  wgsl: reduceWgsl + gradientWgsl,
  workgroups: ({ rows }) => rows,
});

const launchColumnGradient = defineProgram({
  name: 'layerNormColumnGradient',
  reads: { dy: 'f32', z: 'f32' },
  writes: { dGain: 'f32', dBias: 'f32' },
  params: { rows: 'u32', width: 'u32' },
  wgsl: columnGradientWgsl,
  workgroups: ({ width }) => threadEach(width),
});

const kernel = defineKernel<number>({
  name: 'LayerNorm',
  forward([x, gain, bias, residual], epsilon) {
    const [rows, width] = rowsAndColumns(x);
    const [y, z, inverses] = [allocate(x.shape), allocate(x.shape), allocate([rows])];
    const params = { rows, width, epsilon, hasResidual: residual ? 1 : 0 };
    launchForward({ x, residual: residual ?? x, gain, bias, y, z, inverses }, params);
    return [y, z, inverses];
  },
  byproducts: 2,
  backward([dy], [x, gain], [, z, inverses]) {
    const [rows, width] = rowsAndColumns(x);
    const [dx, dGain, dBias] = [allocate(x.shape), allocate([width]), allocate([width])];
    launchGradient({ dy, z, inverses, gain, dx }, { rows, width });
    launchColumnGradient({ dy, z, dGain, dBias }, { rows, width });
    // The tape frees a gradient that it adds to, so x and the residual cannot share one.
    return [() => dx.clone(), dGain, dBias, () => dx.clone()];
  },
});

/** Gives each row of x + residual mean 0 and variance 1, then each column its gain and bias. */
export function layerNorm(x: Tensor, gain: Tensor, bias: Tensor, epsilon: number, residual?: Tensor): Tensor {
  return kernel(residual ? [x, gain, bias, residual] : [x, gain, bias], epsilon)[0];
}
