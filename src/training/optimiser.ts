import * as tf from '@tensorflow/tfjs';
import { adam, dot } from '../compute/kernels/optimiser';
import type { Flat } from '../core/learner';
import type { ValuesOf } from '../core/settings';
import { trainingSettings } from './settings';

/** SGD keeps its velocity in `mean`, and has no `variance`. */
export interface OptimiserState {
  steps: number;
  moments: { mean: Flat; variance?: Flat };
}

/** One step of Adam or SGD, as PyTorch takes it after `clip_grad_norm_`. Call it within `tidy`. */
export function optimise(
  weights: Flat,
  gradient: Flat,
  state: OptimiserState | null,
  settings: ValuesOf<typeof trainingSettings>,
): { weights: Flat; optimiser: OptimiserState } {
  const { optimizer, learningRate, momentum, clipNorm, weightDecay } = settings;
  const steps = (state?.steps ?? 0) + 1;
  const mean = state?.moments.mean ?? tf.zerosLike(gradient);
  if (optimizer === 'adam') {
    const variance = state?.moments.variance ?? tf.zerosLike(gradient);
    const next = adam(weights, gradient, { mean, variance }, { step: steps, learningRate, clipNorm, weightDecay });
    return { weights: next.weights, optimiser: { steps, moments: next.moments } };
  }
  // v ← μv + clip(g) + weightDecay · θ, and θ ← θ − ηv.
  const clip = clipNorm > 0 ? tf.minimum(tf.div(clipNorm, tf.add(tf.sqrt(dot(gradient, gradient)), 1e-6)), 1) : 1;
  const velocity = tf.addN([tf.mul(mean, momentum), tf.mul(gradient, clip), tf.mul(weights, weightDecay)]);
  return {
    weights: tf.sub(weights, tf.mul(velocity, learningRate)),
    optimiser: { steps, moments: { mean: velocity } },
  };
}
