// This lab's commands: `table2`, which rebuilds the benchmarks of "History Repeats", and `score`.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import type { RunFlags } from '../../cli/commands/run';
import { withReadingFlags } from '../../cli/data';
import { score, type ScoreFlags } from '../../cli/elsewhere/score';
import { resolveExperiment } from '../../cli/flags';
import { repeated, someOf, withTrainingFlags } from '../../cli/options';
import { OwnFiles } from '../../cli/own-files';
import { runExperiment } from '../../cli/run-experiment';
import { alignColumns } from '../../cli/table';
import { print, warn } from '../../cli/terminal';
import { InputError } from '../../core/errors';
import { checkColumns } from '../../experiment/catalogue';
import { dataName } from '../../experiment/experiment';
import { variedSettings } from '../../experiment/runs';
import { toCsv, type CsvRow } from '../../io/to-csv';
import { dataNotices } from '../../results/outline';
import { scoreRanks } from './score';
import { PAPER_SCORES, table2Rows } from './table2';
import { captionOf, cellsOf, changesIn } from './table2-text';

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
    const { experiment, dataset } = resolved;
    const [varied] = variedSettings(experiment);
    if (varied) throw new InputError(`table2 takes one value of ${varied}, not several.`);
    const { records, failure } = await runExperiment(resolved, own);
    if (failure) failures.push(failure);

    const rows = table2Rows(benchmark, records);
    print(
      [...captionOf(benchmark, experiment, dataset), alignColumns(cellsOf(rows)), ...dataNotices(records), ''].join(
        '\n',
      ),
    );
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

  program
    .command('score')
    .description("score another program's ranks on the lab's split, as a folder of results")
    .argument('<RANKS.csv...>', 'a file for each seed, with the columns after_task, on_task, event and rank')
    .requiredOption(
      '--splits <FILE>',
      'a file of --export splits, in its folder; one for each RANKS, in order',
      repeated,
    )
    .option('--name <NAME>', "the method's name (default: outside)")
    .option('--set <key=value>', 'the filter or world of the ranks, if the experiment has several', repeated)
    .option('--data <PATH...>', "the experiment's data, if it has moved")
    .requiredOption('--out <DIR>', 'the folder for results')
    .action((paths: string[], flags: ScoreFlags) => score(paths, flags, scoreRanks));
}
