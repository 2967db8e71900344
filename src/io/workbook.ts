import { ensure, sum } from '../core/arrays';
import { InputError } from '../core/errors';
import { checkLimit } from '../core/limits';
import { fileNameOf, type Row, type Source } from './sources';

const MOST_BYTES = 400e6;
const MOST_CELLS = 100e6;
const CELL_ADDRESS = /<(?:\w+:)?(?:c|row)\s[^>]*?\br\s*=\s*["']([A-Z]*)([^"']*)["']/g;

const MERGE = /<(?:\w+:)?mergeCell ref="([A-Z]{1,3})(\d+):\1(\d+)"/g;

const damaged = (label: string): InputError =>
  new InputError(`${label} is a damaged workbook. Open it in a spreadsheet, and save it again.`);

const columnOf = (letters: string): number =>
  [...letters].reduce((column, letter) => 26 * column + letter.charCodeAt(0) - 64, 0);

/** What the library leaves out. */
interface SheetLayout {
  isHidden: boolean;
  /** Cells that are merged downwards: the column, and the first and last rows. */
  merges: number[][];
}

/** Checks the size, since the library loads every cell up to the furthest, and returns each sheet's layout in order. */
async function scanSheets(label: string, parts: Source[]): Promise<SheetLayout[]> {
  const bytes = sum(parts.map(({ size }) => size));
  const tooLarge = new InputError(`${label} goes over the limit of 400 MB or 100 million cells. Save it as CSV.`);
  checkLimit('inputBytes', bytes, label);
  if (bytes > MOST_BYTES) throw tooLarge;
  const merges = new Map<string, number[][]>();
  let [cells, index] = [0, ''];
  for (const part of parts) {
    let [rows, columns, tail] = [0, 1, ''];
    for await (const chunk of part.open()) {
      const piece = new TextDecoder().decode(chunk);
      if (/\/workbook\.xml(\.rels)?$/.test(part.path)) index += piece;
      for (const [, letters, row] of (tail + piece).matchAll(CELL_ADDRESS)) {
        if (!/^\d+$/.test(row)) throw damaged(label);
        [rows, columns] = [Math.max(rows, Number(row)), Math.max(columns, columnOf(letters))];
      }
      for (const [, letters, first, last] of (tail + piece).matchAll(MERGE))
        ensure(merges, fileNameOf(part.path), () => []).push([columnOf(letters), Number(first), Number(last)]);
      tail = piece.slice(-100);
    }
    if ((cells += rows * columns) > MOST_CELLS) throw tooLarge;
  }
  const links = index.match(/<(\w+:)?Relationship\s[^>]*>/g) ?? [];
  return (index.match(/<(\w+:)?sheet\s[^>]*>/g) ?? []).flatMap((tag) => {
    const link = links.find((other) => other.includes(`Id=${/:id=("[^"]*")/.exec(tag)?.[1]}`)) ?? '';
    const target = fileNameOf(/Target="([^"]*)"/.exec(link)?.[1] ?? '');
    return /\/worksheet"/.test(link)
      ? [{ isHidden: /state="(very)?hidden"/i.test(tag), merges: merges.get(target) ?? [] }]
      : [];
  });
}

/** A merged cell belongs to each of its rows. pandas saves a repeated index so. */
function fillMerges(grid: unknown[][], { merges }: SheetLayout): void {
  for (const [column, first, last] of merges)
    for (let row = first; row < Math.min(last, grid.length); row++)
      grid[row][column - 1] = grid[first - 1]?.[column - 1];
}

function cellText(value: unknown): string {
  if (!(value instanceof Date))
    return typeof value === 'string' ? value : typeof value === 'boolean' ? String(value) : '';
  // A time of day is stored as a fraction, which falls a little short of its second.
  const stamp = new Date(1000 * Math.round(value.getTime() / 1000)).toJSON() ?? 'an impossible date';
  return stamp.replace('T00:00:00.000Z', '').replace('.000Z', 'Z');
}

const isFilled = ({ cells }: Row): boolean => cells.some(Boolean);

/** A source for each sheet that holds anything. */
export async function sheetsOf(workbook: Source, blob: Blob, entries: Source[]): Promise<Source[]> {
  const parts = entries.filter(({ path }) => /\.(xml|rels)$/.test(path));
  const layouts = await scanSheets(workbook.label, parts);
  const { default: readWorkbook } = await import('read-excel-file/universal');
  const all = await readWorkbook(await blob.arrayBuffer(), { parseNumber: String }).catch(() => {
    throw damaged(workbook.label);
  });
  all.forEach(({ data }, i) => layouts[i] && fillMerges(data, layouts[i]));
  const sheets = all
    .map(({ sheet: name, data }, place) => ({
      name,
      isHidden: layouts.at(place)?.isHidden,
      rows: data.map((row, i): Row => ({ line: i + 1, cells: row.map(cellText) })).filter(isFilled),
    }))
    .filter(({ rows }) => rows.length > 0);
  if (sheets.length === 0) throw new InputError(`${workbook.label} has no sheet with anything in it.`);
  return sheets.map((sheet) => ({
    ...workbook,
    ...(sheets.length > 1 && {
      path: workbook.path.replace(/(\.\w+)?$/, () => ` (${sheet.name}).xlsx`),
      label: `${workbook.label}/${sheet.name}`,
    }),
    sheet,
    async *open() {},
  }));
}
