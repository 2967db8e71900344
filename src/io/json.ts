// JSON and JSON Lines as a table: records, rows, and each layout that pandas writes.
import { Tokenizer, TokenParser } from '@streamparser/json';
import { InputError, isInputError } from '../core/errors';
import type { Row, Source } from './sources';
import { textOf } from './text';

type Json = string | boolean | null | Json[] | { [key: string]: Json };
type Nested = Json[] | { [key: string]: Json };

interface Found {
  line: number;
  record: Nested;
}

export const BEGINS_AS_JSON = /^\s*((```|\/\/).*\s+)*(\{\s*("|\}|$)|\[\s*([[{"\]]|-?[\d.]+\s*,|$))/;
const REMARK = /^\s*(```|\/\/)/;
const RECORDS_SAMPLED = 1000;
const MOST_COLUMNS = 1000;
const MOST_HELD = 200e6;
const DEEPEST = 3;

/** Numbers stay as they were written, since a long id does not fit in a double. */
class Literal extends Tokenizer {
  protected override parseNumber(text: string): number {
    return text as unknown as number;
  }
}

const isNested = (value: unknown): value is Nested => typeof value === 'object' && value !== null;

function listsIn(value: Json, depth: number): Nested[][] {
  if (Array.isArray(value)) return value.length > 0 && value.every(isNested) ? [value] : [];
  return isNested(value) && depth > 0 ? Object.values(value).flatMap((inner) => listsIn(inner, depth - 1)) : [];
}

/** The records in a file that is one object. */
function recordsIn(whole: Record<string, Json>): Nested[] {
  if (Array.isArray(whole.columns) && Array.isArray(whole.data)) return [whole.columns, ...whole.data.filter(isNested)];
  const entries = Object.entries(whole).filter((entry): entry is [string, Nested] => isNested(entry[1]));
  const isAllNested = entries.length > 1 && entries.length === Object.keys(whole).length;
  const lists = listsIn(whole.schema ? (whole.data ?? whole) : whole, DEEPEST).sort((a, b) => b.length - a.length);
  const isColumn = ([, values]: [string, Nested]): boolean => Object.keys(values).every((key) => /^\d+$/.test(key));
  if (isAllNested && lists.length < entries.length && entries.every(isColumn)) {
    const indices = new Set(entries.flatMap(([, values]) => Object.keys(values)));
    return [...indices].map((i) => Object.fromEntries(entries.map(([name, values]) => [name, (values as Json[])[+i]])));
  }
  // Lists of one shape, such as train and test, are pooled.
  const shapeOf = ([first]: Nested[]): string => Object.keys(first).sort().join();
  if (lists.length > 0) return lists.filter((list) => shapeOf(list) === shapeOf(lists[0])).flat();
  return isAllNested ? entries.map(([, record]) => record) : [whole];
}

/** The text line by line, less what JSON does not allow: Python's NaN for what is missing, and lines of comment. */
async function* strictLines(source: Source): AsyncGenerator<string[]> {
  let [inString, held] = [false, ''];
  const strict = (text: string): string[] =>
    text.split(/(?<=\n)/).map((line) =>
      !inString && REMARK.test(line)
        ? line.replace(/.+/, '')
        : line.replace(/\\[^]|"|NaN/g, (token) => {
            if (token === '"') inString = !inString;
            return token === 'NaN' && !inString ? 'null' : token;
          }),
    );
  for await (const piece of textOf(source)) {
    const text = held + piece;
    let end = text.length;
    while (end > 0 && end > text.length - 100 && '\\Na'.includes(text[end - 1])) end--;
    held = text.slice(end);
    yield strict(text.slice(0, end));
  }
  yield strict(held);
}

async function* recordsOf(source: Source): AsyncGenerator<Found[]> {
  const [tokenizer, parser] = [new Literal(), new TokenParser({ separator: '' })];
  const found: Found[] = [];
  let [line, held, wholes] = [1, 0, 0];
  tokenizer.onToken = (token) => parser.write(token);
  parser.onValue = ({ value, parent, stack }) => {
    const isListed = stack.length === 1 && Array.isArray(parent) && parent.length === 1;
    if (!isNested(value) || !(isListed || stack.length === 0)) return;
    if (isListed) parent.pop();
    if (Object.keys(value).length > 0) found.push({ line, record: value });
    // One object alone may hold the whole table. It is a record only if more follow.
    wholes += isListed || Array.isArray(value) ? 2 : 1;
    held = 0;
  };
  try {
    for await (const lines of strictLines(source)) {
      for (const text of lines) {
        tokenizer.write(text);
        held += text.length;
        if (text.endsWith('\n')) line++;
      }
      if (held > MOST_HELD)
        throw new InputError(`${source.label} goes over the limit of 200 MB a JSON object. Save it as JSON Lines.`);
      if (wholes > 1) yield found.splice(0);
    }
    tokenizer.end();
    parser.end();
  } catch (error) {
    if (isInputError(error)) throw error;
    throw new InputError(`${source.label}, line ${line}, is not valid JSON, or the file is cut short.`);
  }
  if (wholes !== 1 || found.length !== 1) yield found;
  else yield recordsIn(found[0].record as Record<string, Json>).map((record) => ({ line: found[0].line, record }));
}

/** A list stays JSON, as it is in a CSV. */
function cellText(value: Json | undefined): string {
  // R puts every value in a list of one.
  if (Array.isArray(value) && value.length === 1 && !isNested(value[0])) return cellText(value[0]);
  if (Array.isArray(value)) return JSON.stringify(value.filter((item) => item !== null && !isNested(item)));
  return isNested(value) ? '' : String(value ?? '').trim();
}

/** A field within a field is named as in actor.name, but MongoDB's date.$date is just date. */
function fieldsOf(record: Nested, prefix = '', depth = DEEPEST): [string, string][] {
  return Object.entries(record).flatMap(([key, value]): [string, string][] =>
    isNested(value) && !Array.isArray(value) && depth > 0
      ? fieldsOf(value, `${prefix}${key}.`, depth - 1)
      : [[(prefix + key).replace(/\.\$.*/, ''), cellText(value)]],
  );
}

/** Records give a header first, and a longer one whenever they bring a new field. */
export async function* jsonRows(source: Source): AsyncGenerator<Row[]> {
  const header = new Set<string>();
  const asRows = (batch: Found[]): Row[] => {
    const known = header.size;
    const fields = batch.map(({ record }) => new Map(Array.isArray(record) ? [] : fieldsOf(record)));
    for (const own of fields) for (const key of own.keys()) if (header.size < MOST_COLUMNS) header.add(key);
    const keys = [...header];
    const rows = batch.map(({ line, record }, i) => ({
      line,
      cells: Array.isArray(record) ? record.map(cellText) : keys.map((key) => fields[i].get(key) ?? ''),
    }));
    const filled = rows.filter(({ cells }) => cells.some(Boolean));
    return header.size > known ? [{ line: batch[0].line, cells: keys }, ...filled] : filled;
  };
  let waiting: Found[] = [];
  for await (const found of recordsOf(source)) {
    if ((waiting = waiting.concat(found)).length >= RECORDS_SAMPLED) yield asRows(waiting.splice(0));
  }
  yield asRows(waiting);
}
