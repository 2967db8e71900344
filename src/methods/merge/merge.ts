// Fisher merging, after each task:  θ ← θ + (θ_old − θ) · kA / (kA + F),  and then A ← A + F
// F is the new task's Fisher information, A the sum of the past tasks', and k the setting `merging`.

import * as tf from '@tensorflow/tfjs';
import type { Flat } from '../../core/learner';
import type { Settings } from '../../core/settings';
import { defineMethod } from '../../training/method';
import { fisher } from '../shared/fisher';

const settings = {
  merging: {
    label: 'Merging',
    help: "How much the past tasks' importance counts against the new one's, when weights are merged.",
    default: 0.3,
    min: 0,
    max: 1e6,
    stops: [0, 0.03, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 10],
  },
} satisfies Settings;

/** A weight that has mattered to no task keeps its new value. */
const TINY = 1e-12;

export default defineMethod<typeof settings, { weights: Flat; importance: Flat }>({
  name: 'merge',
  title: 'Fisher merging',
  kind: 'merge',
  summary:
    'After each task, averages every weight with its old value, in proportion to what it means to the new task and to the past.',
  citation:
    'Matena and Raffel (2022), "Merging Models with Fisher-Weighted Averaging"; Marouf et al. (2024), "Weighted Ensemble Models Are Strong Continual Learners"',
  usesFisher: true,
  settings,
  async *consolidate(at) {
    return at.kept ?? { weights: at.weights, importance: yield* fisher(at) };
  },

  async *settle(at) {
    const fresh = yield* fisher(at);
    const merged = tf.tidy(() => {
      const past = tf.mul(at.kept.importance, at.settings.merging);
      const share = tf.div(past, tf.add(tf.add(past, fresh), TINY));
      const weights = tf.add(at.weights, tf.mul(tf.sub(at.kept.weights, at.weights), share));
      return { weights, importance: tf.add(at.kept.importance, fresh) };
    });
    fresh.dispose();
    return { weights: merged.weights, kept: merged };
  },
  cost: () => ({ extraPasses: 2 }),
});
