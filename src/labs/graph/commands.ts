// The command `table2`: rebuilds the benchmarks of "History Repeats", and compares our results with its Table 2.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import type { RunFlags } from '../../cli/commands/run';
import { withReadingFlags } from '../../cli/data';
import { resolveExperiment, type Resolved } from '../../cli/flags';
import { repeated, someOf, withTrainingFlags } from '../../cli/options';
import { OwnFiles } from '../../cli/own-files';
import { runExperiment } from '../../cli/run-experiment';
import { alignColumns } from '../../cli/table';
import { print, warn } from '../../cli/terminal';
import { mean } from '../../core/arrays';
import { InputError } from '../../core/errors';
import { checkColumns } from '../../experiment/catalogue';
import { dataName, headlineOf, presetExperiment, type Experiment } from '../../experiment/experiment';
import { expand, variedSettings } from '../../experiment/runs';
import { calendarSettings } from '../../io/calendar';
import { toCsv, type CsvRow } from '../../io/to-csv';
import { dataNotices } from '../../results/outline';
import { estimateInWords } from '../../results/series';
import type { GraphDataset } from './data/graph';
import { streamOf } from './problem';
import { PAPER_SCORES, PAPER_SIZES, TABLE2_FIGURES, table2Rows, type Table2Row } from './table2';

interface Flags extends RunFlags {
  benchmarks?: string[];
  icews?: string[];
  gdelt?: string[];
}

const BENCHMARKS = Object.keys(PAPER_SCORES);
const TABLE = 'table2.csv';
const CSV_COLUMNS = ['benchmark', 'strategy', 'figure', 'paper', 'ours', 'margin', 'data', 'filter', 'changed'];

const filesFor = (benchmark: string, { icews, gdelt }: Flags): string[] | undefined =>
  benchmark === 'gdelt' ? gdelt : icews;

/** The settings that are not the paper's. */
function changesIn(benchmark: string, { settings }: Experiment): string[] {
  const usual = presetExperiment(benchmark).settings;
  return Object.keys(usual)
    .filter((key) => !(key in calendarSettings) && settings[key].join() !== usual[key].join())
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
    `${benchmark.toUpperCase()}, on ${dataName(experiment)} from ${tasks[0].name.split(' to ')[0]} to ${tasks.at(-1)?.name.split(' to ').at(-1)} (${headlineOf(experiment)})`,
    `${tasks.length} tasks of ${sizes.join('/')} training/test events. The paper has ${PAPER_SIZES[benchmark]}.`,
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

async function table2(flags: Flags): Promise<void> {
  const withFiles = BENCHMARKS.filter((benchmark) => filesFor(benchmark, flags));
  const benchmarks = [...new Set(flags.benchmarks ?? (withFiles.length > 0 ? withFiles : BENCHMARKS))];
  const unused = withFiles.find(
    (benchmark) => !benchmarks.some((chosen) => filesFor(chosen, flags) === filesFor(benchmark, flags)),
  );
  if (unused) throw new InputError(`Files were given for ${unused}, which --benchmarks leaves out.`);
  const files = new OwnFiles(flags.out);
  // An earlier table has its benchmarks' folders beside it.
  if (BENCHMARKS.some((benchmark) => existsSync(join(flags.out, benchmark, 'state')))) await files.adopt([TABLE]);
  await files.check([TABLE]);
  const fromCatalogue = benchmarks.filter((benchmark) => !withFiles.includes(benchmark));
  checkColumns(fromCatalogue, flags.column);
  const csv: CsvRow[] = [];
  const failures: Error[] = [];
  for (const benchmark of benchmarks) {
    const [data, out] = [filesFor(benchmark, flags), join(flags.out, benchmark)];
    const own = { ...flags, preset: benchmark, data, strategies: Object.keys(PAPER_SCORES[benchmark]), out };
    const resolved = await resolveExperiment(undefined, own);
    const { experiment } = resolved;
    const [varied] = variedSettings(experiment);
    if (varied) throw new InputError(`table2 takes one value of ${varied}, not several.`);
    const { records, failure } = await runExperiment(resolved, own);
    if (failure) failures.push(failure);

    const rows = table2Rows(benchmark, records);
    print([inWords(benchmark, resolved, rows), ...dataNotices(records), ''].join('\n'));
    const changes = changesIn(benchmark, experiment).join(' ');
    const provenance = [dataName(experiment), experiment.settings.filter.join(), changes];
    for (const { strategy, cells } of rows)
      for (const { figure, paper, ours } of cells)
        csv.push([benchmark, strategy, figure, paper, ours?.mean, ours?.margin, ...provenance]);
    await files.locked(() => files.write({ [TABLE]: toCsv(CSV_COLUMNS, csv) }));
  }
  print(
    'The paper is "History Repeats". Its own files were not released, so these benchmarks are rebuilt from its description.',
  );
  warn(`The results are in ${flags.out}.`);
  if (failures.length > 0) throw failures[0];
}

export default function addCommands(program: Command): void {
  const command = program
    .command('table2')
    .description('rebuild the benchmarks of "History Repeats", train on them, and print its Table 2 beside ours')
    .option(
      '--benchmarks <a,b>',
      `of ${BENCHMARKS.join(', ')} (default: those whose files are given, or else all)`,
      someOf(BENCHMARKS),
    )
    .option('--icews <PATH...>', "raw ICEWS years (default: the catalogue's)")
    .option('--gdelt <PATH...>', "GDELT's events (default: the catalogue's)")
    .option('--seeds <0,1,2>', 'a run is made for each seed (default: 0)', repeated)
    .option('--set <key=value>', 'any setting of `run`', repeated)
    .action(table2);
  withReadingFlags(withTrainingFlags(command));
}
