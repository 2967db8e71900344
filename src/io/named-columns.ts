// Reads a table whose columns are known by name, in any order and among any others.
import { InputError, quoted } from '../core/errors';
import { bareHeading } from './headings';
import { ROWS_SAMPLED, rowsOf, sampleOf } from './rows';
import { withSizeLimit, type Row, type Source } from './sources';

/** A row's cells by their columns' names. An optional column that the file lacks is absent. */
export interface NamedRow<Needed extends string, Optional extends string = never> {
  line: number;
  cells: Record<Needed, string> & Partial<Record<Optional, string>>;
}

export const faultAt = ({ label }: Source, line: number, fault: string): InputError =>
  new InputError(`${label}, line ${line}: ${fault}`);

const placesOf = (name: string, { cells }: Row): number[] =>
  cells.flatMap((cell, place) => (bareHeading(cell) === bareHeading(name) ? place : []));

/** How many columns to look for. One by itself is read line by line, whatever its cells hold. */
async function widthOf(source: Source, [first, ...others]: readonly string[]): Promise<number> {
  if (others.length > 0) return 1 + others.length;
  return (await sampleOf(source, 1)).some((row) => placesOf(first, row).length > 0) ? 1 : 2;
}

/** The row that names the most columns. A title may come before it. */
async function headerOf(source: Source, needed: readonly string[], width: number): Promise<Row> {
  const top = (await sampleOf(source, width)).slice(0, ROWS_SAMPLED);
  if (top.length === 0) throw new InputError(`${source.label} is empty.`);
  const missingIn = (row: Row): string[] => needed.filter((name) => placesOf(name, row).length === 0);
  const header = top.reduce((best, row) => (missingIn(row).length < missingIn(best).length ? row : best));
  const [missing] = missingIn(header);
  if (!missing) return header;
  throw faultAt(source, header.line, `there is no column ${missing}. The header must name ${needed.join(', ')}.`);
}

export async function forEachNamedRow<Needed extends string, Optional extends string = never>(
  source: Source,
  { needed, optional = [] }: { needed: readonly Needed[]; optional?: readonly Optional[] },
  use: (row: NamedRow<Needed, Optional>) => void,
): Promise<void> {
  const width = await widthOf(source, needed);
  const header = await headerOf(source, needed, width);
  const places = [...needed, ...optional].flatMap((name) => {
    const found = placesOf(name, header);
    if (found.length > 1) throw faultAt(source, header.line, `there are ${found.length} columns called ${name}.`);
    return found.map((place) => [name, place] as const);
  });
  for await (const rows of rowsOf(withSizeLimit([source])[0], width)) {
    for (const { line, cells } of rows) {
      // A program that appends to a file may repeat the header.
      if (line <= header.line || places.every(([, place]) => cells[place] === header.cells[place])) continue;
      const surplus = cells.slice(header.cells.length).find(Boolean);
      if (surplus) throw faultAt(source, line, `the cell ${quoted(surplus)} has no column in the header.`);
      const named = Object.fromEntries(places.map(([name, place]) => [name, cells[place] ?? '']));
      use({ line, cells: named as NamedRow<Needed, Optional>['cells'] });
    }
  }
}

/** All the rows of some small tables, each with its file and line in words. */
export async function namedRowsIn<Needed extends string, Optional extends string = never>(
  sources: Source[],
  columns: { needed: readonly Needed[]; optional?: readonly Optional[] },
): Promise<(NamedRow<Needed, Optional> & { where: string })[]> {
  const rows: (NamedRow<Needed, Optional> & { where: string })[] = [];
  for (const source of sources)
    await forEachNamedRow(source, columns, (row) => rows.push({ ...row, where: `${source.label}, line ${row.line}` }));
  return rows;
}

/** NaN unless it is a plain number or infinity. A comma is a decimal mark, but 1,500 may be either and is not read. */
export function numberIn(cell: string): number {
  if (/^\+?inf(inity)?$/i.test(cell)) return Infinity;
  return /^[+-]?\d+(\.\d*|,(?!\d{3}$)\d+)?(e[+-]?\d+)?$/i.test(cell) ? Number(cell.replace(',', '.')) : NaN;
}
