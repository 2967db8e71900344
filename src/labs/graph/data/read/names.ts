import { InputError, messageOf, quoted } from '../../../../core/errors';
import { rowsOf } from '../../../../io/rows';
import { withSizeLimit, type Row, type Source } from '../../../../io/sources';
import { textOf } from '../../../../io/text';
import { whereIs, wholeNumberOf, type Token } from '../../../../io/vocabulary';

async function jsonRows(source: Source): Promise<Row[]> {
  let text = '';
  for await (const piece of textOf(source)) text += piece;
  try {
    const map = JSON.parse(text) as Record<string, unknown>;
    if (Object.values(map).some((value) => typeof value === 'object')) return await tableRows(source);
    return Object.entries(map).map((entry) => ({ line: 1, cells: entry.map(String) }));
  } catch (error) {
    throw new InputError(`${source.label} is not a JSON map of names to ids: ${messageOf(error)}.`);
  }
}

async function tableRows(source: Source): Promise<Row[]> {
  const batches: Row[][] = [];
  for await (const rows of rowsOf(source, 2)) batches.push(rows);
  return batches.flat();
}

/** Reads `name, id` or `id, name`. A count, title or header may come first. */
async function readMap(source: Source): Promise<Map<number, string>> {
  const rows = await (/\.json$/i.test(source.path) ? jsonRows(source) : tableRows(source));
  const numbersIn = (column: number): number =>
    rows.filter(({ cells }) => wholeNumberOf(cells[column] ?? '') !== undefined).length;
  const idColumn = numbersIn(1) >= numbersIn(0) - 1 && numbersIn(1) > 0 ? 1 : 0;
  const names = new Map<number, string>();
  for (const { line, cells } of rows) {
    const [id, name] = [wholeNumberOf(cells[idColumn] ?? ''), cells[1 - idColumn]];
    if (id === undefined || name === undefined) {
      if (names.size === 0 || cells[0].startsWith('#')) continue;
      throw new InputError(
        `${source.label}, line ${line}, should hold a name and an id, but holds ${quoted(cells.join(' '))}.`,
      );
    }
    if (names.has(id) && names.get(id) !== name) {
      throw new InputError(`${source.label}, line ${line}, gives id ${id} a second name, ${quoted(name)}.`);
    }
    names.set(id, name);
  }
  return names;
}

/** For each token, its place among `names`. */
interface Naming {
  names: string[];
  places: Uint32Array;
}

function inOrder<Key extends string | number>(
  keys: Key[],
  compare: (a: Key, b: Key) => number,
  nameOf: (key: Key) => string,
): Naming {
  const sorted = [...new Set(keys)].sort(compare);
  const places = new Map(sorted.map((key, place) => [key, place]));
  return { names: sorted.map(nameOf), places: Uint32Array.from(keys, (key) => places.get(key) as number) };
}

/** Spellings that look identical are one name. */
function tidy(name: string): string {
  return name.normalize().replace(/[\u00a0\u202f]/g, ' ');
}

/** Names that differ only in case or a final dot are kept apart, with a notice. */
function lookAlikes(tokens: Token[]): string[] {
  const seen = new Map<string, string>();
  for (const token of tokens) {
    const { text } = token;
    const bare = text.normalize('NFKC').toLowerCase().replace(/\.$/, '');
    const twin = seen.get(bare);
    if (twin && tidy(twin) !== tidy(text))
      return [`${whereIs(token)}: ${quoted(text)} is kept apart from ${quoted(twin)}, which looks like it.`];
    seen.set(bare, text);
  }
  return [];
}

/** NULL and its like are read as names, with a notice, since they more likely mean a missing value. */
function blanks(tokens: Token[]): string[] {
  const blank = tokens.find(({ text }) => /^(NULL|null|\\N|#N\/A|NaN|nan|<NA>)$/.test(text));
  return blank
    ? [`${whereIs(blank)}: ${quoted(blank.text)} is taken as a name. Empty the cell if it means that there is none.`]
    : [];
}

/** Names a column's tokens, through the map if they are ids. They are ordered by id or by name, never by row. */
async function namingOf(tokens: Token[], map: Source | undefined): Promise<Naming & { notices: string[] }> {
  const ids = tokens.map(({ text }) => wholeNumberOf(text));
  const byText = (a: string, b: string): number => (a < b ? -1 : 1);
  if (ids.filter((id) => id !== undefined).length <= tokens.length / 2) {
    return {
      ...inOrder(
        tokens.map(({ text }) => tidy(text)),
        byText,
        String,
      ),
      notices: [...lookAlikes(tokens), ...blanks(tokens)],
    };
  }
  if (!map) {
    // 7 and 7.0 are one id, but a code such as 020 keeps its zero.
    const texts = tokens.map(({ text }, i) => (/^0\d/.test(text) ? text : String(ids[i] ?? tidy(text))));
    const byNumber = (a: string, b: string): number =>
      (wholeNumberOf(a) ?? Infinity) - (wholeNumberOf(b) ?? Infinity) || byText(a, b);
    const odd = tokens.find((_, i) => ids[i] === undefined);
    return {
      ...inOrder(texts, byNumber, String),
      notices: odd ? [`${whereIs(odd)}: ${quoted(odd.text)} is taken as a name, among numbers.`] : [],
    };
  }
  const names = await readMap(withSizeLimit([map])[0]);
  const unrecognised = tokens.find((_, i) => !names.has(ids[i] ?? NaN));
  if (unrecognised)
    throw new InputError(`${whereIs(unrecognised)}: ${quoted(unrecognised.text)} is not an id in ${map.label}.`);
  return {
    ...inOrder(
      ids as number[],
      (a, b) => a - b,
      (id) => tidy(names.get(id) || String(id)),
    ),
    notices: [],
  };
}

/** Returns the names of the tokens that occur in some columns, and renumbers the columns to match. */
export async function nameTokens(
  tokens: Token[],
  columns: Uint32Array[],
  map: Source | undefined,
): Promise<{ names: string[]; notices: string[] }> {
  const occurs = new Uint8Array(tokens.length);
  for (const column of columns) for (const token of column) occurs[token] = 1;
  const used = [...tokens.keys()].filter((token) => occurs[token]);
  const { names, places, notices } = await namingOf(
    used.map((token) => tokens[token]),
    map,
  );
  const placeOf = new Uint32Array(tokens.length);
  used.forEach((token, i) => (placeOf[token] = places[i]));
  for (const column of columns) column.forEach((token, event) => (column[event] = placeOf[token]));
  return { names, notices };
}
