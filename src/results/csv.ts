import { dataName, type Experiment } from '../experiment/experiment';
import { EXPERIMENT_FILE, experimentToJson, type Origin } from '../experiment/experiment-file';
import { labOf } from '../experiment/labs';
import { isOutside, variedSettings } from '../experiment/runs';
import { strategyOfRun } from '../experiment/strategies';
import { toCsv, type CsvRow } from '../io/to-csv';
import { FISHER_ESTIMATOR } from '../methods/shared/fisher';
import { SLIDERS } from '../methods/shared/settings';
import { domainsOf, taskOutcomes } from './domains';
import { isFinished, type RunRecord } from './record';
import { studyFiles } from './study-files';
import { lowestRows, summaryRow } from './summary-row';

function* scoreRows({ spec, cells }: RunRecord): Generator<CsvRow> {
  for (const { afterTask, onTask, metric, value } of cells)
    yield [spec.strategy, spec.seed, afterTask, onTask, metric, value];
}

function* curveRows({ curve }: RunRecord): Generator<CsvRow> {
  for (const { step, onTask, metric, value, position } of curve) yield [step, onTask, metric, value, position];
}

const downstreamRows = ({ spec, trials = [] }: RunRecord): CsvRow[] =>
  trials.map(({ test, model, accuracy, cases }) => [spec.strategy, spec.seed, test, model, accuracy, cases]);

function* taskRows(record: RunRecord): Generator<CsvRow> {
  const { spec } = record;
  for (const metric of labOf(spec).watched)
    for (const [task, { name, domain, about, learned, final }] of taskOutcomes(record, metric).entries())
      yield [spec.strategy, spec.seed, task + 1, name, domain, about, metric, learned, final];
}

/** Its rows are made as they are read, since there may be millions. */
export interface ResultTable {
  fields: string[];
  rows: Iterable<CsvRow>;
}

/** An experiment's tables, by name. Only finished runs are in them. */
export function resultTables(experiment: Experiment, records: RunRecord[]): Record<string, ResultTable> {
  const finished = records.filter(isFinished);
  const { headlineSetting, fisherEstimator = FISHER_ESTIMATOR, watched } = labOf(experiment);
  const headline = headlineSetting.key;
  function table(fields: string[], rowsOf: (record: RunRecord) => Iterable<CsvRow>): ResultTable {
    function* rows(): Generator<CsvRow> {
      for (const record of finished) {
        const { id, settings } = record.spec;
        const fisher = strategyOfRun(record.spec).methods.some(({ usesFisher }) => usesFisher)
          ? fisherEstimator
          : undefined;
        const provenance = [dataName(experiment), settings[headline], fisher];
        for (const row of rowsOf(record)) yield [id, ...row, ...provenance];
      }
    }
    return { fields: ['run', ...fields, 'data', headline, 'fisher'], rows: rows() };
  }

  const varied = variedSettings(experiment).filter((key) => ![...SLIDERS, headline].includes(key));
  const shared = ['strategy', 'seed', 'metric', 'average', 'current', 'bwt', 'fwt', 'forgetting', ...SLIDERS];
  const columns = [...shared, 'stored_events', 'steps', 'seconds', 'backend'];
  function* summaryRows(record: RunRecord): Generator<CsvRow> {
    const settings = varied.map((key) => record.spec.settings[key]);
    const scored = [...new Set(record.cells.map((cell) => cell.metric))].map((metric) => summaryRow(record, metric));
    for (const figures of [...scored, ...watched.flatMap((metric) => lowestRows(record, metric))]) {
      const row = Object.assign(figures, { steps: isOutside(record.spec) ? undefined : record.steps });
      yield [...columns.map((column) => row[column]), ...settings, row.events_used, row.events_total];
    }
  }

  return {
    scores: table(['strategy', 'seed', 'after_task', 'on_task', 'metric', 'value'], scoreRows),
    summary: table([...columns, ...varied, 'events_used', 'events_total'], summaryRows),
    curves: table(['step', 'on_task', 'metric', 'value', 'position'], curveRows),
    ...(domainsOf(finished).length > 0 && {
      tasks: table(['strategy', 'seed', 'task', 'name', 'domain', 'motives', 'metric', 'learned', 'final'], taskRows),
    }),
    ...(finished.some(({ trials }) => trials?.length) && {
      downstream: table(['strategy', 'seed', 'test', 'model', 'accuracy', 'cases'], downstreamRows),
    }),
  };
}

/** The files of an experiment's results, by name. */
export function resultFiles(experiment: Experiment, records: RunRecord[], origin?: Origin): Record<string, string> {
  const tables = Object.entries(resultTables(experiment, records));
  return {
    ...Object.fromEntries(tables.map(([name, { fields, rows }]) => [`${name}.csv`, toCsv(fields, rows)])),
    [EXPERIMENT_FILE]: experimentToJson(experiment, origin),
    ...(experiment.study && studyFiles(experiment.study, experiment, records)),
  };
}
