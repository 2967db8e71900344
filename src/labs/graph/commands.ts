import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { carryOut, type RunFlags } from '../../cli/commands/run';
import { withReadingFlags } from '../../cli/data';
import { resolveExperiment, type Resolved } from '../../cli/flags';
import { backend, repeated, someOf, wholeNumber } from '../../cli/options';
import { OwnFiles } from '../../cli/own-files';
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
import { PRINTED, PRINTED_SIZES, TABLE2_FIGURES, table2Rows, type Table2Row } from './table2';
// The command `table2`.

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

async function table2(flags: Flags): Promise<void> {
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
  const csv: CsvRow[] = [];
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

export default function addCommands(program: Command): void {
  const command = program
    .command('table2')
    .description('rebuild the benchmarks of "History Repeats", train on them, and print its Table 2 beside ours')
    .option(
      '--benchmarks <a,b>',
      `of ${Object.keys(PRINTED).join(', ')} (default: those whose files are given, or else all)`,
      someOf(Object.keys(PRINTED)),
    )
    .option('--icews <PATH...>', "raw ICEWS years (default: the catalogue's)")
    .option('--gdelt <PATH...>', "GDELT's events (default: the catalogue's)")
    .option('--seeds <0,1,2>', 'a run is made for each seed (default: 0)', repeated)
    .option('--set <key=value>', 'any setting of `run`', repeated)
    .addOption(backend)
    .option('--jobs <N>', 'how many runs to train at once', wholeNumber(1, 1024))
    .requiredOption('--out <DIR>', 'the folder for results; the same command carries on where it stopped')
    .action(table2);

  withReadingFlags(command);
}
