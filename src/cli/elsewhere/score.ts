// The command `score`, without the reading of ranks, which belongs to the lab that has them.
import { basename } from 'node:path';
import { InputError } from '../../core/errors';
import { count, inSentence } from '../../core/text';
import type { Dataset } from '../../datasets/dataset';
import { ownOrigin } from '../../experiment/experiment-file';
import type { Problem } from '../../experiment/lab';
import { labOf } from '../../experiment/labs';
import { expand, type RunSpec } from '../../experiment/runs';
import { unpack } from '../../io/archives';
import type { Source } from '../../io/sources';
import { outlineOf } from '../../results/outline';
import { emptyRecord, type RunRecord } from '../../results/record';
import { mainMetric, meanMatrix } from '../../results/series';
import type { Cell } from '../../training/state';
import { blobOf } from '../given-files';
import { printResults } from '../report';
import { ResultsFolder } from '../results-folder';
import { alignColumns } from '../table';
import { print } from '../terminal';
import { outsideExperiment } from './experiment';
import { datasetOf, splitAt } from './split';

export interface ScoreFlags {
  splits: string[];
  name?: string;
  set?: string[];
  data?: string[];
  out: string;
}

interface Scored {
  stream: Problem['stream'];
  cells: Cell[];
}

type Scorer = (files: { ranks: Source; splits: Source }, spec: RunSpec, dataset?: Dataset) => Promise<Scored>;

async function tableAt(path: string): Promise<Source> {
  const tables = await unpack([{ path: basename(path).replace(/^\.+/, ''), blob: await blobOf(path) }]);
  if (tables.length !== 1) throw new InputError(`${path} holds ${count(tables.length, 'table')}. It must hold one.`);
  return { ...tables[0], label: path };
}

function recordOf(spec: RunSpec, { stream, cells }: Scored): RunRecord {
  const outline = outlineOf(stream, labOf(spec), 'elsewhere');
  const notice = `${spec.strategy} was computed elsewhere, and only its ranks were scored here. Its model, training settings, memory and time are not known.`;
  return {
    ...emptyRecord(spec),
    ...{ status: 'finished', stage: 'Scoring', tasksDone: stream.tasks.length, share: 1, cells },
    outline: { ...outline, notices: [...outline.notices, notice] },
  };
}

function matrixInWords(records: RunRecord[]): string {
  const [metric, tasks] = [mainMetric(records), Array.from({ length: records[0].tasksDone }, (_, i) => i)];
  const rows = meanMatrix(records, metric).flatMap((row, after) => [
    [String(after), ...tasks.map((on) => row[on]?.toFixed(3) ?? '–')],
  ]);
  const table = alignColumns([['after task', ...tasks.map((on) => `on ${on + 1}`)], ...rows]);
  const seeds = records.length > 1 ? `, as the mean of ${records.length} seeds` : '';
  return `Test ${inSentence(labOf(records[0].spec).metrics[metric])} on each task${seeds}\n${table}\n`;
}

/** Every file is checked before any is written. */
export async function score(paths: string[], flags: ScoreFlags, scorer: Scorer): Promise<void> {
  if (paths.length !== flags.splits.length)
    throw new InputError(
      `Give one --splits for each file of ranks, in the same order, and not ${flags.splits.length} for ${paths.length}.`,
    );
  const [rankTables, splitTables] = await Promise.all(
    [paths, flags.splits].map((all) => Promise.all(all.map(tableAt))),
  );
  const splits = await Promise.all(flags.splits.map((path) => splitAt(path, flags.set)));
  const experiment = outsideExperiment(flags.name ?? 'outside', splits);
  // A report compares only folders of one version.
  const folder = new ResultsFolder(flags.out, experiment, { ...ownOrigin(experiment), version: splits[0].version });
  await folder.check();

  const dataset = await datasetOf(splits[0], flags.data);
  const records: RunRecord[] = [];
  for (const [i, spec] of expand(experiment).entries())
    records.push(recordOf(spec, await scorer({ ranks: rankTables[i], splits: splitTables[i] }, spec, dataset)));

  await folder.initialise();
  for (const record of records) await folder.runs.saveFinished(record.spec.id, record);
  await folder.writeResults();
  print(matrixInWords(records));
  printResults(folder, records);
}
