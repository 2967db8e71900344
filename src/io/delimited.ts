import Papa from 'papaparse';
import { InputError } from '../core/errors';
import { limitOf } from '../core/limits';
import { blocksOf, linesIn } from './lines';
import type { Row, Source } from './sources';

const SEPARATORS = ['\t', ';', '|', '::', ','];
/** From the quickest down: no quoted cell holds a separator; its quotes are doubled; they follow a backslash, as in R. */
const QUOTINGS: Papa.ParseConfig[] = [{ fastMode: true }, {}, { escapeChar: '\\' }];
const LINES_SAMPLED = 60;
/** Excel's line that names the separator. */
const DECLARATION = /^"?sep=([^\w"\\\]^])"?[\t;,]*(?=\n)/i;
/** The rule under a Markdown table's header, a fence around a pasted one, or the end-of-file mark of DOS. */
const DECORATION = /^(```\w*|:?-{3,}:?|\cZ|)$/;
/** A quoted cell, by how it writes a quote. */
const QUOTED: Record<string, RegExp> = { '""': /^"([^"]|"")*"$/, '\\"': /^"([^"]|(?<=\\)")*"$/ };

/** Tabs count, whatever the names hold. With no separator, cells are parted by tabs and spaces alike. */
function separatorOf(lines: string[], columns: number): string {
  const top = lines.filter((line) => /[\p{L}\d"]/u.test(line) && !/^[#%]\s/.test(line));
  // KONECT's files begin with %, and may mix the two.
  if (lines[0].startsWith('%') && top.every((line) => /^[\d\s.+-]+$/.test(line))) return ' ';
  if (top.filter((line) => line.split('\t').length >= columns).length > top.length / 2) return '\t';
  // Papa goes by the first ten rows, so titles are kept from it.
  const [titles, others] = [false, true].map((wanted) => top.filter((line) => /[\t;|,"]|::/.test(line) === wanted));
  const { data, meta } = Papa.parse<string[]>(others.join('\n'), { delimitersToGuess: SEPARATORS, newline: '\n' });
  const rows = data.filter(({ length }) => length >= (meta.delimiter === '\t' ? columns : 2));
  return rows.length >= (titles.length + data.length) / 4 ? meta.delimiter : ' ';
}

/** Two stray quotes, such as ditto marks, make one cell of the whole rows between them. */
function holdsRows(cells: string[], separator: string): boolean {
  const text = cells.map((cell) => (cell.includes('\n') ? cell : '.')).join(separator);
  const [width, ...others] = text.split(/\n+/).map((line) => line.split(separator).length);
  const isDitto = cells.some((cell) => cell.startsWith(separator) && cell.includes('\n'));
  return isDitto || (width >= Math.max(3, cells.length) && others.every((other) => other === width));
}

interface Cut {
  rows: Row[];
  /** The line after the rows, and the text from there on. */
  line: number;
  rest: string;
  /** Whether that line has a quote out of place. */
  isMisquoted: boolean;
}

type Dialect = Papa.ParseConfig & { delimiter: string; keepsQuotes?: boolean };

/** Papa's fast mode leaves a cell its quotes. Returns undefined if it cut the cell before the closing one. */
function cellText(cell: string, { fastMode, keepsQuotes }: Dialect): string | undefined {
  const text = cell.trim();
  // A code is written ="020" so that Excel keeps its zero.
  if (text[0] === '=') return text.replace(/^="(\d+)"$/, '$1');
  if (text[0] !== '"' || !fastMode || (keepsQuotes && !text.includes('""'))) return text;
  if (text.indexOf('"', 1) === text.length - 1 && text[text.length - 2] !== '\\') return text.slice(1, -1).trim();
  if (!keepsQuotes && [/"/, /(?<!\\)"/].some((quote) => text.split(quote).length % 2 === 0)) return undefined;
  const quote = Object.keys(QUOTED).find((escaped) => QUOTED[escaped].test(text));
  return quote ? text.slice(1, -1).replaceAll(quote, '"').trim() : text;
}

function cut(text: string, first: number, isLast: boolean, dialect: Dialect): Cut {
  const parser = new Papa.Parser({ ...dialect, newline: '\n' });
  const { data, errors, meta } = parser.parse(text, 0, true) as Papa.ParseResult<string[]>;
  const [rows, rest, { delimiter }] = [[] as Row[], text.slice(meta.cursor), dialect];
  let line = first;
  const hasBreaks = !dialect.fastMode && linesIn(text) > data.length;
  for (const parsed of data.slice(0, errors[0]?.row)) {
    const breaks = hasBreaks ? linesIn(parsed.join()) : 0;
    const cells = (delimiter === ' ' ? parsed.filter(Boolean) : parsed).map((cell) => cellText(cell, dialect));
    if (!cells.every((cell) => cell !== undefined) || (breaks > 0 && holdsRows(parsed, delimiter)))
      return { rows, line, rest, isMisquoted: true };
    if (!cells.every((cell) => DECORATION.test(cell))) rows.push({ line, cells });
    line += 1 + breaks;
  }
  return { rows, line, rest, isMisquoted: errors.length > 0 || rest.length > (isLast ? 0 : limitOf('lineBytes')) };
}

/** Some corpora are published with tabs, and their quotes belong to their sentences, unless they were saved again. */
export async function* delimitedRows(source: Source, columns: number, keepsQuotes: boolean): AsyncGenerator<Row[]> {
  let [delimiter, quotings, line, rest] = ['', QUOTINGS, 1, ''];
  const rowsIn = (added: string, isLast: boolean): Row[] => {
    let furthest = line;
    for (const quoting of quotings) {
      const next = cut(rest + added, line, isLast, { ...quoting, delimiter, keepsQuotes });
      furthest = Math.max(furthest, next.line);
      if (next.isMisquoted) continue;
      [line, rest, quotings] = [next.line, next.rest, [...new Set([quoting, ...QUOTINGS])]];
      return next.rows;
    }
    throw new InputError(`${source.label}, line ${furthest}, opens a quote that is never closed. Close or remove it.`);
  };
  for await (const block of blocksOf(source)) {
    let text = delimiter ? block : block.replace(DECLARATION, '');
    if (!delimiter) {
      const lines = text.split('\n', LINES_SAMPLED);
      delimiter = DECLARATION.exec(block)?.[1] ?? separatorOf(lines, columns);
      keepsQuotes &&= delimiter === '\t' && lines.flatMap((one) => one.split('\t')).some((cell) => /^[^"]/.test(cell));
    }
    // Papa knows a quote only straight after its separator, and people type a space there.
    if (',;|'.includes(delimiter))
      text = text.replace(new RegExp(`([${delimiter}]) +"(?=[^"\n${delimiter}])`, 'g'), '$1"');
    yield rowsIn(delimiter === ' ' ? text.replaceAll('\t', ' ') : text, false);
  }
  yield rowsIn('', true);
}
