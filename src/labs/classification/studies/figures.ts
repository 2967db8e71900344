// Figures of a run that are not in its summary, over seeds.
import type { RunRecord } from '../../../results/record';
import { paired, valuesBySeed, type Series } from '../../../results/series';
import { estimateOver, type Estimate } from '../../../results/statistics';

export type Figure = (record: RunRecord) => number | undefined;

export const strategyIn = ([{ spec }]: Series): string => spec.strategy;
export const over = (series: Series, figure: Figure): Estimate | undefined =>
  estimateOver(valuesBySeed(series, figure));
export const gap = (a: Series = [], inA: Figure, b: Series = [], inB: Figure): Estimate | undefined =>
  estimateOver(paired(valuesBySeed(a, inA), valuesBySeed(b, inB)));
