import { sum } from '../../../core/arrays';
import type { PlainMatrix } from '../linear/plain';

export function layer(x: PlainMatrix, weight: PlainMatrix, bias: number[], activation?: 'relu'): PlainMatrix {
  const sums = x.map((row) => bias.map((start, j) => start + sum(row.map((value, i) => value * weight[i][j]))));
  return activation ? sums.map((row) => row.map((value) => Math.max(0, value))) : sums;
}

export const rectifiedSum = (a: number[], b: number[]): number[] => a.map((value, i) => Math.max(0, value + b[i]));
