import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { mean } from '../core/arrays';
import { InputError } from '../core/errors';
import { checkColumns } from '../data/catalogue';
import type { GraphDataset } from '../data/graph';
import { dataName, hallmarkOf, presetExperiment, type Experiment } from '../experiment/experiment';
import { dataNotices } from '../experiment/outline';
import { expand, variedSettings } from '../experiment/runs';
import { estimateInWords } from '../experiment/series';
import { PRINTED, PRINTED_SIZES, TABLE2_FIGURES, table2Rows, type Table2Row } from '../experiment/table2';
import { toCsv, type Row } from '../experiment/to-csv';
import { streamOf } from '../labs/temporal-graph';
import { resolveExperiment, type Resolved } from './flags';
import { OwnFiles } from './own-files';
import { carryOut, type RunFlags } from './run';
import { alignColumns } from './table';
import { print, warn } from './terminal';

interface Flags extends RunFlags {
  benchmarks?: string[];
  icews?: string[];
  gdelt?: string[];
}

const TABLE = 'table2.csv';
const CSV_COLUMNS = ['benchmark', 'strategy', 'figure', 'paper', 'ours', 'margin', 'data', 'filter', 'changed'];

const filesFor = (benchmark: string, { icews, gdelt }: Flags): string[] | undefined =>
  benchmark === 'gdelt' ? gdelt : icews;

/** The settings that are not the paper's. */
function changesIn(benchmark: string, { settings }: Experiment): string[] {
  const usual = presetExperiment(benchmark).settings;
  return Object.keys(usual)
    .filter((key) => !['timeUnit', 'startDate'].includes(key) && settings[key].join() !== usual[key].join())
    .map((key) => `${key}=${settings[key].join()}`);
}

function inWords(benchmark: string, { experiment, dataset }: Resolved, rows: Table2Row[]): string {
  const [{ settings, seed }] = expand(experiment);
  const { tasks } = streamOf(dataset as GraphDataset, settings, seed);
  const sizes = (['train', 'test'] as const).map((part) =>
    Math.round(mean(tasks.map((task) => task[part].length))).toLocaleString('en'),
  );
  const changes = changesIn(benchmark, experiment);
  return [
    `${benchmark.toUpperCase()}, on ${dataName(experiment)} from ${tasks[0].name.split(' to ')[0]} to ${tasks.at(-1)?.name.split(' to ').at(-1)} (${hallmarkOf(experiment)})`,
    `${tasks.length} tasks of ${sizes.join('/')} training/test events. The paper has ${PRINTED_SIZES[benchmark]}.`,
    ...(changes.length > 0 ? [`These settings are not the paper's: ${changes.join(', ')}.`] : []),
    alignColumns([
      ['', ...TABLE2_FIGURES.flatMap(([name]) => name.split(' '))],
      ['strategy', ...TABLE2_FIGURES.flatMap(() => ['paper', 'ours'])],
      ...rows.map(({ strategy, cells }) => [
        strategy,
        ...cells.flatMap(({ paper, ours }) => [paper.toFixed(3), estimateInWords(ours)]),
      ]),
    ]),
  ].join('\n');
}

export async function table2(flags: Flags): Promise<void> {
  const all = Object.keys(PRINTED);
  const withFiles = all.filter((benchmark) => filesFor(benchmark, flags));
  const benchmarks = [...new Set(flags.benchmarks ?? (withFiles.length > 0 ? withFiles : all))];
  const unused = withFiles.find(
    (benchmark) => !benchmarks.some((chosen) => filesFor(chosen, flags) === filesFor(benchmark, flags)),
  );
  if (unused) throw new InputError(`Files were given for ${unused}, which --benchmarks leaves out.`);
  const files = new OwnFiles(flags.out);
  // An earlier table has its benchmarks' folders beside it.
  if (all.some((benchmark) => existsSync(join(flags.out, benchmark, 'state')))) await files.adopt([TABLE]);
  await files.check([TABLE]);
  checkColumns(
    benchmarks.filter((benchmark) => !withFiles.includes(benchmark)),
    flags.column,
  );
  const csv: Row[] = [];
  const failures: Error[] = [];
  for (const benchmark of benchmarks) {
    const own = {
      ...flags,
      preset: benchmark,
      data: filesFor(benchmark, flags),
      strategies: Object.keys(PRINTED[benchmark]),
      out: join(flags.out, benchmark),
    };
    const resolved = await resolveExperiment(undefined, own);
    const { experiment } = resolved;
    const [varied] = variedSettings(experiment);
    if (varied) throw new InputError(`table2 takes one value of ${varied}, not several.`);
    const { records, failure } = await carryOut(resolved, own);
    if (failure) failures.push(failure);

    const rows = table2Rows(benchmark, records);
    print([inWords(benchmark, resolved, rows), ...dataNotices(records), ''].join('\n'));
    const provenance = [
      dataName(experiment),
      experiment.settings.filter.join(),
      changesIn(benchmark, experiment).join(' '),
    ];
    for (const { strategy, cells } of rows)
      csv.push(
        ...cells.map(({ paper, ours }, i) => [
          benchmark,
          strategy,
          TABLE2_FIGURES[i][0],
          paper,
          ours?.mean,
          ours?.margin,
          ...provenance,
        ]),
      );
    await files.locked(() => files.write({ [TABLE]: toCsv(CSV_COLUMNS, csv) }));
  }
  print(
    'The paper is "History Repeats". Its own files were not released, so these benchmarks are rebuilt from its description.',
  );
  warn(`The results are in ${flags.out}.`);
  if (failures.length > 0) throw failures[0];
}
