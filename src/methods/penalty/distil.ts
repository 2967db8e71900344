// Distillation:  −Σ_c [(1 − s) y_c + s q_c] log p_c
// y is the true answer, q the previous model's softmax, p this model's, and s the share of q in the target.

import * as tf from '@tensorflow/tfjs';
import { crossEntropy } from '../../compute/kernels/softmax';
import type { Flat, Logits, Task } from '../../core/learner';
import type { Settings } from '../../core/settings';
import { defineMethod } from '../../training/method';

const share = { min: 0, max: 1 };
const settings = {
  distilNew: {
    label: 'Distil new',
    help: "The share of a new example's target that is the old model's answer.",
    default: 0.1,
    ...share,
  },
  distilOld: { label: 'Distil old', help: 'The same, for an example that is replayed.', default: 0.5, ...share },
} satisfies Settings;

/** Each task's training examples, to tell them from replayed ones. */
const members = new WeakMap<Task, Set<number>>();

export default defineMethod<typeof settings, Flat>({
  name: 'distil',
  title: 'Distillation',
  kind: 'penalty',
  summary:
    "Mixes each true answer with the previous model's, so that what that knew of the other answers is passed on.",
  citation: 'Li and Hoiem (2016), "Learning without Forgetting"',
  settings,
  consolidate: ({ weights }) => weights,
  terms(terms, { task, kept, settings: { distilNew, distilOld } }) {
    if (distilNew + distilOld === 0) return terms;
    const current = members.get(task) ?? new Set(task.train);
    members.set(task, current);
    const onLogits = ({ logits, labels, examples, teacher, scale }: Logits): tf.Tensor => {
      const shares = Float32Array.from(examples, (id) => (current.has(id) ? distilNew : distilOld));
      return crossEntropy(logits, labels, scale, teacher && { logits: teacher, shares });
    };
    return terms.map((term) => ({ ...term, teacher: kept, onLogits }));
  },
  cost: () => ({ extraGradients: 0.4 }),
});
