// Elastic weight consolidation:  L + (λ / 2) Σ_τ F_τ (θ − θ*_τ)²
// F_τ is the Fisher information of past task τ, and θ*_τ the weights that it ended with.

import { quadraticPull } from '../../compute/kernels/optimiser';
import { defineMethod } from '../../training/method';
import { addTask, EWC_FAMILY, type QuadraticPenalty } from '../shared/quadratic-penalty';
import { lambda } from '../shared/settings';

const settings = { lambda };

export default defineMethod<typeof settings, QuadraticPenalty>({
  ...EWC_FAMILY,
  name: 'ewc',
  title: 'EWC',
  summary: 'Penalises changes to the weights that mattered to each past task, each with strength λ.',
  citation: 'Kirkpatrick et al. (2017), "Overcoming catastrophic forgetting in neural networks"',
  settings,

  // After each task: stiffness ← stiffness + F_τ,  and anchors ← anchors + F_τ ⊙ θ*_τ
  consolidate: (at) => addTask(at, 1),

  // In each step: g + λ (stiffness ⊙ θ − anchors),  which is g + λ Σ_τ F_τ ⊙ (θ − θ*_τ)
  steer: (gradient, { weights, kept, settings }) => quadraticPull(gradient, weights, kept, settings.lambda),
});
