import { check, compareWithGradient } from '../check';
import { layer, rectifiedSum } from '.';
import * as plain from './plain';

const SHAPES = [
  [1, 1, 1],
  [3, 5, 7],
  [5, 28, 56],
  [4, 267, 31],
  [203, 9, 29],
  [266, 3, 2],
];

export default [
  ...SHAPES.flatMap(([rows, inputs, outputs]) =>
    ([undefined, 'relu'] as const).map((activation) =>
      check(`layer on mostly zeros: ${rows} rows, ${inputs} in, ${outputs} out, ${activation ?? 'linear'}`, (draw) =>
        compareWithGradient(
          (x, weight, bias) => layer(x, weight, bias, activation),
          (x, weight, bias) => plain.layer(x, weight, bias, activation),
          [
            draw.matrix(rows, inputs).map((row) => row.map((value) => (Math.abs(value) < 0.6 ? 0 : value))),
            draw.matrix(inputs, outputs),
            draw.vector(outputs),
          ],
        ),
      ),
    ),
  ),
  check('rectifiedSum', (draw) =>
    compareWithGradient(rectifiedSum, plain.rectifiedSum, [draw.vector(71), draw.vector(71)]),
  ),
];
