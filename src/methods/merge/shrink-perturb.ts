// Shrink and perturb, before each task but the first:  θ ← (1 − s) θ + σ ε,  where ε is standard normal noise
// It is a cure for the loss of plasticity, and not for forgetting: it forgets on purpose.

import * as tf from '@tensorflow/tfjs';
import { upload } from '../../compute/kernel';
import type { Settings } from '../../core/settings';
import { defineMethod } from '../../training/method';

const settings = {
  shrink: {
    label: 'Shrink',
    help: 'The share of every weight that is taken away before a new task.',
    default: 0.2,
    min: 0,
    max: 1,
    sweep: [0, 0.1, 0.2, 0.5, 0.8],
  },
  perturb: {
    label: 'Perturb',
    help: 'The standard deviation of the noise that is then added to every weight.',
    default: 0.03,
    min: 0,
    max: 100,
    sweep: [0, 0.003, 0.01, 0.03, 0.1],
  },
} satisfies Settings;

export default defineMethod<typeof settings, null>({
  name: 'shrink-perturb',
  title: 'Shrink and perturb',
  kind: 'merge',
  summary: 'Before each new task, shrinks the weights and adds noise, so that the network stays able to learn.',
  citation: 'Ash and Adams (2020), "On Warm-Starting Neural Network Training"',
  settings,
  consolidate: () => null,
  restart: ({ weights, random, settings: { shrink, perturb } }) =>
    tf.add(tf.mul(weights, 1 - shrink), tf.mul(upload(random('noise').normals(weights.size)), perturb)),
});
