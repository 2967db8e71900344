// entity2id and relation2id, which give the names of ids.
import { InputError, messageOf, quoted } from '../../../../core/errors';
import { allRowsOf } from '../../../../io/rows';
import { withSizeLimit, type Row, type Source } from '../../../../io/sources';
import { textOf } from '../../../../io/text';
import { wholeNumberOf } from '../../../../io/vocabulary';

async function jsonRows(source: Source): Promise<Row[]> {
  let text = '';
  for await (const piece of textOf(withSizeLimit([source])[0])) text += piece;
  try {
    const map = JSON.parse(text) as Record<string, unknown>;
    if (Object.values(map).some((value) => typeof value === 'object')) return await allRowsOf(source);
    return Object.entries(map).map((entry) => ({ line: 1, cells: entry.map(String) }));
  } catch (error) {
    throw new InputError(`${source.label} is not a JSON map of names to ids: ${messageOf(error)}.`);
  }
}

/** Reads `name, id` or `id, name`. A count, title or header may come first. */
export async function readMap(source: Source): Promise<Map<number, string>> {
  const rows = await (/\.json$/i.test(source.path) ? jsonRows : allRowsOf)(source);
  const numbersIn = (column: number): number =>
    rows.filter(({ cells }) => wholeNumberOf(cells[column] ?? '') !== undefined).length;
  const idColumn = numbersIn(1) >= numbersIn(0) - 1 && numbersIn(1) > 0 ? 1 : 0;
  const names = new Map<number, string>();
  for (const { line, cells } of rows) {
    const [id, name] = [wholeNumberOf(cells[idColumn] ?? ''), cells[1 - idColumn]];
    const refusal = (fault: string): Error => new InputError(`${source.label}, line ${line}, ${fault}.`);
    if (id !== undefined && name !== undefined) {
      if ((names.get(id) ?? name) !== name) throw refusal(`gives id ${id} a second name, ${quoted(name)}`);
      names.set(id, name);
    } else if (names.size > 0 && !cells[0].startsWith('#'))
      throw refusal(`should hold a name and an id, but holds ${quoted(cells.join(' '))}`);
  }
  return names;
}
