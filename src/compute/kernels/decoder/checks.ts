import * as tf from '@tensorflow/tfjs';
import { sum } from '../../../core/arrays';
import { check, compare } from '../check';
import { linear, transposed } from '../linear/plain';
import { sampledLinear } from '.';

export default [
  check('sampledLinear keeps every large entry of the gradient', (draw) => {
    const [x, weight] = [draw.matrix(9, 7), draw.matrix(1003, 7)];
    const dy = draw.matrix(9, 1003).map((row, i) => row.map((value) => (i > 0 && Math.abs(value) > 0.9 ? value : 0)));
    const inputs = [x, weight, draw.vector(1003)].map((values) => tf.tensor(values));
    const gradients = tf.grads((...given) => sampledLinear(given[0], given[1], given[2], draw))(inputs, tf.tensor(dy));
    const expected = [linear(dy, transposed(weight)), linear(transposed(dy), transposed(x)), transposed(dy).map(sum)];
    return Promise.all(gradients.map((gradient, i) => compare(gradient, expected[i])));
  }),
];
