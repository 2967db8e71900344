import { InputError, quoted } from '../../../core/errors';
import type { Collection } from '../../social/collection';
import { namesAllColumns } from '../columns';
import { linesOf } from '../lines';
import { rowsOf, type Row } from '../rows';
import type { Source } from '../sources';

export interface Reading {
  source: Source;
  into: Collection;
  /** A file in the same folder that this one needs. It is refused if missing. */
  beside(name: string): Source;
}

/** One layout of file, known by how it begins and never by its name alone. */
export interface Format {
  /** `head` is the first lines that are not blank. */
  fits(head: string[], source: Source): boolean | Promise<boolean>;
  read(reading: Reading): Promise<void>;
}

const ROWS_SEARCHED = 20;

const refusal =
  (source: Source, line: number, text: string) =>
  (wanted: string): never => {
    throw new InputError(`${source.label}, line ${line}, should hold ${wanted}, but holds ${quoted(text)}.`);
  };

export async function eachLine(
  source: Source,
  use: (text: string, refuse: (wanted: string) => never) => void,
): Promise<void> {
  let line = 0;
  for await (const lines of linesOf(source)) {
    for (const text of lines) {
      line++;
      if (text.trim() === '') continue;
      use(text, refusal(source, line, text));
    }
  }
}

/** Calls `use` with the matching lines of files that align line by line. */
export async function eachAlignedLine(
  sources: Source[],
  use: (texts: string[], refuse: (wanted: string) => never) => void,
): Promise<void> {
  const columns: string[][] = [];
  for (const source of sources) {
    const batches: string[][] = [];
    for await (const lines of linesOf(source)) batches.push(lines);
    const lines = batches.flat();
    columns.push(lines.slice(0, lines.findLastIndex((text) => text.trim() !== '') + 1));
  }
  const labels = sources.map(({ label }) => label).join(' and ');
  if (columns.some(({ length }) => length !== columns[0].length)) {
    throw new InputError(
      `${labels} should align line by line, but have ${columns.map(({ length }) => length).join(' and ')} lines.`,
    );
  }
  for (const line of columns[0].keys()) {
    const texts = columns.map((column) => column[line].trim());
    if (texts.every((text) => text === '')) continue;
    use(texts, (wanted) => {
      throw new InputError(`Line ${line + 1} of ${labels} should hold ${wanted}.`);
    });
  }
}

export async function firstRows(source: Source, columns: number): Promise<Row[]> {
  for await (const rows of rowsOf(source, columns)) if (rows.length > 0) return rows.slice(0, ROWS_SEARCHED);
  return [];
}

/** A table with no header, known by its rows. Titles above the first row that `suits` are passed over. */
export function headless(
  columns: number,
  suits: (cells: string[]) => boolean,
  use: (cells: string[], into: Collection, refuse: (wanted: string) => never) => void,
): Format {
  const filled = ({ cells }: Row): string[] => cells.slice(0, cells.findLastIndex(Boolean) + 1);
  return {
    async fits(_, source) {
      const rows = (await firstRows(source, columns)).map(filled).filter(({ length }) => length >= columns);
      return most(rows, suits) && !rows.some(namesAllColumns);
    },
    async read({ source, into }) {
      let hasBegun = false;
      for await (const rows of rowsOf(source, columns)) {
        for (const row of rows) {
          if (!(hasBegun ||= filled(row).length >= columns) || row.cells[0].startsWith('```')) continue;
          use(filled(row), into, refusal(source, row.line, row.cells.join(' | ')));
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

export const tabbed = (text: string): string[] => text.split('\t').map((cell) => cell.trim());

export function most<T>(items: T[], test: (item: T) => boolean): boolean {
  return items.filter(test).length > items.length / 2;
}
