import { mean, sum } from '../core/arrays';

/**
 * Student's t at 97.5%, for 1 to 10 degrees of freedom. Beyond that, a series that is good to two decimals.
 * A library's quantile function would add a seventh to the first screen's script.
 */
const T_QUANTILES = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228];

export interface Estimate {
  mean: number;
  /** Half the width of a 95% interval for the mean. One value gives none. */
  margin?: number;
}

export function estimate(values: number[]): Estimate {
  const centre = mean(values);
  const freedom = values.length - 1;
  if (freedom < 1) return { mean: centre };
  const variance = sum(values.map((value) => (value - centre) ** 2)) / freedom;
  const quantile = T_QUANTILES[freedom - 1] ?? 1.96 + 2.372 / freedom + 3 / freedom ** 2;
  return { mean: centre, margin: quantile * Math.sqrt(variance / values.length) };
}

export function estimateOver(bySeed: Map<number, number>): Estimate | undefined {
  return bySeed.size > 0 ? estimate([...bySeed.values()]) : undefined;
}
