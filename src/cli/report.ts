import { SIMULATED_NAME } from '../data/simulated-events';
import type { Experiment } from '../experiment/experiment';
import type { RunRecord } from '../experiment/record';
import { variedSettings } from '../experiment/runs';
import { estimateInWords, figureOf, groupIntoSeries } from '../experiment/series';
import { alignColumns } from './table';

/** A row for each strategy and point of the grid. */
export function summaryTable(experiment: Experiment, records: RunRecord[]): string {
  const varied = variedSettings(experiment);
  const rows = groupIntoSeries(records.filter(({ status }) => status === 'finished')).map((series) => [
    series[0].spec.strategy,
    ...varied.map((key) => String(series[0].spec.settings[key] ?? '–')),
    String(series.length),
    estimateInWords(figureOf(series, 'mrr', 'average')),
    estimateInWords(figureOf(series, 'mrr', 'current')),
    estimateInWords(figureOf(series, 'mrr', 'backwardTransfer'), true),
  ]);
  const spread = experiment.seeds.length > 1 ? ', as means with 95% intervals over seeds' : '';
  const title = `Test MRR on ${experiment.data?.name ?? SIMULATED_NAME} (${experiment.settings.filter.join(', ')} ranks)${spread}`;
  return `${title}\n${alignColumns([['strategy', ...varied, 'seeds', 'average', 'current', 'BWT'], ...rows])}`;
}
