import * as tf from '@tensorflow/tfjs';
import type { Tensor } from '@tensorflow/tfjs';
import { defineKernel } from '../../kernel';
import { allocate, defineProgram, partsOf, threadEach } from '../../program';
import { columnSums } from '../linear';
import reduceWgsl from '../reduce.wgsl?raw';
import adamWgsl from './adam.wgsl?raw';
import squaresWgsl from './add-squares.wgsl?raw';
import dotsWgsl from './partial-dots.wgsl?raw';
import pullWgsl from './quadratic-pull.wgsl?raw';

export interface AdamSettings {
  /** Counts from 1. */
  step: number;
  learningRate: number;
  /** 0 leaves the gradient unclipped. */
  clipNorm: number;
  weightDecay: number;
}

export interface Moments {
  mean: Tensor;
  variance: Tensor;
}

const DOT_CHUNK = 4096;

const parts = ({ size }: { size: number }): number => partsOf(size);

const launchDots = defineProgram({
  name: 'partialDots',
  reads: { a: 'f32', b: 'f32' },
  writes: { dots: 'f32' },
  params: { size: 'u32', chunk: 'u32' },
  wgsl: reduceWgsl + dotsWgsl,
  workgroups: ({ size, chunk }) => Math.ceil(size / chunk),
  parts,
});

const launchPull = defineProgram({
  name: 'quadraticPull',
  reads: { gradient: 'f32', weights: 'f32', stiffness: 'f32', anchors: 'f32' },
  writes: { pulled: 'f32' },
  params: { size: 'u32', strength: 'f32' },
  wgsl: pullWgsl,
  workgroups: ({ size }) => threadEach(size),
  parts,
});

const launchSquares = defineProgram({
  name: 'addSquares',
  reads: { sums: 'f32', x: 'f32' },
  writes: { nextSums: 'f32' },
  params: { size: 'u32' },
  wgsl: squaresWgsl,
  workgroups: ({ size }) => threadEach(size),
  parts,
});

const launchAdam = defineProgram({
  name: 'adam',
  reads: { weights: 'f32', gradient: 'f32', mean: 'f32', variance: 'f32', squaredNorm: 'f32' },
  writes: { nextWeights: 'f32', nextMean: 'f32', nextVariance: 'f32' },
  params: { size: 'u32', stepSize: 'f32', varianceScale: 'f32', clipNorm: 'f32', weightDecay: 'f32' },
  wgsl: adamWgsl,
  workgroups: ({ size }) => threadEach(size),
  parts,
});

const dotKernel = defineKernel({
  name: 'FlatDot',
  forward([a, b]) {
    const dots = allocate([Math.ceil(a.size / DOT_CHUNK)]);
    launchDots({ a, b, dots }, { size: a.size, chunk: DOT_CHUNK });
    return [columnSums(dots)];
  },
  backward: ([dy], [a, b]) => [() => tf.mul(b, dy), () => tf.mul(a, dy)],
});

const pullKernel = defineKernel<number>({
  name: 'QuadraticPull',
  forward([gradient, weights, stiffness, anchors], strength) {
    const pulled = allocate(gradient.shape);
    launchPull({ gradient, weights, stiffness, anchors, pulled }, { size: gradient.size, strength });
    return [pulled];
  },
});

const squaresKernel = defineKernel({
  name: 'AddSquares',
  forward([sums, x]) {
    const nextSums = allocate(sums.shape);
    launchSquares({ sums, x, nextSums }, { size: sums.size });
    return [nextSums];
  },
});

const adamKernel = defineKernel<AdamSettings>({
  name: 'ClippedAdam',
  forward([weights, gradient, mean, variance], { step, learningRate, clipNorm, weightDecay }) {
    const { shape, size } = weights;
    const next = { nextWeights: allocate(shape), nextMean: allocate(shape), nextVariance: allocate(shape) };
    const corrections = { stepSize: learningRate / (1 - 0.9 ** step), varianceScale: 1 / (1 - 0.999 ** step) };
    // With no clipping the norm is not used, and any tensor will do.
    const squaredNorm = clipNorm > 0 ? dot(gradient, gradient) : gradient;
    launchAdam(
      { weights, gradient, mean, variance, squaredNorm, ...next },
      { size, ...corrections, clipNorm, weightDecay },
    );
    return Object.values(next);
  },
});

export function dot(a: Tensor, b: Tensor): Tensor {
  return dotKernel([a, b])[0];
}

/** sums + x², in one pass. */
export function addSquares(sums: Tensor, x: Tensor): Tensor {
  return squaresKernel([sums, x])[0];
}

/** gradient + strength·(stiffness ⊙ weights − anchors): any sum of quadratic penalties has a gradient of this form. */
export function quadraticPull(
  gradient: Tensor,
  weights: Tensor,
  { stiffness, anchors }: { stiffness: Tensor; anchors: Tensor },
  strength: number,
): Tensor {
  return pullKernel([gradient, weights, stiffness, anchors], strength)[0];
}

/** Clips the gradient's global norm, adds the weight decay, and takes a step of Adam (0.9, 0.999, 1e-8). */
export function adam(
  weights: Tensor,
  gradient: Tensor,
  moments: Moments,
  settings: AdamSettings,
): { weights: Tensor; moments: Moments } {
  const [nextWeights, mean, variance] = adamKernel([weights, gradient, moments.mean, moments.variance], settings);
  return { weights: nextWeights, moments: { mean, variance } };
}
