// EWC, term by term, for changing:  L + (λ / 2) Σ_τ F_τ (θ − θ*_τ)²
// It keeps each task's arrays, where the built-in EWC keeps their sums, so the two agree only up to rounding.
import { defineMethod, lambda, tf } from 'forgetting-lab';
import { fisher } from 'forgetting-lab/parts';

export default defineMethod({
  name: 'ewc-written-out',
  title: 'EWC, written out',
  kind: 'penalty',
  summary: 'Penalises changes to the weights that mattered to each past task.',
  citation: 'Kirkpatrick et al. (2017), "Overcoming catastrophic forgetting in neural networks"',
  usesFisher: true,
  keepsRate: true,
  settings: { lambda },

  // After each task, keep its F and its θ*.
  async *consolidate(at) {
    const importance = yield* fisher(at);
    return [...(at.kept ?? []), { importance, anchor: at.weights }];
  },

  // In each step, add the penalty's gradient, λ F (θ − θ*), for each past task.
  steer(gradient, { weights, kept, settings }) {
    for (const { importance, anchor } of kept) {
      const pull = tf.mul(importance, tf.sub(weights, anchor));
      gradient = tf.add(gradient, tf.mul(pull, settings.lambda));
    }
    return gradient;
  },
});
