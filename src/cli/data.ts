// What --data names, and the flags that say how to read it.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { InputError, isInputError } from '../core/errors';
import { capitalised } from '../core/text';
import type { Dataset } from '../datasets/dataset';
import { catalogued, catalogueName, checkColumns, optionsFor } from '../experiment/catalogue';
import type { DataReference } from '../experiment/experiment';
import { asRecorded, labs } from '../experiment/labs';
import { DATE_ORDERS, NAMES, Question, SIDES, TIME_KINDS, type ReadOptions } from '../io/options';
import type { GivenFile } from '../io/sources';
import { readDataset, readUpdate } from '../labs/readers';
import type { LoadedData } from '../library/resolve';
import { catalogueFiles } from './commands/catalogue';
import { filesAt } from './given-files';
import { accumulates } from './options';
import { stageReporter } from './progress';

export interface ReadingFlags extends Omit<ReadOptions, 'columns'> {
  column?: ReadOptions['columns'];
}

const roles = (): string[] => [...new Set(labs.all.flatMap(({ datasets }) => datasets?.columns.roles ?? []))];

/** Double quotes work in every shell, for text that has none of the characters that they leave active. */
function forShell(text: string): string {
  if (/^[\w=.:+-]+$/.test(text)) return text;
  return /["$`\\!]/.test(text) ? `'${text.replaceAll("'", `'\\''`)}'` : `"${text}"`;
}

function flagsFor({ columns = {}, skipBadRows, ...others }: ReadOptions): string {
  return [
    ...Object.entries(columns).map(([role, name]) => `--column ${forShell(`${role}=${name}`)}`),
    ...Object.entries(others).map(([key, value]) => `--${key.replace('Order', '-order')} ${forShell(value)}`),
    ...(skipBadRows ? ['--skip-bad-rows'] : []),
  ].join(' ');
}

function withChoices({ message, choices }: Question): string {
  if (choices.length === 0) return message;
  const listed = choices.map(({ label, options }) => `  ${capitalised(label)}:\n    ${flagsFor(options)}`);
  const others =
    choices.length > 1 && choices[0].options.columns ? ['Other columns can be given in the same way.'] : [];
  return [`${message} To go on, add ${choices.length > 1 ? 'one of these' : 'this'}:`, ...listed, ...others].join('\n');
}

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
      `a column, by its heading or its number from 1; the roles are ${roles().join(', ')}; an edge list has relation=none`,
      accumulates(parseColumn),
    )
    .addOption(new Option('--times <KIND>', 'what the times are (default: guessed)').choices(Object.keys(TIME_KINDS)))
    .addOption(new Option('--date-order <ORDER>', 'for dates such as 01/02/2014').choices(Object.keys(DATE_ORDERS)))
    .option('--from <DATE>', 'keep events from this day, or this step')
    .option('--to <DATE>', 'keep events up to and including this day, or this step')
    .option('--sheet <NAME>', "the workbook's sheet to read (default: all that hold events)")
    .addOption(
      new Option('--sides <NUMBER>', 'two keeps subjects and objects apart, as users and items').choices(
        Object.keys(SIDES),
      ),
    )
    .addOption(
      new Option('--names <KIND>', 'for names that differ only in case, spacing or width').choices(Object.keys(NAMES)),
    )
    .option('--skip-bad-rows', 'skip and count the rows that would be refused');
}

/** Leaves out the flags that were not given, so that the result can override recorded options. */
export function optionsFrom(flags: ReadingFlags): ReadOptions {
  const { column, times, dateOrder, from, to, sheet, sides, names, skipBadRows } = flags;
  const all = { columns: column, times, dateOrder, from, to, sheet, sides, names, skipBadRows };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
}

/** A file or folder takes precedence over a name in the catalogue. */
const entryFor = (path: string): string | undefined => (existsSync(path) ? undefined : catalogueName(path));

/** The files that some paths name, and those of them that are names in the catalogue. */
export async function filesNamed(
  paths: string[],
  options: ReadOptions,
): Promise<{ files: GivenFile[]; names: string[] }> {
  const names = paths.flatMap((path) => entryFor(path) ?? []);
  const unrecognised = paths.find((path) => /^[\w-]+$/.test(path) && !existsSync(path) && !entryFor(path));
  if (unrecognised)
    throw new InputError(
      `${unrecognised} cannot be read: there is no such file or folder, and \`forgetting-lab catalogue\` has no such name.`,
    );
  checkColumns(names, options.columns);
  const own = (await Promise.all(paths.filter((path) => !entryFor(path)).map(filesAt))).flat();
  return { files: [...own, ...(await catalogueFiles(names))], names };
}

function refuse(error: unknown): never {
  throw error instanceof Question ? new InputError(withChoices(error)) : error;
}

/** `checksum` is that of the dataset that the files should be, if one is on record. */
export async function readData(paths: string[], options: ReadOptions, checksum?: string): Promise<LoadedData> {
  const { files, names } = await filesNamed(paths, options);
  const isCatalogued = names.length === paths.length;
  const chosen = isCatalogued ? optionsFor(names, options) : options;
  const request = { options: chosen, checksum, onProgress: stageReporter('Reading') };
  const dataset = await readDataset(files, request).catch(refuse);
  return {
    dataset: isCatalogued ? catalogued(dataset, names) : dataset,
    paths: paths.map((path) => entryFor(path) ?? resolve(path)),
  };
}

export async function readUpdateOf(learned: Dataset, paths: string[], options: ReadOptions): Promise<Dataset> {
  const { files } = await filesNamed(paths, options);
  return readUpdate(files, { options, onProgress: stageReporter('Reading') }, learned).catch(refuse);
}

/** An experiment's data, from `paths` if it has moved. `advice` ends the message if that fails. */
export async function recordedData(data: DataReference, advice: string, paths = data.paths): Promise<Dataset> {
  const fail = (cause: string): never => {
    throw new InputError(`${cause} ${advice}`);
  };
  if (!paths) return fail('The experiment does not say where its data is.');
  const { dataset } = await readData(paths, data.options ?? {}, data.checksum).catch((error: unknown) => {
    if (isInputError(error)) return fail(error.message);
    throw error;
  });
  return asRecorded(dataset, data) ?? fail(`The data at ${paths.join(', ')} is not the experiment's.`);
}
