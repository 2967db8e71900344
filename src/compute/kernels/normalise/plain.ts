import { mean } from '../../../core/arrays';
import type { Matrix } from '../linear/plain';

export function unitRows(x: Matrix): Matrix {
  return x.map((row) => row.map((value) => value / Math.hypot(...row)));
}

export function layerNorm(x: Matrix, gain: number[], bias: number[], epsilon: number): Matrix {
  return x.map((row) => {
    const centre = mean(row);
    const variance = mean(row.map((value) => (value - centre) ** 2));
    return row.map((value, j) => (gain[j] * (value - centre)) / Math.sqrt(variance + epsilon) + bias[j]);
  });
}
