// What the readers of the social formats share.
import { InputError, quoted } from '../../../../core/errors';
import { namesAllColumns } from '../../../../io/headings';
import { blocksOf } from '../../../../io/lines';
import type { ReadRequest } from '../../../../io/options';
import { rowsOf } from '../../../../io/rows';
import { withSizeLimit, type Row, type Source } from '../../../../io/sources';
import type { Collection } from '../collection';

export interface ReadContext {
  source: Source;
  into: Collection;
  request: ReadRequest;
  /** A file in the same folder that this one needs. It is refused if missing. */
  beside(name: string): Source;
}

/** How a file begins. */
export interface FileStart {
  source: Source;
  /** Its first lines that are not blank. */
  head: string[];
  /** Its first rows, as a table of so many columns at least. */
  rows(columns: number, keepsQuotes: boolean): Promise<Row[]>;
}

/** For corpora that are published with tabs and no quoting, so that a quote is a part of its sentence. */
export const KEEPS_QUOTES = true;

/** One layout of file, known by how it begins and never by its name alone. */
export interface Format {
  fits(file: FileStart): boolean | Promise<boolean>;
  /** Whether it is left unread, given a file of another format beside it. */
  yieldsTo?(other: Format): boolean;
  read(context: ReadContext): Promise<void>;
}

export type RowUser = (cells: string[], context: ReadContext, refuse: (wanted: string) => never) => void;

export const refusal =
  (source: Source, { line, cells }: Row) =>
  (wanted: string): never => {
    throw new InputError(
      `${source.label}, line ${line}, should hold ${wanted}, but holds ${quoted(cells.join(' | '))}.`,
    );
  };

const HEAD_LINES = 30;

export async function headOf(source: Source): Promise<string[]> {
  for await (const block of blocksOf(withSizeLimit([source])[0]))
    if (block.trim())
      return block
        .split('\n')
        .filter((line) => line.trim())
        .slice(0, HEAD_LINES);
  return [''];
}

/** Calls `use` with the matching lines of files that align line by line. */
export async function eachAlignedLine(
  into: Collection,
  sources: Source[],
  use: (texts: string[], refuse: (wanted: string) => never) => void,
): Promise<void> {
  const files: { line: number; text: string }[][] = [];
  for (const source of sources) {
    let whole = '';
    for await (const block of blocksOf(source)) whole += block;
    const lines = whole.split('\n').map((text, i) => ({ line: i + 1, text: text.trim() }));
    files.push(lines.slice(0, lines.findLastIndex(({ text }) => text !== '') + 1));
  }
  // A blank line may stand for an empty value, so it is dropped only if the files do not align with it.
  const columns = [files, files.map((lines) => lines.filter(({ text }) => text !== ''))].find((all) =>
    all.every(({ length }) => length === all[0].length),
  );
  const labels = sources.map(({ label }) => label).join(' and ');
  const lengths = files.map(({ length }) => length).join(' and ');
  if (!columns) throw new InputError(`${labels} should align line by line, but have ${lengths} lines.`);
  for (const [i, { line }] of columns[0].entries()) {
    const texts = columns.map((column) => column[i].text);
    if (texts.every((text) => text === '')) continue;
    into.at(sources[0].label, line);
    use(texts, (wanted) => {
      throw new InputError(`Line ${line} of ${labels} should hold ${wanted}.`);
    });
  }
}

/** A table with no header, known by its rows. Titles above the first row that `suits` are passed over. */
export function headless(
  columns: number,
  suits: (cells: string[]) => boolean,
  use: RowUser,
  keepsQuotes = false,
): Format {
  const filled = ({ cells }: Row): string[] => cells.slice(0, cells.findLastIndex(Boolean) + 1);
  return {
    async fits(file) {
      const top = (await file.rows(columns, keepsQuotes)).map(filled);
      const rows = top.slice(top.findIndex(({ length }) => length >= columns));
      return most(rows, (cells) => cells.length >= columns && suits(cells)) && !rows.some(namesAllColumns);
    },
    async read(context) {
      const { source, into } = context;
      let hasBegun = false;
      for await (const rows of rowsOf(source, columns, keepsQuotes)) {
        for (const row of rows) {
          if (!(hasBegun ||= filled(row).length >= columns)) continue;
          into.at(source.label, row.line);
          use(filled(row), context, refusal(source, row));
        }
      }
    },
  };
}

export function jsonIn(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

export const most = <T>(items: T[], test: (item: T) => boolean): boolean =>
  items.filter(test).length > items.length / 2;
