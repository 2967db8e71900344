// Other ways to weigh the past tasks in the penalty of ewc.ts.
import * as tf from '@tensorflow/tfjs';
import { quadraticPull } from '../../compute/kernels/optimiser';
import { mean, range } from '../../core/arrays';
import type { Flat } from '../../core/learner';
import { defineMethod } from '../method';
import { addSprings, alpha, elastic, lambda, type Springs } from './ewc';
import { fisher } from './fisher';

const previousOnly = defineMethod<{ lambda: typeof lambda }, Springs>({
  ...elastic,
  name: 'ewc-previous',
  title: 'Previous-task EWC',
  summary: 'EWC in which only the task before holds the weights.',
  settings: { lambda },
  consolidate: (at) => addSprings(at, 0),
  steer: (gradient, { weights, kept, settings }) => quadraticPull(gradient, weights, kept, settings.lambda),
});

/** The strengths change places after each task, so every task's own arrays are needed. */
const permuted = defineMethod<{ lambda: typeof lambda; alpha: typeof alpha }, { tasks: Springs[]; dealt: Springs }>({
  ...elastic,
  name: 'ewc-permuted',
  title: 'Permuted EWC',
  summary: "Decayed EWC's strengths, dealt to the past tasks at random, anew for each task.",
  settings: { lambda, alpha },
  async *consolidate(at) {
    const tasks = [...(at.kept?.tasks ?? []), yield* addSprings({ ...at, kept: undefined }, 0)];
    const ages = at.random('permutation').shuffled(range(tasks.length));
    const total = (part: keyof Springs): Flat =>
      tf.tidy(() => tf.addN(tasks.map((task, i) => tf.mul(task[part], at.settings.alpha ** (ages[i] + 1)))));
    return { tasks, dealt: { stiffness: total('stiffness'), anchors: total('anchors') } };
  },
  steer: (gradient, { weights, kept, settings }) => quadraticPull(gradient, weights, kept.dealt, settings.lambda),
});

/** The strength of each past task under decayed EWC, the oldest first. */
export function decayedStrengths(strength: number, decay: number, pastTasks: number): number[] {
  return Array.from({ length: pastTasks }, (_, task) => strength * decay ** (pastTasks - task));
}

/** Decay also weakens the penalty as a whole. This has that weakening without the decay. */
const even = defineMethod<{ lambda: typeof lambda; alpha: typeof alpha }, Springs>({
  ...elastic,
  name: 'ewc-even',
  title: 'Even EWC',
  summary: "Decayed EWC's total strength, shared equally among the past tasks.",
  citation: 'A control of our own',
  settings: { lambda, alpha },
  consolidate: (at) => addSprings(at, 1),
  steer: (gradient, { weights, kept, settings, tasksBefore }) =>
    quadraticPull(gradient, weights, kept, mean(decayedStrengths(settings.lambda, settings.alpha, tasksBefore))),
});

const online = defineMethod<{ lambda: typeof lambda; alpha: typeof alpha }, Springs>({
  ...elastic,
  name: 'online-ewc',
  title: 'Online EWC',
  summary: 'EWC with one anchor, the latest weights, and an importance that fades by α after each task.',
  citation: 'Schwarz et al. (2018), "Progress & Compress: A scalable framework for continual learning"',
  settings: { lambda, alpha },
  async *consolidate(at) {
    const importance = yield* fisher(at);
    const stiffness = tf.tidy(() => tf.add(tf.mul(at.kept?.stiffness ?? 0, at.settings.alpha), importance));
    importance.dispose();
    return { stiffness, anchors: tf.mul(stiffness, at.weights) };
  },
  steer: (gradient, { weights, kept, settings }) => quadraticPull(gradient, weights, kept, settings.lambda),
});

export default [previousOnly, permuted, even, online];
