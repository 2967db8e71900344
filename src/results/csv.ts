import { dataName, type Experiment } from '../experiment/experiment';
import { EXPERIMENT_FILE, experimentToJson, type Origin } from '../experiment/experiment-file';
import { labOf } from '../experiment/labs';
import { variedSettings } from '../experiment/runs';
import { strategyOf } from '../experiment/strategies';
import { toCsv, type CsvRow } from '../io/to-csv';
import { FISHER_ESTIMATOR } from '../methods/shared/fisher';
import { SLIDERS } from '../methods/shared/settings';
import { matrixOf, summarise } from '../training/summary';
import { domainsOf, taskOutcomes } from './domains';
import type { RunRecord } from './record';
import { studyFiles } from './study-files';

function* scoreRows({ spec, cells }: RunRecord): Generator<CsvRow> {
  for (const { afterTask, onTask, metric, value } of cells)
    yield [spec.strategy, spec.seed, afterTask, onTask, metric, value];
}

function* curveRows({ curve }: RunRecord): Generator<CsvRow> {
  for (const { step, onTask, metric, value, position } of curve) yield [step, onTask, metric, value, position];
}

/** The files of an experiment's results, by name. Only finished runs are in them. */
export function resultFiles(experiment: Experiment, records: RunRecord[], origin?: Origin): Record<string, string> {
  const finished = records.filter(({ status }) => status === 'finished');
  const { headlineSetting, watched } = labOf(experiment);
  function* rowsIn(rowsOf: (record: RunRecord) => Iterable<CsvRow>): Generator<CsvRow> {
    for (const record of finished) {
      const { id, strategy, settings } = record.spec;
      const usesFisher = strategyOf(strategy).methods.some((method) => method.usesFisher);
      const provenance = [
        dataName(experiment),
        settings[headlineSetting.key],
        usesFisher ? FISHER_ESTIMATOR : undefined,
      ];
      for (const row of rowsOf(record)) yield [id, ...row, ...provenance];
    }
  }
  const table = (fields: string[], rowsOf: (record: RunRecord) => Iterable<CsvRow>): string =>
    toCsv(['run', ...fields, 'data', headlineSetting.key, 'fisher'], rowsIn(rowsOf));

  const varied = variedSettings(experiment).filter((key) => ![...SLIDERS, headlineSetting.key].includes(key));
  const figures = ['average', 'current', 'bwt', 'fwt', 'forgetting'];
  const summaryRows = ({ spec, cells, storedEvents, steps, seconds, outline }: RunRecord): CsvRow[] =>
    [...new Set(cells.map(({ metric }) => metric))].map((metric) => {
      const { average, current, backwardTransfer, forwardTransfer, forgetting } = summarise(matrixOf(cells, metric));
      return [
        ...[spec.strategy, spec.seed, metric, average, current, backwardTransfer, forwardTransfer, forgetting],
        ...SLIDERS.map((key) => spec.settings[key]),
        ...[storedEvents, steps, Number(seconds.toFixed(3)), outline?.backend],
        ...varied.map((key) => spec.settings[key]),
        ...[outline?.events?.used, outline?.events?.total],
      ];
    });

  return {
    'scores.csv': table(['strategy', 'seed', 'after_task', 'on_task', 'metric', 'value'], scoreRows),
    'summary.csv': table(
      [
        ...['strategy', 'seed', 'metric', ...figures, ...SLIDERS, 'stored_events', 'steps', 'seconds', 'backend'],
        ...varied,
        'events_used',
        'events_total',
      ],
      summaryRows,
    ),
    'curves.csv': table(['step', 'on_task', 'metric', 'value', 'position'], curveRows),
    ...(domainsOf(finished).length > 0 && {
      'tasks.csv': table(
        ['strategy', 'seed', 'task', 'name', 'domain', 'motives', 'metric', 'learned', 'final'],
        (record) =>
          watched.flatMap((metric) =>
            taskOutcomes(record, metric).map(({ name, domain, about, learned, final }, task) => [
              record.spec.strategy,
              record.spec.seed,
              task + 1,
              name,
              domain,
              about,
              metric,
              learned,
              final,
            ]),
          ),
      ),
    }),
    ...(finished.some(({ trials }) => trials?.length) && {
      'downstream.csv': table(['strategy', 'seed', 'test', 'model', 'accuracy', 'cases'], ({ spec, trials = [] }) =>
        trials.map(({ test, model, accuracy, cases }) => [spec.strategy, spec.seed, test, model, accuracy, cases]),
      ),
    }),
    [EXPERIMENT_FILE]: experimentToJson(experiment, origin),
    ...(experiment.study && studyFiles(experiment.study, experiment, records)),
  };
}
