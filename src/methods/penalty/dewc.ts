// Decayed EWC, in task t:  L + (λ / 2) Σ_τ α^(t − τ) F_τ (θ − θ*_τ)²
// F_τ is the Fisher information of past task τ, and θ*_τ the weights that it ended with.

import { quadraticPull } from '../../compute/kernels/optimiser';
import { defineMethod } from '../../training/method';
import { HISTORY_REPEATS } from '../shared/citations';
import { addTask, EWC_FAMILY, type QuadraticPenalty } from '../shared/quadratic-penalty';
import { alpha, lambda } from '../shared/settings';

const settings = { lambda, alpha };

/** The strength of each past task, the oldest first. */
export function decayedStrengths(strength: number, decay: number, pastTasks: number): number[] {
  return Array.from({ length: pastTasks }, (_, task) => strength * decay ** (pastTasks - task));
}

export default defineMethod<typeof settings, QuadraticPenalty>({
  ...EWC_FAMILY,
  name: 'dewc',
  title: 'Decayed EWC',
  summary: 'EWC in which older tasks count less: one that is k tasks old has strength λ·αᵏ.',
  citation: HISTORY_REPEATS,
  settings,
  consolidate: (at) => addTask(at, at.settings.alpha),
  steer: (gradient, { weights, kept, settings }) =>
    quadraticPull(gradient, weights, kept, settings.lambda * settings.alpha),
});
