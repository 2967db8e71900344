import { FISHER_ESTIMATOR } from '../continual/safeguards/fisher';
import { strategyOf } from '../labs/strategies';
import { matrixOf, summarise } from '../continual/summary';
import { labOf } from '../labs';
import { domainsOf, taskOutcomes } from './domains';
import { dataName, type Experiment } from './experiment';
import { EXPERIMENT_FILE, experimentToJson } from './experiment-file';
import type { RunRecord } from './record';
import { variedSettings } from './runs';
import { studyFiles } from './study-files';
import { toCsv, type Row } from './to-csv';

/** The files of an experiment's results, by name. Only finished runs are in them. */
export function resultFiles(experiment: Experiment, records: RunRecord[]): Record<string, string> {
  const finished = records.filter(({ status }) => status === 'finished');
  const { hallmark, watched } = labOf(experiment);
  const table = (fields: string[], rowsOf: (record: RunRecord) => Row[]): string =>
    toCsv(
      ['run', ...fields, 'data', hallmark.key, 'fisher'],
      finished.flatMap((record) => {
        const { id, strategy, settings } = record.spec;
        const usesFisher = strategyOf(strategy).methods.some((method) => method.usesFisher);
        const provenance = [dataName(experiment), settings[hallmark.key], usesFisher ? FISHER_ESTIMATOR : undefined];
        return rowsOf(record).map((row) => [id, ...row, ...provenance]);
      }),
    );

  const sliders = ['lambda', 'alpha', 'buffer'];
  const varied = variedSettings(experiment).filter((key) => ![...sliders, hallmark.key].includes(key));
  const figures = ['average', 'current', 'bwt', 'fwt', 'forgetting'];
  const summaryRows = ({ spec, cells, storedEvents, steps, seconds, outline }: RunRecord): Row[] =>
    [...new Set(cells.map(({ metric }) => metric))].map((metric) => {
      const { average, current, backwardTransfer, forwardTransfer, forgetting } = summarise(matrixOf(cells, metric));
      return [
        ...[spec.strategy, spec.seed, metric, average, current, backwardTransfer, forwardTransfer, forgetting],
        ...sliders.map((key) => spec.settings[key]),
        ...[storedEvents, steps, Number(seconds.toFixed(3)), outline?.backend],
        ...varied.map((key) => spec.settings[key]),
      ];
    });

  return {
    'scores.csv': table(['strategy', 'seed', 'after_task', 'on_task', 'metric', 'value'], ({ spec, cells }) =>
      cells.map(({ afterTask, onTask, metric, value }) => [spec.strategy, spec.seed, afterTask, onTask, metric, value]),
    ),
    'summary.csv': table(
      ['strategy', 'seed', 'metric', ...figures, ...sliders, 'stored_events', 'steps', 'seconds', 'backend', ...varied],
      summaryRows,
    ),
    'curves.csv': table(['step', 'on_task', 'metric', 'value', 'position'], ({ curve }) =>
      curve.map(({ step, onTask, metric, value, position }) => [step, onTask, metric, value, position]),
    ),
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
    [EXPERIMENT_FILE]: experimentToJson(experiment),
    ...(experiment.study && studyFiles(experiment.study, experiment, records)),
  };
}
