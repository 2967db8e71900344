// A-GEM: if g·g_ref < 0, then g ← g − (g·g_ref / g_ref·g_ref) g_ref,  where g_ref is the gradient on a stored batch

import * as tf from '@tensorflow/tfjs';
import { dot } from '../../compute/kernels/optimiser';
import { concatIds } from '../../core/arrays';
import { defineMethod } from '../../training/method';
import { admitAtRandom, replay } from '../shared/buffer';
import { buffer } from '../shared/settings';

/** Keeps the division finite when the reference gradient is zero. */
const TINY = 1e-30;

export default defineMethod({
  name: 'agem',
  title: 'A-GEM',
  kind: 'memory',
  summary: 'Never trains on its random buffer, but removes from each gradient the part that would harm a batch of it.',
  citation: 'Chaudhry et al. (2019), "Efficient Lifelong Learning with A-GEM"',
  settings: { buffer },
  consolidate: admitAtRandom,
  // The test is written as a minimum, so that a GPU need not be read.
  steer(gradient, { learner, weights, kept, batchSize, random }) {
    const ids = random('reference batch').sample(concatIds(kept), batchSize);
    if (ids.length === 0) return gradient;
    const reference = learner.gradient(weights, [{ ids, weight: 1 }], random('dropout')).gradient;
    const conflict = tf.div(tf.minimum(dot(gradient, reference), 0), tf.add(dot(reference, reference), TINY));
    return tf.sub(gradient, tf.mul(reference, conflict));
  },
  stored: replay.stored,
  cost: ({ buffer }, past) => ({ extraGradients: Math.min(1, buffer, past) }),
});
