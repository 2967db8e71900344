// Online EWC:  L + (λ / 2) F (θ − θ*)²,  where F ← αF + F_τ after each task τ, and θ* is the latest task's weights

import * as tf from '@tensorflow/tfjs';
import { quadraticPull } from '../../compute/kernels/optimiser';
import { defineMethod } from '../../training/method';
import { fisher } from '../shared/fisher';
import { EWC_FAMILY, type QuadraticPenalty } from '../shared/quadratic-penalty';
import { alpha, lambda } from '../shared/settings';

const settings = { lambda, alpha };

export default defineMethod<typeof settings, QuadraticPenalty>({
  ...EWC_FAMILY,
  name: 'online-ewc',
  title: 'Online EWC',
  summary: 'EWC with one anchor, the latest weights, and an importance that fades by α after each task.',
  citation: 'Schwarz et al. (2018), "Progress & Compress: A scalable framework for continual learning"',
  settings,
  async *consolidate(at) {
    const importance = yield* fisher(at);
    const stiffness = tf.tidy(() => tf.add(tf.mul(at.kept?.stiffness ?? 0, at.settings.alpha), importance));
    importance.dispose();
    return { stiffness, anchors: tf.mul(stiffness, at.weights) };
  },
  steer: (gradient, { weights, kept, settings }) => quadraticPull(gradient, weights, kept, settings.lambda),
});
