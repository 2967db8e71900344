import Papa from 'papaparse';
import { commonest } from '../core/arrays';
import { InputError } from '../core/errors';
import { limitOf } from '../core/limits';
import { linesOf } from './lines';
import type { Row, Source } from './sources';

/** In order of preference. Without any of them, cells are parted by runs of white space. */
const SEPARATORS = ['\t', ';', '|', ','];
const LINES_SAMPLED = 100;
const END_OF_FILE_MARK = '\x1a';
/** The rule under a Markdown table's header, or a fence around a pasted one. */
const DECORATION = /^ ?(```\w*|[|+]? *:?-{3,}:? *([|+;,\t] *:?-{3,}:? *)+[|+]?)\s*$/;

const tabsIn = (text: string): number => text.split('\t').length - 1;

/** Most quoted cells hold no quote or separator. A line of such cells needs no parser, which is ten times slower. */
function unwrapped(cells: string[]): string[] | undefined {
  const bare = cells.map((cell) =>
    cell.length > 1 && cell[0] === '"' && cell.endsWith('"') ? cell.slice(1, -1) : cell,
  );
  return bare.some((cell) => cell.includes('"')) ? undefined : bare;
}

const isMisquoted = (errors: Papa.ParseError[]): boolean => errors.some(({ code }) => code === 'InvalidQuotes');

/** A quote that is out of place is a part of its name. Over several lines, it means that they were not one row. */
function cellsOf(text: string, separator: string): string[] | 'open' | 'broken' {
  const plain = separator === ' ' ? text.trim().split(/[ \t]+/) : text.split(separator);
  const simple = text.includes('"') ? unwrapped(plain) : plain;
  if (simple) return simple;
  // Papa only knows a quote that comes straight after the separator.
  const padded = new RegExp(`(^|[${separator}]) *("[^"]*(?:""[^"]*)*") *(?=[${separator}]|$)`, 'g');
  const parse = (line: string): Papa.ParseResult<string[]> =>
    Papa.parse(separator === ' ' ? line.trim() : line.replace(padded, '$1$2'), { delimiter: separator, newline: '\r' });
  const usual = parse(text);
  // R and Dataverse put a backslash before a quote within a cell, where others double it.
  const { data, errors } =
    isMisquoted(usual.errors) && text.includes('\\"') ? parse(text.replaceAll('\\"', '""')) : usual;
  if (errors.length === 0) return separator === ' ' ? data[0].filter(Boolean) : data[0];
  return !isMisquoted(errors) ? 'open' : text.includes('\n') ? 'broken' : plain;
}

/** The separator that cuts the most lines into enough cells. Names hold spaces, so a space is the last resort. */
function separatorOf(sample: string[], columns: number): string {
  const lines = sample.filter((line) => line.trim() !== '' && !line.startsWith('#'));
  const hasCells = (line: string, separator: string, least: number): boolean => {
    const cells = cellsOf(line, separator);
    // A line that ends within a quoted cell has the rest of its cells below.
    return typeof cells === 'string' ? separator !== '\t' || tabsIn(line) + 1 >= least : cells.length >= least;
  };
  const counts = (least: number): number[] =>
    SEPARATORS.map((separator) => lines.filter((line) => hasCells(line, separator, least)).length);
  const [fits, cuts] = [counts(columns), counts(2)];
  // Where most lines have tabs, they are the separator, whatever the names hold.
  if (fits[0] > lines.length / 2) return SEPARATORS[0];
  const best = Math.max(...fits);
  return best > 0 ? SEPARATORS[fits.indexOf(best)] : (SEPARATORS.find((_, i) => cuts[i] > lines.length / 2) ?? ' ');
}

/** Like `linesOf`, but the first batch is large enough to judge the file by. */
async function* withSample(source: Source): AsyncGenerator<string[]> {
  let sample: string[] | undefined = [];
  for await (const lines of linesOf(source)) {
    if (!sample) yield lines;
    else if ((sample = sample.concat(lines)).length >= LINES_SAMPLED) {
      yield sample;
      sample = undefined;
    }
  }
  if (sample) yield sample;
}

/** A code is written ="020" so that Excel keeps its zero. */
function cellText(cell: string): string {
  const text = cell.trim();
  return text[0] === '=' ? text.replace(/^="(\d+)"$/, '$1') : text;
}

interface Open {
  line: number;
  text: string;
}

/** Joins lines into rows. A quoted cell may run over several. */
class RowBuilder {
  readonly rows: Row[] = [];
  private line = 0;
  private open?: Open;

  /** `tabs` is how many a row usually has. */
  constructor(
    private readonly label: string,
    private readonly separator: string,
    private readonly tabs: number,
  ) {}

  add(text: string): void {
    this.line++;
    // Research files are split on tabs and never quoted, but a name may begin with a quote. Both rows are whole then.
    const isWhole = (line: string): boolean => tabsIn(line) === this.tabs;
    if (this.open && isWhole(text) && isWhole(this.open.text.split('\n', 1)[0]) && this.mayBeUnquoted(this.open.text))
      this.giveUp(this.open);
    const { open, line } = this;
    if (!open && (text === '' || text === END_OF_FILE_MARK || DECORATION.test(text))) return;
    const record = open ? { line: open.line, text: `${open.text}\n${text}` } : { line, text };
    const cells = open && !text.includes('"') ? 'open' : cellsOf(record.text, this.separator);
    this.open = typeof cells === 'string' ? record : undefined;
    if (typeof cells !== 'string') this.push(record.line, cells);
    else if (cells === 'broken' || record.text.length > limitOf('lineBytes')) this.giveUp(record);
  }

  end(): void {
    while (this.open) this.giveUp(this.open);
  }

  /** Takes an open quote for a part of a name, and reads the lines after it again. */
  private giveUp(open: Open): void {
    if (!this.mayBeUnquoted(open.text))
      throw new InputError(`${this.label}, line ${open.line}, opens a quote that is never closed.`);
    const [first, ...rest] = open.text.split('\n');
    this.push(open.line, first.split('\t'));
    const { line } = this;
    [this.open, this.line] = [undefined, open.line];
    for (const text of rest) this.add(text);
    this.line = line;
  }

  private mayBeUnquoted(text: string): boolean {
    return this.separator === '\t' && !/(^|\t)"[^"\n]*"\t/.test(text);
  }

  private push(line: number, raw: string[]): void {
    const cells = raw.map(cellText);
    if (cells.some(Boolean)) this.rows.push({ line, cells });
  }
}

export async function* delimitedRows(source: Source, columns: number): AsyncGenerator<Row[]> {
  let builder: RowBuilder | undefined;
  for await (const lines of withSample(source)) {
    if (!builder) {
      const declared = /^"?sep=([^\w"\\\]^])"?[\t;,]*$/i.exec(lines[0] ?? '')?.[1];
      if (declared) lines[0] = '';
      const sample = lines.slice(0, LINES_SAMPLED);
      const tabs = sample
        .filter((line) => !line.includes('"'))
        .map(tabsIn)
        .filter(Boolean);
      builder = new RowBuilder(
        source.label,
        declared ?? separatorOf(sample, columns),
        commonest(tabs)[0] ?? Math.max(...sample.map(tabsIn)),
      );
    }
    for (const text of lines) builder.add(text);
    yield builder.rows.splice(0);
  }
  builder?.end();
  yield builder?.rows ?? [];
}
