import { ensure } from '../../../../core/arrays';
import { InputError, isInputError, quoted } from '../../../../core/errors';
import { checkLimit } from '../../../../core/limits';
import { PACKED } from '../../../../io/archives';
import { ignoredNotice, isNameMap, listed } from '../../../../io/file-names';
import type { ReadRequest } from '../../../../io/options';
import { ROWS_SAMPLED, sampleOf } from '../../../../io/rows';
import { folderOf, wasGivenByItself, withSizeLimit, type Row, type Source } from '../../../../io/sources';
import { Collection } from '../collection';
import { contentFilter } from '../content-filter';
import { SOCIAL_ROLES, socialFacts, type SocialDataset } from '../dataset';
import { corpora } from './corpora';
import { extras } from './extras';
import { headOf, type Format } from './format';
import { eventTable, glucoseTable } from './table';

const PROSE = /(^|\/)(readme|licen[cs]e)[^/]*$|\.md$/i;

async function formatOf(source: Source, formats: Format[]): Promise<Format | undefined> {
  // A stray quote breaks reading it as a table, and a long line reading it as lines. The other way may still work.
  const faults: unknown[] = [];
  const head = await headOf(source).catch((error: unknown) => (faults.push(error), ['']));
  const tops = new Map<string, Promise<Row[]>>();
  const rows = async (columns: number, keepsQuotes: boolean): Promise<Row[]> => {
    const sample = ensure(tops, `${columns} ${keepsQuotes}`, () => sampleOf(source, columns, undefined, keepsQuotes));
    return (await sample).slice(0, ROWS_SAMPLED);
  };
  for (const format of formats) {
    try {
      if (await format.fits({ source, head, rows })) return format;
    } catch (error) {
      faults.push(error);
    }
  }
  if (faults.length > 0) throw faults[0];
  return undefined;
}

async function formatsOf(sources: Source[], formats: Format[]): Promise<Map<Source, Format>> {
  const found = new Map<Source, Format>();
  let fault: Error | undefined;
  for (const source of sources.filter((each) => !PROSE.test(each.path) && !isNameMap(each))) {
    const format = await formatOf(source, formats).catch((error: unknown) => {
      if (!isInputError(error)) throw error;
      // An unreadable file may be irrelevant, unless it was given by itself or is an archive.
      if (wasGivenByItself(source) || PACKED.test(source.path)) fault ??= error;
    });
    if (format) found.set(source, format);
  }
  if (found.size > 0 && fault) throw fault;
  const all = [...found];
  const yields = ([source, format]: [Source, Format]): boolean =>
    all.some(([{ path }, other]) => folderOf(path) === folderOf(source.path) && format.yieldsTo?.(other));
  return new Map(all.filter((entry) => !entry[1].yieldsTo || !yields(entry)));
}

/** Returns undefined if no file holds social events, paraphrases or tests. What they hold is added to `earlier`. */
export async function socialFrom(
  sources: Source[],
  request: ReadRequest,
  earlier?: SocialDataset,
): Promise<SocialDataset | undefined> {
  const { columns = {} } = request.options;
  // A header says more than the look of the rows does, so the tables that have one are tried first.
  const found = await formatsOf(sources, [eventTable(columns), glucoseTable, ...corpora, ...extras]);
  const choices = SOCIAL_ROLES.flatMap((role) => columns[role] || []);
  if (found.size === 0 && choices.length > 0)
    throw new InputError(
      `No table has an event and its intent or reaction under ${choices.map(quoted).join(' and ')}.`,
    );
  if (found.size === 0) return undefined;

  const into = new Collection(earlier);
  const used = new Set(found.keys());
  const formats = [...found.values()];
  for (const [i, source] of withSizeLimit([...found.keys()], request.onProgress).entries()) {
    const beside = (name: string): Source => {
      const other = sources.find(({ path }) => path === folderOf(source.path) + name);
      if (!other) throw new InputError(`${source.label} needs ${name} beside it.`);
      used.add(other);
      return withSizeLimit([other])[0];
    };
    await formats[i].read({ source, into, beside, request });
    checkLimit('events', into.events, source.label);
  }

  const ignored = sources.filter((source) => !used.has(source));
  // Other files in a folder are expected, but one that was given by itself was meant to be read.
  const unread = ignored.filter(wasGivenByItself).map(({ label }) => `${label} was not read: its layout is unknown.`);
  const others = ignored.filter((source) => !wasGivenByItself(source)).map(({ label }) => label);
  const dataset = into.toDataset(undefined, [...unread, ...ignoredNotice(others)], contentFilter());
  const { events, pretrainingPairs, tests } = socialFacts(dataset);
  if (events + pretrainingPairs + Object.keys(tests).length > 0) return dataset;
  const labels = listed([...found.keys()].map(({ label }) => label));
  throw new InputError(`There are no events with an intent or a reaction in ${labels}.`);
}
