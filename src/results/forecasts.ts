// The scores of forecasts: on the test period, and with several tasks on each next window too.
import { mean } from '../core/arrays';
import { labOf } from '../experiment/labs';
import { matrixOf } from '../training/summary';
import type { RunRecord } from './record';
import { estimateInWords, valuesBySeed, type Series } from './series';
import { estimateOver } from './statistics';

export interface ForecastTable {
  title: string;
  /** After the columns that name a row's series. */
  columns: string[];
  cellsOf(series: Series): string[];
}

/** A forecast after each task that has one. */
export const forecastsOf = ({ cells }: RunRecord, target: 'next' | 'test_period', metric: string): number[] =>
  cells.flatMap((cell) => (cell.metric === `${target}_${metric}` ? cell.value : []));

/** Once the training period has been learned. If that is one task, its test events are the test period. */
export function onTestPeriod(record: RunRecord, metric: string): number | undefined {
  const hasWindows = record.cells.some((cell) => cell.metric.startsWith('test_period_'));
  return hasWindows ? forecastsOf(record, 'test_period', metric).at(-1) : matrixOf(record.cells, metric)[1]?.[0];
}

export function onNextWindows(record: RunRecord, metric: string): number | undefined {
  const scores = forecastsOf(record, 'next', metric);
  return scores.length > 0 ? mean(scores) : undefined;
}

export const isForecast = ([{ spec }]: Series): boolean => labOf(spec).forecasts?.areMade(spec.settings) ?? false;

export function forecastTables(all: Series[]): ForecastTable[] {
  const runs = all.filter(isForecast).flat();
  if (runs.length === 0) return [];
  const columns = labOf(runs[0].spec).forecasts?.columns ?? {};
  const [[main, name]] = Object.entries(columns);
  const inWords = (series: Series, figure: (record: RunRecord) => number | undefined): string =>
    estimateInWords(isForecast(series) ? estimateOver(valuesBySeed(series, figure)) : undefined);
  const rows = [...Array(Math.max(...runs.map((run) => forecastsOf(run, 'next', main).length))).keys()];
  const byTask = (target: 'next' | 'test_period', words: string): ForecastTable => ({
    title: `${name} on ${words}, after each task`,
    columns: rows.map((row) => String(row + 1)),
    cellsOf: (series) => rows.map((row) => inWords(series, (record) => forecastsOf(record, target, main).at(row))),
  });
  return [
    {
      title: `Forecasts of the test period, and their ${name} by kind of event`,
      columns: Object.values(columns),
      cellsOf: (series) => Object.keys(columns).map((metric) => inWords(series, (run) => onTestPeriod(run, metric))),
    },
    ...(rows.length > 0 ? [byTask('next', 'the next window'), byTask('test_period', 'the test period')] : []),
  ];
}
