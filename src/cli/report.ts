import { inSentence } from '../core/text';
import { dataName, headlineOf, type Experiment } from '../experiment/experiment';
import { labOf } from '../experiment/labs';
import { variedSettings } from '../experiment/runs';
import { studyOf } from '../experiment/studies';
import { domainsOf, transferOn } from '../results/domains';
import { DOWNSTREAM_COLUMNS, downstreamCells, downstreamTests } from '../results/downstream';
import { forecastTables } from '../results/forecasts';
import { dataNotices } from '../results/outline';
import { isFinished, type RunRecord } from '../results/record';
import {
  estimateInWords,
  figureOf,
  groupIntoSeries,
  mainMetric,
  scoredAmong,
  watchedMetrics,
  type Series,
} from '../results/series';
import { analyseStudy, verdictOn } from '../results/study';
import { studyTitle } from '../results/study-files';
import { bestByValidation } from '../results/sweep';
import type { ResultsFolder } from './results-folder';
import { alignColumns } from './table';
import { print, warn } from './terminal';

/** A table for each metric and each downstream test, with a row for each strategy and point of the grid. */
function summaryTables(experiment: Experiment, records: RunRecord[]): string {
  const varied = variedSettings(experiment);
  const all = groupIntoSeries(records);
  const table = (title: string, columns: string[], cellsOf: (series: Series) => string[]): string => {
    const rows = all.map((series) => [
      series[0].spec.strategy,
      ...varied.map((key) => String(series[0].spec.settings[key] ?? '–')),
      String(series.filter(isFinished).length),
      ...cellsOf(series),
    ]);
    return `${title}\n${alignColumns([['strategy', ...varied, 'seeds', ...columns], ...rows])}`;
  };

  const domains = domainsOf(records);
  const lab = labOf(experiment);
  const optional = (lab.optionalMetrics ?? []).filter((metric) => !lab.forecasts?.columns[metric]);
  const scores = [...watchedMetrics(records), ...scoredAmong(optional, records)].map((metric) => {
    const title = `Test ${inSentence(lab.metrics[metric])} on ${dataName(experiment)} (${headlineOf(experiment)})`;
    return table(title, ['average', 'current', 'BWT', ...domains.map((domain) => `BWT on ${domain}`), ''], (series) => {
      const grid = all.filter(([{ spec }]) => spec.strategy === series[0].spec.strategy);
      const isBest = metric === mainMetric(records) && grid.length > 1 && bestByValidation(grid) === series;
      return [
        estimateInWords(figureOf(series, metric, 'average')),
        estimateInWords(figureOf(series, metric, 'current')),
        estimateInWords(figureOf(series, metric, 'backwardTransfer'), true),
        ...domains.map((domain) => estimateInWords(transferOn(series, metric, domain), true)),
        isBest ? 'best on validation' : '',
      ];
    });
  });
  const tests = downstreamTests(lab, all).map(([test, title]) =>
    table(`${title}: the downstream test ${test}`, DOWNSTREAM_COLUMNS, (series) => downstreamCells(series, test)),
  );
  const forecasts = forecastTables(all).map(({ title, columns, cellsOf }) => table(title, columns, cellsOf));
  return [...scores, ...forecasts, ...tests].join('\n\n');
}

function studyTables(study: string, experiment: Experiment, records: RunRecord[]): string[] {
  const { table, findings, measure } = analyseStudy(study, records);
  const rows = table.rows.map(({ name, cells }) => [
    name,
    ...cells.map((cell, i) => estimateInWords(cell, table.columns[i].signed)),
  ]);
  const claims = findings.map((finding) => [finding.claim, estimateInWords(finding.gap, true, 4), verdictOn(finding)]);
  return [
    studyTitle(study, experiment),
    alignColumns([[table.heading, ...table.columns.map(({ name }) => name)], ...rows]),
    `\n${alignColumns([[studyOf(study, experiment).isOurs ? 'Claim' : 'The paper found', `Here, in ${measure}`, ''], ...claims])}`,
  ];
}

export function printResults({ path, experiment }: ResultsFolder, records: RunRecord[]): void {
  const finished = records.filter(isFinished).length;
  if (finished < records.length)
    warn(`These results are partial: ${path} holds ${finished} of the ${records.length} runs.`);
  if (finished === 0) return;
  const lines = experiment.study
    ? studyTables(experiment.study, experiment, records)
    : [summaryTables(experiment, records)];
  if (experiment.seeds.length > 1)
    lines.push(`± is a 95% interval over seeds.${experiment.study ? ' Differences are paired by seed.' : ''}`);
  print([...lines, ...dataNotices(records)].join('\n'));
  warn(`The results are in ${path}.`);
}
