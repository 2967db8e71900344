import { delimitedRows } from './delimited';
import { BEGINS_AS_JSON, jsonRows } from './json';
import { withSizeLimit, type Row, type Source } from './sources';
import { textOf } from './text';

/** How many rows a header may come after, and how many a guess is made from. */
export const ROWS_SAMPLED = 60;
const ROWS_JUDGED = 3000;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** R gives each row a number, and the header no cell above it. */
function withRowNames(rows: Row[]): Row[] {
  const top = rows.slice(0, ROWS_SAMPLED);
  const start = top.findLastIndex(({ cells }) => !/^\d+$/.test(cells[0]));
  const [header, body] = [top[start]?.cells ?? [], top.slice(start + 1).map(({ cells }) => cells)];
  const isShort = header.length > 1 && body.every(({ length }) => length === header.length + 1);
  // Research files end in a column of -1, and some tools in an empty one.
  const endsInPadding = body.every((cells) => /^(|-1|0)$/.test(cells[header.length]));
  const isNumbered = new Set(body.map(([first]) => first)).size === body.length;
  const lacksCell = isShort && !endsInPadding && isNumbered && !header.some((cell) => /^[\d-]*$/.test(cell));
  return lacksCell ? rows.with(start, { ...top[start], cells: ['', ...header] }) : rows;
}

/** A table's rows that are not blank, many at a time, with their cells trimmed. It should have `columns` at least. */
export async function* rowsOf(source: Source, columns: number, keepsQuotes = false): AsyncGenerator<Row[]> {
  if (source.sheet) return void (yield source.sheet.rows);
  let [isJson, isFirst] = [false, true];
  for await (const text of textOf(source)) if ((isJson = BEGINS_AS_JSON.test(text)) || text) break;
  for await (const rows of isJson ? jsonRows(source) : delimitedRows(source, columns, keepsQuotes)) {
    yield isFirst ? withRowNames(rows) : rows;
    isFirst &&= rows.length === 0;
  }
}

export async function allRowsOf(source: Source): Promise<Row[]> {
  const batches: Row[][] = [];
  for await (const rows of rowsOf(withSizeLimit([source])[0], 2)) batches.push(rows);
  return batches.flat();
}

/** A table's first rows, up to some thousands. Of the `whole`, the later ones are spread over all that follow. */
export async function sampleOf(
  source: Source,
  columns: number,
  whole?: 'whole',
  keepsQuotes?: boolean,
): Promise<Row[]> {
  let [kept, seen, share] = [[] as [number, Row][], 0, 1];
  for await (const rows of rowsOf(withSizeLimit([source])[0], columns, keepsQuotes)) {
    // Multiples of the golden ratio keep in step with no pattern in the file.
    for (const row of rows) kept.push([seen++ < ROWS_SAMPLED ? 0 : (seen * GOLDEN_RATIO) % 1, row]);
    if (!whole && seen >= ROWS_SAMPLED && !source.sheet) break;
    while ((kept = kept.filter(([draw]) => draw < share)).length > ROWS_JUDGED) share /= 2;
  }
  return kept.slice(0, ROWS_JUDGED).map(([, row]) => row);
}
