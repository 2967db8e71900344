import { check, compareWithGradient } from '../check';
import { layerNorm } from '.';
import * as plain from './plain';

export default [3, 8, 131].flatMap((width) => [
  check(`layerNorm: width ${width}`, (draw) =>
    compareWithGradient(
      (x, gain, bias) => layerNorm(x, gain, bias, 0.01),
      (x, gain, bias) => plain.layerNorm(x, gain, bias, 0.01),
      [draw.matrix(3, width, 3), draw.vector(width), draw.vector(width)],
    ),
  ),
  check(`layerNorm with a residual: width ${width}`, (draw) =>
    compareWithGradient(
      (x, residual, gain, bias) => layerNorm(x, gain, bias, 0.01, residual),
      (x, residual, gain, bias) =>
        plain.layerNorm(
          x.map((row, i) => row.map((value, j) => value + residual[i][j])),
          gain,
          bias,
          0.01,
        ),
      [draw.matrix(3, width, 3), draw.matrix(3, width), draw.vector(width), draw.vector(width)],
    ),
  ),
]);
