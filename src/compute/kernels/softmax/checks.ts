import * as tf from '@tensorflow/tfjs';
import { check, compare, compareWithGradient } from '../check';
import { crossEntropy, sampleLabels } from '.';
import * as plain from './plain';

export default [
  ...[
    [1, 1, 1],
    [5, 7, 3],
    [70, 131, 5],
    [4, 9, 200],
  ].map(([rows, classes, scale]) =>
    check(`crossEntropy: ${rows} rows, ${classes} classes, logits up to ${scale}`, (draw) => {
      const labels = draw.picks(rows, classes);
      return compareWithGradient(
        (logits) => crossEntropy(logits, tf.tensor1d(labels, 'int32'), 0.25),
        (logits) => plain.crossEntropy(logits, labels, 0.25),
        [draw.matrix(rows, classes, scale)],
      );
    }),
  ),
  ...[1, 7, 70].map((classes) =>
    check(`crossEntropy with a teacher: ${classes} classes`, (draw) => {
      const [labels, earlier, shares] = [draw.picks(3, classes), draw.matrix(3, classes, 3), [0, 0.25, 1]];
      const teacher = { logits: tf.tensor(earlier), shares: Float32Array.from(shares) };
      return compareWithGradient(
        (logits) => crossEntropy(logits, tf.tensor1d(labels, 'int32'), 0.25, teacher),
        (logits) => plain.distilledEntropy(logits, labels, 0.25, earlier, shares),
        [draw.matrix(3, classes, 3)],
      );
    }),
  ),
  check('sampleLabels', (draw) => {
    const logits = draw.matrix(90, 71, 4);
    const uniforms = Float32Array.from(logits, () => draw.float());
    return compare(sampleLabels(tf.tensor(logits), uniforms), plain.sampleLabels(logits, [...uniforms]), 0);
  }),
];
