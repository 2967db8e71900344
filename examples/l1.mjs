// A method. It keeps the weights near the previous task's with an L1 penalty:  L + c Σ |θ − θ*|
import { defineMethod, tf } from 'forgetting-lab';

export default defineMethod({
  name: 'l1',
  title: 'L1 anchor',
  kind: 'penalty',
  summary: 'Keeps each weight where it was, unless the new task pulls harder than a threshold.',
  citation: 'An example',
  settings: {
    threshold: { label: 'Threshold', help: 'The pull below which a weight stays put.', default: 0.001, min: 0, max: 1 },
  },

  // After each task: what to keep. Here that is θ*.
  consolidate: ({ weights }) => weights,

  // In each step: the gradient to follow, g + c sign(θ − θ*).
  steer: (gradient, { weights, kept, settings }) =>
    tf.add(gradient, tf.mul(tf.sign(tf.sub(weights, kept)), settings.threshold)),
});
