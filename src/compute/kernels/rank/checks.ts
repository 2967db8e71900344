import * as tf from '@tensorflow/tfjs';
import { bagsOf, check, compare } from '../check';
import { rank } from '.';
import * as plain from './plain';

export default [
  check('rank, with ties, shared rows and classes left out', (draw) => {
    const logits = Array.from({ length: 12 }, () => draw.picks(133, 9));
    const [rowOf, labels] = [draw.picks(20, 12), draw.picks(20, 133)];
    const leftOut = labels.map((label, i) => [...new Set(draw.picks(i * 6, 133))].filter((other) => other !== label));
    const ranks = rank(tf.tensor(logits), Int32Array.from(rowOf), Int32Array.from(labels), bagsOf(leftOut));
    return compare(
      ranks,
      plain.rank(
        rowOf.map((row) => logits[row]),
        labels,
        leftOut,
      ),
      0,
    );
  }),
  check('rank puts a model that scores all alike in the middle, and marks one that has diverged', () => {
    const logits = [
      [2, 2, 2, 2, 2],
      [1, NaN, 3, 4, 5],
      [1, Infinity, 3, 4, 5],
      [1, 9, 3, 4, 5],
    ];
    return compare(rank(tf.tensor(logits), Int32Array.of(0, 1, 2, 3), Int32Array.of(1, 1, 1, 1)), [3, 0, 0, 1], 0);
  }),
];
