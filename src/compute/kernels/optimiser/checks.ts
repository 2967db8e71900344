import * as tf from '@tensorflow/tfjs';
import { check, compare } from '../check';
import { dot as plainDot } from '../linear/plain';
import { adam, addSquares, dot, quadraticPull } from '.';
import * as plain from './plain';

export default [
  ...[1, 9001].map((size) =>
    check(`dot, addSquares and quadraticPull over ${size} weights`, (draw) => {
      const [a, b, c, d] = draw.matrix(4, size);
      const [gradient, weights, stiffness, anchors] = [a, b, c, d].map((values) => tf.tensor(values));
      return Promise.all([
        compare(dot(gradient, weights), plainDot(a, b)),
        compare(addSquares(gradient, weights), plain.addSquares(a, b)),
        compare(quadraticPull(gradient, weights, { stiffness, anchors }, 2.5), plain.quadraticPull(a, b, c, d, 2.5)),
      ]);
    }),
  ),
  ...[
    [0, 4101],
    [1, 4101],
    [1000, 4101],
    [1, 3],
  ].map(([clipNorm, size]) =>
    check(`adam, clipping at ${clipNorm}, on ${size} weights`, (draw) => {
      const settings = { step: 3, learningRate: 0.1, clipNorm, weightDecay: 0.01 };
      const state = [
        draw.vector(size),
        draw.vector(size, 0.1),
        draw.vector(size, 0.01).map((value) => Math.abs(value) + 1e-4),
      ];
      const gradient = draw.vector(size);
      const [weights, mean, variance] = state.map((values) => tf.tensor(values));
      const next = adam(weights, tf.tensor(gradient), { mean, variance }, settings);
      const expected = plain.adam(state, gradient, settings);
      const tensors = [next.weights, next.moments.mean, next.moments.variance];
      return Promise.all(tensors.map((tensor, i) => compare(tensor, expected[i], 1e-5, 0)));
    }),
  ),
];
