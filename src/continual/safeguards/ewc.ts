// Elastic weight consolidation adds the penalty Σ_τ (λ_τ / 2) · Σ_i F_τ,i (θ_i − θ*_τ,i)² over past tasks τ.
import * as tf from '@tensorflow/tfjs';
import { quadraticPull } from '../../compute/kernels/optimiser';
import type { Flat } from '../../core/learner';
import type { Settings } from '../../core/settings';
import type { Work } from '../../core/work';
import { HISTORY_REPEATS } from '../citations';
import { defineMethod, type Context } from '../method';
import { fisher } from './fisher';

export const lambda = {
  label: 'λ',
  help: 'How firmly important weights are held where they were.',
  default: 10,
  min: 0,
  max: 1e9,
  hasAuto: true,
  stops: [0, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000],
} satisfies Settings[string];

export const alpha = {
  label: 'α',
  help: "How much of a past task's hold is left after each new one.",
  default: 0.9,
  min: 0,
  max: 1,
  stops: Array.from({ length: 21 }, (_, i) => i / 20),
} satisfies Settings[string];

/** However many tasks there are, the penalty's gradient is stiffness ⊙ θ − anchors, times a number. */
export type Springs = { stiffness: Flat; anchors: Flat };

/** stiffness ← decay · stiffness + F, and anchors ← decay · anchors + F ⊙ θ*. */
export async function* addSprings(at: Context<Settings, Springs | undefined>, decay: number): Work<Springs> {
  const importance = yield* fisher(at);
  const springs = tf.tidy(() => ({
    stiffness: tf.add(tf.mul(at.kept?.stiffness ?? 0, decay), importance),
    anchors: tf.add(tf.mul(at.kept?.anchors ?? 0, decay), tf.mul(importance, at.weights)),
  }));
  importance.dispose();
  return springs;
}

/** What the variants of EWC have in common. */
export const elastic = {
  kind: 'penalty',
  citation: HISTORY_REPEATS,
  usesFisher: true,
  cost: () => ({ extraPasses: 2 }),
} as const;

const equal = defineMethod<{ lambda: typeof lambda }, Springs>({
  ...elastic,
  name: 'ewc',
  title: 'EWC',
  summary: 'Holds the weights that mattered to each past task, each with strength λ.',
  citation: 'Kirkpatrick et al. (2017), "Overcoming catastrophic forgetting in neural networks"',
  settings: { lambda },
  consolidate: (at) => addSprings(at, 1),
  steer: (gradient, { weights, kept, settings }) => quadraticPull(gradient, weights, kept, settings.lambda),
});

const decayed = defineMethod<{ lambda: typeof lambda; alpha: typeof alpha }, Springs>({
  ...elastic,
  name: 'dewc',
  title: 'Decayed EWC',
  summary: 'EWC in which older tasks hold less: one that is k tasks old has strength λ·αᵏ.',
  settings: { lambda, alpha },
  consolidate: (at) => addSprings(at, at.settings.alpha),
  steer: (gradient, { weights, kept, settings }) =>
    quadraticPull(gradient, weights, kept, settings.lambda * settings.alpha),
});

export default [equal, decayed];
