// Learning without Forgetting, in task t:  (1/t) L(B) − (1 − 1/t) T² · mean over B of Σ_c q_c log p_c
// p is this model's softmax at the temperature T, and q the previous model's, both on the new task's batch B.

import * as tf from '@tensorflow/tfjs';
import { crossEntropy } from '../../compute/kernels/softmax';
import type { Flat, Logits } from '../../core/learner';
import type { Settings } from '../../core/settings';
import { defineMethod } from '../../training/method';
import { balanced } from '../shared/balance';

const settings = {
  lwfTemperature: {
    label: 'LwF temperature',
    help: "What both models' logits are divided by. Higher values pass on more of the unlikely answers.",
    default: 2,
    min: 0.1,
    max: 100,
    sweep: [1, 2, 4, 8],
  },
} satisfies Settings;

export default defineMethod<typeof settings, Flat>({
  name: 'lwf',
  title: 'Learning without Forgetting',
  kind: 'penalty',
  summary: "LwF: on the new task's examples, it also learns to give the previous model's answers. It stores none.",
  citation: 'Li and Hoiem (2016), "Learning without Forgetting"',
  settings,
  consolidate: ({ weights }) => weights,
  terms(terms, { learner, kept, tasksBefore, settings: { lwfTemperature: T } }) {
    const onLogits = ({ logits, labels, teacher = logits, scale }: Logits): tf.Tensor => {
      const target = { logits: tf.mul(teacher, 1 / T), shares: new Float32Array(labels.size).fill(1) };
      return crossEntropy(tf.mul(logits, 1 / T), labels, scale * T ** 2, target);
    };
    // A model with a head for each task is held to its old answers at every past head.
    const heads = Math.min(tasksBefore, learner.classifier?.heads ?? 1);
    const term = { ids: terms[0].ids, weight: 1 / heads, teacher: kept, onLogits };
    return balanced(
      terms,
      Array.from({ length: heads }, (_, head) => ({ ...term, head })),
      tasksBefore,
    );
  },
  cost: (_, past) => ({ extraGradients: Math.min(1, past) }),
});
