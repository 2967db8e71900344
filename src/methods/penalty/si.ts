// Synaptic Intelligence:  L + (c / 2) Ω (θ − θ*)²,  where θ* is the weights that the task began with
// ω is each weight's share in the fall of this task's loss, and Ω its importance to the tasks before.

import * as tf from '@tensorflow/tfjs';
import type { Flat } from '../../core/learner';
import type { Settings } from '../../core/settings';
import { defineMethod } from '../../training/method';

/** ξ keeps a weight that hardly moved from seeming important. */
const DAMPING = 0.1;

const settings = {
  siStrength: {
    label: 'SI strength',
    help: 'How strongly SI pulls important weights back to their old values.',
    default: 1,
    min: 0,
    max: 1e9,
    stops: [0, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100],
    sweep: [0.1, 0.3, 1, 3, 10],
  },
} satisfies Settings;

/** θ*, ω and Ω. */
type Kept = Record<'start' | 'path' | 'importance', Flat>;

export default defineMethod<typeof settings, Kept>({
  name: 'si',
  title: 'Synaptic Intelligence',
  kind: 'penalty',
  summary: 'Penalises changes to the weights that did most to lower the loss while past tasks were learned.',
  citation: 'Zenke, Poole and Ganguli (2017), "Continual Learning Through Synaptic Intelligence"',
  settings,

  beforeTask: ({ weights, kept }) => ({
    start: weights,
    path: tf.zerosLike(weights),
    importance: kept?.importance ?? tf.zerosLike(weights),
  }),

  // g + c Ω ⊙ (θ − θ*)
  steer: (gradient, { weights, kept, settings }) =>
    tf.add(gradient, tf.mul(tf.mul(kept.importance, tf.sub(weights, kept.start)), settings.siStrength)),

  // ω ← ω − g ⊙ Δθ, where g is without the penalty
  afterStep: ({ gradient, change }, { kept }) => ({ ...kept, path: tf.sub(kept.path, tf.mul(gradient, change)) }),

  // Ω ← Ω + max(0, ω / ((θ − θ*)² + ξ))
  consolidate({ weights, kept }) {
    const { start, path, importance } = kept as Kept;
    const gain = (): Flat => tf.relu(tf.div(path, tf.add(tf.squaredDifference(weights, start), DAMPING)));
    return { start, path, importance: tf.tidy(() => tf.add(importance, gain())) };
  },
});
