import { resultFiles } from '../experiment/csv';
import { dataName, type Experiment } from '../experiment/experiment';
import type { RunRecord } from '../experiment/record';
import { variedSettings } from '../experiment/runs';
import { estimateInWords, figureOf, groupIntoSeries } from '../experiment/series';
import { verdictOn } from '../experiment/studies';
import { analyseStudy, studyTitle } from '../experiment/study-files';
import { bestByValidation } from '../experiment/sweep';
import type { ResultsFolder } from './results-folder';
import { alignColumns } from './table';

/** A row for each strategy and point of the grid. */
function summaryTable(experiment: Experiment, records: RunRecord[]): string[] {
  const varied = variedSettings(experiment);
  const all = groupIntoSeries(records);
  const rows = all.map((series) => {
    const rivals = all.filter(([{ spec }]) => spec.strategy === series[0].spec.strategy);
    const finished = series.filter(({ status }) => status === 'finished');
    return [
      series[0].spec.strategy,
      ...varied.map((key) => String(series[0].spec.settings[key] ?? '–')),
      String(finished.length),
      estimateInWords(figureOf(series, 'mrr', 'average')),
      estimateInWords(figureOf(series, 'mrr', 'current')),
      estimateInWords(figureOf(series, 'mrr', 'backwardTransfer'), true),
      rivals.length > 1 && bestByValidation(rivals) === series ? 'best on validation' : '',
    ];
  });
  const title = `Test MRR on ${dataName(experiment)} (${experiment.settings.filter.join(', ')} ranks)`;
  return [title, alignColumns([['strategy', ...varied, 'seeds', 'average', 'current', 'BWT', ''], ...rows])];
}

function studyTables(study: string, experiment: Experiment, records: RunRecord[]): string[] {
  const { table, findings } = analyseStudy(study, records);
  const rows = table.rows.map(({ name, cells }) => [
    name,
    ...cells.map((cell, i) => estimateInWords(cell, table.columns[i].signed)),
  ]);
  const claims = findings.map((finding) => [finding.claim, estimateInWords(finding.gap, true, 4), verdictOn(finding)]);
  return [
    studyTitle(study, experiment),
    alignColumns([[table.heading, ...table.columns.map(({ name }) => name)], ...rows]),
    `\n${alignColumns([['The paper found', 'Here, in average MRR', ''], ...claims])}`,
  ];
}

/** Writes an experiment's files, and prints its table. */
export async function publish(folder: ResultsFolder, experiment: Experiment, records: RunRecord[]): Promise<void> {
  await folder.write(resultFiles(experiment, records));
  const finished = records.filter(({ status }) => status === 'finished').length;
  if (finished < records.length)
    console.error(`These results are partial: ${folder.path} holds ${finished} of the ${records.length} runs.`);
  if (finished === 0) return;
  const lines = experiment.study
    ? studyTables(experiment.study, experiment, records)
    : summaryTable(experiment, records);
  if (experiment.seeds.length > 1)
    lines.push(`± is a 95% interval over seeds.${experiment.study ? ' Differences are paired by seed.' : ''}`);
  console.log(lines.join('\n'));
  console.error(`The results are in ${folder.path}.`);
}
