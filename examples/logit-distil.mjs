// A method with a loss of its own:  L + c · mean of (z − z*)²,  where z* is the previous model's logits
import { defineMethod, tf } from 'forgetting-lab';

export default defineMethod({
  name: 'logit-distil',
  title: 'Logit distillation',
  kind: 'penalty',
  summary: "Keeps the batch's logits near the previous model's.",
  citation: 'An example',
  settings: { pull: { label: 'Pull', help: 'The weight of the added term.', default: 1, min: 0, max: 1000 } },
  consolidate: ({ weights }) => weights,
  terms: (terms, { kept, settings }) => [
    ...terms,
    {
      ids: terms[0].ids,
      weight: settings.pull,
      teacher: kept,
      onLogits: ({ logits, teacher = logits, scale }) =>
        tf.mul(tf.sum(tf.mean(tf.squaredDifference(logits, teacher), 1)), scale),
    },
  ],
});
