// Even EWC, in task t:  L + (s / 2) Σ_τ F_τ (θ − θ*_τ)²,  where s = mean_τ λ α^(t − τ)
// Decay also weakens the penalty as a whole. This control has that weakening without the decay.

import { quadraticPull } from '../../compute/kernels/optimiser';
import { mean } from '../../core/arrays';
import { defineMethod } from '../../training/method';
import { addTask, EWC_FAMILY, type QuadraticPenalty } from '../shared/quadratic-penalty';
import { alpha, lambda } from '../shared/settings';
import { decayedStrengths } from './dewc';

const settings = { lambda, alpha };

export default defineMethod<typeof settings, QuadraticPenalty>({
  ...EWC_FAMILY,
  name: 'ewc-even',
  title: 'Even EWC',
  summary: "Decayed EWC's total strength, shared equally among the past tasks.",
  citation: 'A control of our own',
  settings,
  consolidate: (at) => addTask(at, 1),
  steer: (gradient, { weights, kept, settings, tasksBefore }) =>
    quadraticPull(gradient, weights, kept, mean(decayedStrengths(settings.lambda, settings.alpha, tasksBefore))),
});
