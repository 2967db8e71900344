import { dot } from '../linear/plain';
import type { AdamSettings } from '.';

export function quadraticPull(
  gradient: number[],
  weights: number[],
  stiffness: number[],
  anchors: number[],
  strength: number,
): number[] {
  return gradient.map((g, i) => g + strength * (stiffness[i] * weights[i] - anchors[i]));
}

export function adam(
  [weights, mean, variance]: number[][],
  gradient: number[],
  { step, learningRate, clipNorm, weightDecay }: AdamSettings,
): number[][] {
  const clip = clipNorm > 0 ? Math.min(1, clipNorm / (Math.sqrt(dot(gradient, gradient)) + 1e-6)) : 1;
  const g = gradient.map((value, i) => clip * value + weightDecay * weights[i]);
  const m = mean.map((value, i) => 0.9 * value + 0.1 * g[i]);
  const v = variance.map((value, i) => 0.999 * value + 0.001 * g[i] ** 2);
  const move = (i: number): number => m[i] / (1 - 0.9 ** step) / (Math.sqrt(v[i] / (1 - 0.999 ** step)) + 1e-8);
  return [weights.map((value, i) => value - learningRate * move(i)), m, v];
}

export const addSquares = (sums: number[], x: number[]): number[] => sums.map((total, i) => total + x[i] ** 2);
