// What --data names, and the flags that say how to read it.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { InputError } from '../core/errors';
import type { Dataset } from '../datasets/dataset';
import { catalogued, catalogueName, checkColumns, optionsFor } from '../experiment/catalogue';
import { labs } from '../experiment/labs';
import { AmbiguityError, DATE_ORDERS, TIME_KINDS, type ReadOptions } from '../io/options';
import { readDataset } from '../labs/readers';
import { catalogueFiles } from './commands/catalogue';
import { filesAt } from './given-files';
import { accumulates } from './options';
import { stageReporter } from './progress';

export interface ReadingFlags extends Omit<ReadOptions, 'columns'> {
  column?: ReadOptions['columns'];
}

const roles = (): string[] => [...new Set(labs.all.flatMap(({ datasets }) => datasets?.columns.roles ?? []))];

const HINTS: Record<AmbiguityError['option'], string> = {
  columns:
    'Columns can be chosen with --column, as in --column time=Date or, for social events, --column event=Sentence --column intent=Why.',
  dateOrder: 'Say which comes first, with --date-order dmy or --date-order mdy (or ymd).',
  skipBadRows: 'Mend it, or leave such rows out with --skip-bad-rows.',
};

function parseColumn(text: string, earlier?: ReadOptions['columns']): ReadOptions['columns'] {
  const [, role = '', choice] = /^(\w+)=(.*)$/s.exec(text) ?? [];
  if (role.toLowerCase() in { ...earlier })
    throw new InvalidArgumentError(`The ${role} is one column, and was chosen already.`);
  if (roles().includes(role.toLowerCase())) return { ...earlier, [role.toLowerCase()]: choice.trim() };
  throw new InvalidArgumentError(`It must be ROLE=NAME, where the role is one of ${roles().join(', ')}.`);
}

export function withReadingFlags(command: Command): Command {
  return command
    .optionsGroup('Reading files:')
    .option(
      '--column <ROLE=NAME>',
      `a column, by its heading or its number from 1; the roles are ${roles().join(', ')}`,
      accumulates(parseColumn),
    )
    .addOption(new Option('--times <KIND>', 'what the times are (default: guessed)').choices(Object.keys(TIME_KINDS)))
    .addOption(new Option('--date-order <ORDER>', 'for dates such as 01/02/2014').choices(Object.keys(DATE_ORDERS)))
    .option('--from <DATE>', 'keep events from this day, or this step')
    .option('--to <DATE>', 'keep events up to and including this day, or this step')
    .option('--sheet <NAME>', "the workbook's sheet to read (default: all that hold events)")
    .option('--skip-bad-rows', 'skip and count the rows that would be refused');
}

/** Leaves out the flags that were not given, so that the result can override recorded options. */
export function optionsFrom({ column, times, dateOrder, from, to, sheet, skipBadRows }: ReadingFlags): ReadOptions {
  const all = { columns: column, times, dateOrder, from, to, sheet, skipBadRows };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
}

/** A file or folder takes precedence over a name in the catalogue. */
const entryFor = (path: string): string | undefined => (existsSync(path) ? undefined : catalogueName(path));

export interface LoadedData {
  dataset: Dataset;
  /** As an experiment file records them. */
  paths: string[];
}

export async function readData(paths: string[], options: ReadOptions): Promise<LoadedData> {
  const names = paths.flatMap((path) => entryFor(path) ?? []);
  const unrecognised = paths.find((path) => /^[\w-]+$/.test(path) && !existsSync(path) && !entryFor(path));
  if (unrecognised)
    throw new InputError(
      `${unrecognised} cannot be read: there is no such file or folder, and \`forgetting-lab catalogue\` has no such name.`,
    );
  checkColumns(names, options.columns);
  const own = (await Promise.all(paths.filter((path) => !entryFor(path)).map(filesAt))).flat();
  const files = [...own, ...(await catalogueFiles(names))];
  const isCatalogued = names.length === paths.length;
  const chosen = isCatalogued ? optionsFor(names, options) : options;
  const dataset = await readDataset(files, stageReporter('Reading'), undefined, chosen).catch((error: unknown) => {
    throw error instanceof AmbiguityError ? new InputError(`${error.message} ${HINTS[error.option]}`) : error;
  });
  return {
    dataset: isCatalogued ? catalogued(dataset, names) : dataset,
    paths: paths.map((path) => entryFor(path) ?? resolve(path)),
  };
}
