import { labOf } from '../labs';
import { dataName, hallmarkOf, type Experiment } from './experiment';
import type { RunRecord } from './record';
import { groupIntoSeries } from './series';
import { studyOf, verdictOn, type StudyResult } from './studies';
import { chartSvg } from './svg';
import { toCsv } from './to-csv';

export function studyTitle(study: string, experiment: Experiment): string {
  return `${studyOf(study, experiment).title} on ${dataName(experiment)} (${hallmarkOf(experiment)})`;
}

export function analyseStudy(study: string, records: RunRecord[]): StudyResult {
  return studyOf(study, records[0].spec).analyse(groupIntoSeries(records));
}

/** A study's figure, and its table and findings as one long CSV. */
export function studyFiles(study: string, experiment: Experiment, records: RunRecord[]): Record<string, string> {
  const { chart, table, findings } = analyseStudy(study, records);
  const cells = table.rows.flatMap(({ name, cells }) =>
    cells.flatMap((cell, i) => (cell ? [[name, table.columns[i].name, cell.mean, cell.margin, undefined]] : [])),
  );
  const claims = findings.map((finding) => [
    finding.claim,
    'Finding',
    finding.gap?.mean,
    finding.gap?.margin,
    verdictOn(finding),
  ]);
  const { key } = labOf(experiment).hallmark;
  const provenance = [dataName(experiment), experiment.settings[key].join()];
  return {
    'study.csv': toCsv(
      ['row', 'figure', 'mean', 'margin', 'verdict', 'data', key],
      [...cells, ...claims].map((row) => [...row, ...provenance]),
    ),
    'study.svg': chartSvg({ ...chart, title: studyTitle(study, experiment) }),
  };
}
