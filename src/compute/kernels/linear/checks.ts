import * as tf from '@tensorflow/tfjs';
import { check, compare, compareWithGradient } from '../check';
import { linear, product } from '.';
import * as plain from './plain';
import { tileFor, TILES } from './tiles';

/** The larger ones cross the edges of every tile, strip and block. */
const SHAPES = [
  [1, 1, 1],
  [3, 5, 7],
  [4, 8, 8],
  [33, 17, 35],
  [6, 325, 261],
  [326, 9, 10],
];

const ofLengthOne = (x: plain.PlainMatrix): plain.PlainMatrix =>
  x.map((row) => row.map((value) => value / Math.hypot(...row)));

export default [
  ...SHAPES.flatMap(([rows, inputs, outputs]) => [
    check(`linear: ${rows} rows, ${inputs} in, ${outputs} out`, async (draw) => {
      const [x, weight, bias] = [draw.matrix(rows, inputs), draw.matrix(outputs, inputs), draw.vector(outputs)];
      return [
        ...(await compareWithGradient((...given) => linear(given[0], given[1], given[2]), plain.linear, [
          x,
          weight,
          bias,
        ])),
        ...(await compareWithGradient((...given) => linear(given[0], given[1]), plain.linear, [x, weight])),
      ];
    }),
    check(`a product that may round: ${rows} × ${inputs} × ${outputs}`, (draw) => {
      const [a, b] = [rows, outputs].map((lines) => ofLengthOne(draw.matrix(lines, inputs)));
      const forms = [
        [a, b, 'b'],
        [a, plain.transposed(b), 'neither'],
        [plain.transposed(a), plain.transposed(b), 'a'],
      ] as const;
      const products = forms.map(([x, y, transpose]) =>
        product(tf.tensor(x), tf.tensor(y), transpose, { mayRound: true }),
      );
      return Promise.all(products.map((c) => compare(c, plain.linear(a, b), 0.015)));
    }),
  ]),
  check('every tile gives the same product', async (draw) => {
    const [x, weight, bias] = [draw.matrix(70, 37), draw.matrix(131, 37), draw.vector(131)];
    const expected = plain.linear(x, weight, bias);
    const resultsOf = tf.valueAndGrads((...given) => linear(given[0], given[1], given[2]));
    const [chosen, results] = [tileFor.narrow, [] as number[][]];
    for (const place of TILES.keys()) {
      tileFor.narrow = place;
      const { value, grads } = resultsOf(
        [x, weight, bias].map((values) => tf.tensor(values)),
        tf.tensor(expected),
      );
      tileFor.narrow = chosen;
      results.push(
        (await Promise.all([value, ...grads].map((tensor) => tensor.data()))).flatMap((values) => [...values]),
      );
    }
    const [first, ...others] = results;
    return Promise.all([
      compare(first.slice(0, 70 * 131), expected),
      ...others.map((result) => compare(result, first, 0)),
    ]);
  }),
  check('linear on no rows gives its weights a gradient of zeros', (draw) => {
    const gradientsOf = tf.grads((weight, bias) => linear(tf.zeros([0, 3]), weight, bias));
    const gradients = gradientsOf([tf.tensor(draw.matrix(2, 3)), tf.tensor(draw.vector(2))], tf.zeros([0, 2]));
    return Promise.all(gradients.map((gradient) => compare(gradient, Array<number>(gradient.size).fill(0), 0)));
  }),
];
