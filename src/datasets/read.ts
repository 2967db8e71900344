import { checksum as checksumOf } from '../core/checksum';
import { InputError, isInputError, quoted } from '../core/errors';
import type { Query } from '../core/prediction';
import type { SettingValues } from '../core/settings';
import { choicesIn, Question, type Choice, type ReadOptions, type ReadRequest } from '../io/options';
import type { Source } from '../io/sources';
import type { Dataset } from './dataset';
import { isPacked, unpackDataset } from './packed';
import type { Profile } from './profile';

/** How a lab reads files. It is the default export of the lab's reader.ts. */
export interface Reader<Own extends Dataset = Dataset> {
  /** The columns that a person can choose. */
  roles: readonly string[];
  /** Returns undefined if the files are another lab's. What they hold is added to `earlier`, if there is one. */
  read(sources: Source[], request: ReadRequest, earlier?: Own): Promise<Own | undefined>;
  /** Reads data that comes after what a model has `learned`. Without it, the lab's models cannot be updated. */
  readUpdate?(sources: Source[], request: ReadRequest, learned: Own): Promise<Own>;
  /** The queries in some files, for a model that learned this dataset, or the simulated data of these settings. */
  readQueries?(sources: Source[], learned: Own | undefined, settings: SettingValues): Promise<Query[]>;
  profile(dataset: Own, settings: SettingValues): Profile | Promise<Profile>;
}

/** By the names of their labs. */
export type Readers = Record<string, Reader>;

export const sheetNames = (sources: Source[]): string[] => [
  ...new Set(sources.flatMap(({ sheet }) => sheet?.name ?? [])),
];

function withSheet(sources: Source[], wanted: string | undefined): Source[] {
  if (wanted === undefined) return sources.filter(({ sheet }) => !sheet?.isHidden);
  const names = sheetNames(sources);
  if (names.includes(wanted)) return sources.filter(({ sheet }) => !sheet || sheet.name === wanted);
  throw new InputError(`There is no sheet ${quoted(wanted)}${names.length > 0 ? '' : ': no file is a workbook'}.`);
}

async function readAny(readers: Readers, all: Source[], request: ReadRequest, earlier?: Dataset): Promise<Dataset> {
  const { columns = {}, sheet } = request.options;
  const sources = withSheet(all, sheet);
  const chosen = Object.keys(columns);
  const fitting = Object.entries(readers).filter(([, { roles }]) => chosen.every((role) => roles.includes(role)));
  if (fitting.length === 0)
    throw new InputError(`No kind of data has all of the chosen columns: ${chosen.map(quoted).join(', ')}.`);
  // The first lab's reader is the fallback: it reads anything else, or says why it cannot.
  for (const [, reader] of fitting.filter(([kind]) => kind === (earlier?.kind ?? kind)).reverse()) {
    const dataset = await reader.read(sources, request, earlier);
    if (dataset) return { ...dataset, options: request.options };
  }
  throw new InputError(`With the chosen columns, these files hold nothing that can be ${earlier ? 'added' : 'read'}.`);
}

/** Reads whichever kind of dataset some sources hold, or adds them `onto` one. */
export async function datasetFrom(
  labs: Readers,
  all: Source[],
  request: ReadRequest,
  onto?: Dataset,
): Promise<Dataset> {
  if (all.length === 1 && isPacked(all[0]) && !onto) return unpackDataset(all[0]);
  const { options, checksum } = request;
  const attempt = (own: ReadRequest): Promise<Dataset | Error> =>
    readAny(labs, all, own, onto).catch((error: unknown) => {
      if (isInputError(error)) return error;
      throw error;
    });
  // A checksum on record answers the reader's questions, and says which cells were one entity.
  const asRecorded = async (outcome: Dataset | Error, given: ReadOptions): Promise<Dataset | undefined> => {
    if (!(outcome instanceof Error) && outcome.checksum === checksum) return outcome;
    const { names, sides } = outcome instanceof Error ? {} : (outcome.readAs ?? {});
    const answers = choicesIn(outcome).map((choice) => choice.options);
    if (names && !given.names) answers.push({ names: 'exact' });
    if (sides === 'two' && !given.sides) answers.push({ sides: 'one' });
    for (const answer of answers) {
      const next = { ...given, ...answer };
      const found = await asRecorded(await attempt({ options: next }), next);
      if (found) return found;
    }
    return undefined;
  };
  const first = await attempt(request);
  const outcome = (checksum && (await asRecorded(first, options))) || first;
  if (!(outcome instanceof Error)) return outcome;

  const sheets = sheetNames(all);
  if (sheets.length < 2 || choicesIn(outcome).length > 0) throw outcome;
  const choices: Choice[] = [];
  for (const sheet of sheets.filter((name) => name !== options.sheet)) {
    const other = await attempt({ options: { ...options, sheet } });
    if (!(other instanceof Error) || choicesIn(other).length > 0)
      choices.push({ label: `Read the sheet ${quoted(sheet)}`, options: { sheet } });
  }
  throw new Question(`${outcome.message} The sheets are ${sheets.map(quoted).join(', ')}.`, choices);
}

/** The dataset that a model has `learned`, with some files as its next update. They are read as it was, unless asked otherwise. */
export async function updatedWith(
  labs: Readers,
  all: Source[],
  request: ReadRequest,
  learned: Dataset,
): Promise<Dataset> {
  const reader = labs[learned.kind];
  if (!reader.readUpdate) throw new InputError(`The models of the ${learned.kind} lab cannot be updated.`);
  const { columns, times, names } = learned.options ?? {};
  const { dateOrder, sides } = learned.readAs ?? {};
  const options = { columns, times, names, dateOrder, sides, ...request.options };
  const update = await reader
    .readUpdate(withSheet(all, options.sheet), { ...request, options }, learned)
    .catch((error: unknown) => {
      if (!isInputError(error) || error instanceof Question) throw error;
      throw new InputError(`These files are no update of a model of the ${learned.kind} lab. ${error.message}`);
    });
  const updates = [...(learned.updates ?? []), update];
  return {
    ...learned,
    name: `${learned.name} + ${update.name}`,
    checksum: checksumOf(learned.checksum, update.checksum),
    notices: update.notices,
    catalogue: undefined,
    updates,
  };
}
