import { mean } from '../../../core/arrays';
import type { PlainMatrix } from '../linear/plain';

export function layerNorm(x: PlainMatrix, gain: number[], bias: number[], epsilon: number): PlainMatrix {
  return x.map((row) => {
    const centre = mean(row);
    const variance = mean(row.map((value) => (value - centre) ** 2));
    return row.map((value, j) => (gain[j] * (value - centre)) / Math.sqrt(variance + epsilon) + bias[j]);
  });
}
