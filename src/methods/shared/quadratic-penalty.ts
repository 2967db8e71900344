import * as tf from '@tensorflow/tfjs';
import type { Flat } from '../../core/learner';
import type { Settings } from '../../core/settings';
import type { Work } from '../../core/work';
import type { Context } from '../../training/method';
import { fisher } from './fisher';

/**
 * Σ_τ ½ w_τ F_τ (θ − θ*_τ)² over any number of tasks has the gradient stiffness ⊙ θ − anchors, where
 * stiffness = Σ_τ w_τ F_τ and anchors = Σ_τ w_τ F_τ ⊙ θ*_τ. `quadraticPull` adds that gradient, times a strength.
 */
export type QuadraticPenalty = { stiffness: Flat; anchors: Flat };

/** Multiplies every w_τ by `decay`, and adds the task just learned with w = 1. */
export async function* addTask(
  at: Context<Settings, QuadraticPenalty | undefined>,
  decay: number,
): Work<QuadraticPenalty> {
  const importance = yield* fisher(at);
  const penalty = tf.tidy(() => ({
    stiffness: tf.add(tf.mul(at.kept?.stiffness ?? 0, decay), importance),
    anchors: tf.add(tf.mul(at.kept?.anchors ?? 0, decay), tf.mul(importance, at.weights)),
  }));
  importance.dispose();
  return penalty;
}

/** The fields that EWC and its variants have in common. */
export const EWC_FAMILY = {
  kind: 'penalty',
  usesFisher: true,
  keepsRate: true,
  cost: () => ({ extraPasses: 2 }),
} as const;
