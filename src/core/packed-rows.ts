// A long run has half a million measurements. As objects, they take far more memory to copy or encode than to hold.

type Flat = Record<string, string | number>;

/** Rows that differ only in their numbers share a template. `numbers` has each row's template, and then its own. */
export interface PackedRows {
  templates: Flat[];
  numbers: Float64Array;
}

/** Every field of a row must be a number or a string. */
export function packRows(rows: object[]): PackedRows {
  const places = new Map<string, number>();
  const templates: Flat[] = [];
  let size = rows.length;
  for (const row of rows as Flat[]) for (const key in row) size += Number(typeof row[key] === 'number');
  const numbers = new Float64Array(size);
  let end = 0;
  for (const row of rows as Flat[]) {
    const start = end++;
    let shape = '';
    for (const key in row) {
      const value = row[key];
      if (typeof value === 'number') numbers[end++] = value;
      shape += typeof value === 'number' ? `${key}\0` : `${key}=${value}\0`;
    }
    if (!places.has(shape)) places.set(shape, templates.push(row) - 1);
    numbers[start] = places.get(shape) as number;
  }
  return { templates, numbers };
}

export function unpackRows<Row>(given: PackedRows | Row[]): Row[] {
  if (Array.isArray(given)) return [...given];
  const { templates, numbers } = given;
  const rows: Flat[] = [];
  for (let at = 0; at < numbers.length;) {
    const row = { ...templates[numbers[at++]] };
    for (const key in row) if (typeof row[key] === 'number') row[key] = numbers[at++];
    rows.push(row);
  }
  return rows as Row[];
}
