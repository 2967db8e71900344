import Papa from 'papaparse';
import { InputError } from '../../core/errors';
import { limitOf } from '../../core/limits';
import { linesOf } from './lines';
import type { Source } from './sources';

export interface Row {
  line: number;
  cells: string[];
}

/** In order of preference. Without any of them, cells are parted by runs of white space. */
const SEPARATORS = ['\t', ';', '|', ','];
const LINES_SAMPLED = 60;
const END_OF_FILE_MARK = '\x1a';

/** Gives undefined while a quoted cell is still open. */
function cellsOf(text: string, separator: string): string[] | undefined {
  const plain = (): string[] => (separator === ' ' ? text.trim().split(/[ \t]+/) : text.split(separator));
  if (!text.includes('"')) return plain();
  // Papa only knows a quote that comes straight after the separator.
  const padded = new RegExp(`(^|[${separator}]) *("[^"]*(?:""[^"]*)*") *(?=[${separator}]|$)`, 'g');
  const tight = separator === ' ' ? text.trim() : text.replace(padded, '$1$2');
  const { data, errors } = Papa.parse<string[]>(tight, { delimiter: separator, newline: '\r' });
  if (errors.length === 0) return separator === ' ' ? data[0].filter(Boolean) : data[0];
  // Research files are split on tabs and never quoted, but their names may hold quotes.
  return separator === '\t' || errors.some(({ code }) => code === 'InvalidQuotes') ? plain() : undefined;
}

/** The separator that cuts the most lines into enough cells. Names hold spaces, so a space is the last resort. */
function separatorOf(sample: string[], columns: number): string {
  const lines = sample.filter((line) => line.trim() !== '' && !line.startsWith('#'));
  // A line that ends within a quoted cell has the rest of its cells below.
  const counts = (cells: number): number[] =>
    SEPARATORS.map((separator) => lines.filter((line) => (cellsOf(line, separator)?.length ?? cells) >= cells).length);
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

/** A table's rows that are not blank, many at a time, with their cells trimmed. It should have `columns` at least. */
export async function* rowsOf(source: Source, columns: number): AsyncGenerator<Row[]> {
  let separator: string | undefined;
  let open: { line: number; text: string } | undefined;
  let line = 0;
  const unclosed = (from: number): InputError =>
    new InputError(`${source.label}, line ${from}, opens a quote that is never closed.`);

  for await (const lines of withSample(source)) {
    if (separator === undefined) {
      const declared = /^"?sep=([\t;|,:])"?$/i.exec(lines[0] ?? '')?.[1];
      if (declared) lines[0] = '';
      separator = declared ?? separatorOf(lines.slice(0, LINES_SAMPLED), columns);
    }
    const rows: Row[] = [];
    for (const text of lines) {
      line++;
      if (text === END_OF_FILE_MARK) continue;
      const record = open ? { line: open.line, text: `${open.text}\n${text}` } : { line, text };
      const cells = (open && !text.includes('"') ? undefined : cellsOf(record.text, separator))?.map((cell) =>
        cell.trim(),
      );
      open = cells ? undefined : record;
      if (open && open.text.length > limitOf('lineBytes')) throw unclosed(open.line);
      if (cells?.some(Boolean)) rows.push({ line: record.line, cells });
    }
    yield rows;
  }
  if (open) throw unclosed(open.line);
}
