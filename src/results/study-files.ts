import { dataName, headlineOf, type Experiment } from '../experiment/experiment';
import { labOf } from '../experiment/labs';
import { studyOf } from '../experiment/studies';
import { toCsv } from '../io/to-csv';
import type { RunRecord } from './record';
import { analyseStudy, verdictOn } from './study';
import { chartSvg } from './svg';

export function studyTitle(study: string, experiment: Experiment): string {
  return `${studyOf(study, experiment).title} on ${dataName(experiment)} (${headlineOf(experiment)})`;
}

/** A study's figure, and its table and findings as one long CSV. */
export function studyFiles(study: string, experiment: Experiment, records: RunRecord[]): Record<string, string> {
  const { chart, table, findings } = analyseStudy(study, records);
  const cells = table.rows.flatMap(({ name, cells }) =>
    cells.flatMap((cell, i) => (cell ? [[name, table.columns[i].name, cell.mean, cell.margin, undefined]] : [])),
  );
  const claims = findings.map(({ claim, gap }) => [
    claim,
    'Finding',
    gap?.mean,
    gap?.margin,
    verdictOn({ claim, gap }),
  ]);
  const { key } = labOf(experiment).headlineSetting;
  const provenance = [dataName(experiment), experiment.settings[key].join()];
  const rows = [...cells, ...claims].map((row) => [...row, ...provenance]);
  return {
    'study.csv': toCsv(['row', 'figure', 'mean', 'margin', 'verdict', 'data', key], rows),
    'study.svg': chartSvg({ ...chart, title: studyTitle(study, experiment) }),
  };
}
