import { delimitedRows } from './delimited';
import { BEGINS_AS_JSON, jsonRows } from './json';
import { withSizeLimit, type Row, type Source } from './sources';
import { textOf } from './text';

/** How many rows a header may come after, and how many a guess is made from. */
export const ROWS_SAMPLED = 60;

async function isJson(source: Source): Promise<boolean> {
  for await (const text of textOf(source)) return BEGINS_AS_JSON.test(text);
  return false;
}

/** R gives each row a number, and the header no cell above it. */
function withRowNames(rows: Row[]): Row[] {
  const top = rows.slice(0, ROWS_SAMPLED);
  const start = top.findLastIndex(({ cells }) => !/^\d+$/.test(cells[0]));
  const [header, body] = [top[start]?.cells ?? [], top.slice(start + 1)];
  const distinct = (place: number): number => new Set(body.map(({ cells }) => cells.at(place))).size;
  const isShort = header.length > 1 && body.every(({ cells }) => cells.length === header.length + 1);
  // Research files end in a column of -1, and some tools in an empty one.
  const endsInPadding = body.every(({ cells }) => /^(|-1|0)$/.test(cells[header.length]));
  return isShort && !endsInPadding && distinct(0) === body.length && !header.some((cell) => /^[\d-]*$/.test(cell))
    ? rows.with(start, { ...top[start], cells: ['', ...header] })
    : rows;
}

/** A table's rows that are not blank, many at a time, with their cells trimmed. It should have `columns` at least. */
export async function* rowsOf(source: Source, columns: number): AsyncGenerator<Row[]> {
  if (source.sheet) return void (yield source.sheet.rows);
  let top: Row[] | undefined = [];
  for await (const rows of (await isJson(source)) ? jsonRows(source) : delimitedRows(source, columns)) {
    if (!top) yield rows;
    else if ((top = top.concat(rows)).length >= ROWS_SAMPLED) {
      yield withRowNames(top);
      top = undefined;
    }
  }
  if (top) yield withRowNames(top);
}

export async function firstRows(source: Source, columns: number, cut = rowsOf): Promise<Row[]> {
  for await (const rows of cut(withSizeLimit([source])[0], columns)) return rows.slice(0, ROWS_SAMPLED);
  return [];
}
