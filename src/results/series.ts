import { bisector } from 'd3-array';
import { groupBy, mean } from '../core/arrays';
import type { DownstreamScore } from '../core/learner';
import { labOf } from '../experiment/labs';
import { runKey } from '../experiment/runs';
import { sampleName } from '../training/measure';
import type { CurvePoint } from '../training/state';
import { matrixOf, summarise, type Matrix, type Summary } from '../training/summary';
import { isFinished, type RunRecord } from './record';
import { estimateOver, type Estimate } from './statistics';

/** Runs that differ only in their seed. */
export type Series = RunRecord[];

export type SummaryKey = keyof Summary;

export function groupIntoSeries(records: RunRecord[]): Series[] {
  return groupBy(records, ({ spec }) => spec.strategy + runKey({ ...spec, seed: 0 }));
}

/** The runs that have got furthest, so that a mean never mixes different seeds in different rows. */
export function furthestRuns(series: Series): Series {
  const rows = ({ cells }: RunRecord): number => cells.at(-1)?.afterTask ?? -1;
  const furthest = Math.max(...series.map(rows));
  return series.filter((record) => rows(record) === furthest);
}

export const scoredAmong = (metrics: string[], records: RunRecord[]): string[] =>
  metrics.filter((name) => records.some(({ cells }) => cells.some(({ metric }) => metric === name)));

/** The metrics that tables show: those of the lab's that were scored, since a dataset may lack intents or reactions. */
export function watchedMetrics(records: RunRecord[]): string[] {
  const { watched } = labOf(records[0].spec);
  const scored = scoredAmong(watched, records);
  return scored.length > 0 ? scored : watched;
}

export const mainMetric = (records: RunRecord[]): string => watchedMetrics(records)[0];

export function meanMatrix(series: Series, metric: string): Matrix {
  const matrices = furthestRuns(series).map(({ cells }) => matrixOf(cells, metric));
  const at = (after: number, on: number): number[] => matrices.flatMap((matrix) => matrix[after]?.[on] ?? []);
  return matrices[0].map((row, after) => row.map((_, on) => mean(at(after, on))));
}

/** Where seeds meet the tasks in different orders, a mean is by place in the order, and the tasks are named so. */
export function taskNamesOf(series: Series): string[] | undefined {
  const [first, ...others] = furthestRuns(series).flatMap(({ outline }) => (outline ? [outline.taskNames] : []));
  return others.some((names) => names.join() !== first.join()) ? first.map((_, i) => `Task ${i + 1}`) : first;
}

/** Any figure of each finished run that has one. */
export function valuesBySeed(series: Series, figure: (record: RunRecord) => number | undefined): Map<number, number> {
  const all = series.filter(isFinished).map((record) => [record.spec.seed, figure(record)] as const);
  return new Map(all.filter((pair): pair is [number, number] => pair[1] !== undefined));
}

/** What guessing scores in a series' runs, if that is far from 0. */
export const chanceIn = ([{ spec, outline }]: Series): number | undefined => outline?.chance ?? labOf(spec).chance;

/** Each seed's figure, after some task or else at the end of a finished run. */
export function bySeed(series: Series, metric: string, figure: SummaryKey, afterTask?: number): Map<number, number> {
  const values = new Map<number, number>();
  for (const { spec, cells, status } of series) {
    if (afterTask === undefined && status !== 'finished') continue;
    const value = summarise(matrixOf(cells, metric), afterTask)[figure];
    if (value !== undefined) values.set(spec.seed, value);
  }
  return values;
}

export function downstreamBySeed(series: Series, test: string, model: DownstreamScore['model']): Map<number, number> {
  const values = new Map<number, number>();
  for (const { spec, trials = [] } of series)
    for (const trial of trials) if (trial.test === test && trial.model === model) values.set(spec.seed, trial.accuracy);
  return values;
}

export function figureOf(series: Series, metric: string, figure: SummaryKey, afterTask?: number): Estimate | undefined {
  return estimateOver(bySeed(series, metric, figure, afterTask));
}

/** a − b for each seed that both have. A seed fixes the split and the first weights, so this takes out most of the noise. */
export function paired(a: Map<number, number>, b: Map<number, number>): Map<number, number> {
  return new Map(
    [...a].filter(([seed]) => b.has(seed)).map(([seed, value]) => [seed, value - (b.get(seed) as number)]),
  );
}

export function difference(a: Series, b: Series, metric: string, figure: SummaryKey): Estimate | undefined {
  return estimateOver(paired(bySeed(a, metric, figure), bySeed(b, metric, figure)));
}

/** 0.512 ± 0.003, or +0.012 ± 0.003 when `signed`. */
export function estimateInWords(value: Estimate | undefined, signed = false, decimals = 3): string {
  if (!value) return '–';
  const digits = Math.abs(value.mean).toFixed(decimals);
  const sign = Number(digits) === 0 ? '' : value.mean < 0 ? '−' : signed ? '+' : '';
  return sign + digits + (value.margin === undefined ? '' : ` ± ${value.margin.toFixed(decimals)}`);
}

const nearest = bisector(({ position }: CurvePoint) => position).center;

/**
 * A task's curve, as the mean over seeds, as far as they have all got. Seeds whose tasks differ in size may be measured at
 * other moments. Each then gives its nearest point.
 */
export function meanCurve(series: Series, metric: string, task: number): { at: number; mean: number }[] {
  const curves = series.flatMap((record) => {
    const own = record.curve.filter((point) => point.metric === sampleName(metric) && point.onTask === task);
    return own.length === 0 && isFinished(record) ? [] : [own];
  });
  const reached = Math.min(...curves.map((curve) => curve.at(-1)?.position ?? -Infinity));
  return (curves.at(0) ?? [])
    .filter(({ position }) => position <= reached)
    .map(({ position }, i) => ({
      at: position,
      mean: mean(curves.map((curve) => curve[curve[i]?.position === position ? i : nearest(curve, position)].value)),
    }));
}
