// Permuted EWC:  L + (λ / 2) Σ_τ α^π(τ) F_τ (θ − θ*_τ)²,  where π is a random order of the past tasks
// π is drawn anew after each task, so every task's own arrays are kept.

import * as tf from '@tensorflow/tfjs';
import { quadraticPull } from '../../compute/kernels/optimiser';
import { range } from '../../core/arrays';
import type { Flat } from '../../core/learner';
import { defineMethod } from '../../training/method';
import { HISTORY_REPEATS } from '../shared/citations';
import { addTask, EWC_FAMILY, type QuadraticPenalty } from '../shared/quadratic-penalty';
import { alpha, lambda } from '../shared/settings';

const settings = { lambda, alpha };

export default defineMethod<typeof settings, { tasks: QuadraticPenalty[]; dealt: QuadraticPenalty }>({
  ...EWC_FAMILY,
  name: 'ewc-permuted',
  title: 'Permuted EWC',
  summary: "Decayed EWC's strengths, given to the past tasks in a random order, anew for each task.",
  citation: HISTORY_REPEATS,
  settings,
  async *consolidate(at) {
    const tasks = [...(at.kept?.tasks ?? []), yield* addTask({ ...at, kept: undefined }, 0)];
    const ages = at.random('permutation').shuffled(range(tasks.length));
    const total = (part: keyof QuadraticPenalty): Flat =>
      tf.tidy(() => tf.addN(tasks.map((task, i) => tf.mul(task[part], at.settings.alpha ** (ages[i] + 1)))));
    return { tasks, dealt: { stiffness: total('stiffness'), anchors: total('anchors') } };
  },
  steer: (gradient, { weights, kept, settings }) => quadraticPull(gradient, weights, kept.dealt, settings.lambda),
});
