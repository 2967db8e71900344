import { InputError, quoted } from '../../core/errors';
import { checkLimit } from '../../core/limits';
import { toDataset, type GraphDataset } from '../graph';
import { findColumns, type Columns } from './columns';
import { findLayout, ignoredNotice } from './layout';
import { nameTokens } from './names';
import { rowsOf } from './rows';
import { metered, type GivenFile, type Source } from './sources';
import { readTimes } from './times';
import { Vocabulary } from './vocabulary';

/** These mean "no time". In the other columns they may well be names. */
const NO_TIME = /^(|na|n\/a|#n\/a|nan|nat|null|none|-)$/i;

/** A spreadsheet stores the days from 1980 to 2040 as these numbers. */
const SERIAL_DATES = { after: 29_220, before: 51_137 };

/** Events as they are read: four token numbers each. */
class EventTable {
  readonly entities = new Vocabulary();
  readonly relations = new Vocabulary();
  readonly times = new Vocabulary();
  readonly skipped = { count: 0, first: '' };
  count = 0;
  private numbers = new Uint32Array(4096);

  add([subject, relation, object, time]: string[], file: string, line: number): void {
    if (!subject || !relation || !object || NO_TIME.test(time)) {
      this.skipped.count++;
      this.skipped.first ||= `${file}, line ${line}`;
      return;
    }
    if (this.numbers.length === 4 * this.count) {
      const larger = new Uint32Array(2 * this.numbers.length);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    const start = 4 * this.count++;
    this.numbers[start] = this.entities.numberOf(subject, file, line);
    this.numbers[start + 1] = this.relations.numberOf(relation, file, line);
    this.numbers[start + 2] = this.entities.numberOf(object, file, line);
    this.numbers[start + 3] = this.times.numberOf(time, file, line);
  }

  column<Values extends Uint32Array | Float64Array>(role: number, meanings: ArrayLike<number>, values: Values): Values {
    for (let event = 0; event < this.count; event++) values[event] = meanings[this.numbers[4 * event + role]];
    return values;
  }
}

async function readEvents(source: Source, table: EventTable): Promise<void> {
  const file = source.label;
  let columns: Columns | undefined;
  for await (const batch of rowsOf(source, 4)) {
    if (batch.length === 0) continue;
    const rows = columns ? batch : batch.slice((columns = findColumns(batch, file)).preamble);
    const { places, header } = columns;
    for (const { cells, line } of rows) {
      const event = places.map((place) => cells[place] ?? '');
      const repeatsHeader = header && places.every((place) => cells[place] === header[place]);
      if (repeatsHeader || (cells[0].startsWith('#') && !/\d/.test(event[3]))) continue;
      if (cells.length < 3) {
        throw new InputError(`${file}, line ${line}, has too few columns for an event: ${quoted(cells.join(' | '))}.`);
      }
      table.add(event, file, line);
    }
    checkLimit('events', table.count, file);
    checkLimit('entities', table.entities.tokens.length, file);
  }
}

/** Reads the events in some files, a folder or a zip. Train, valid and test files are pooled. */
export async function readGraph(
  files: GivenFile[],
  onProgress: (share: number) => void = () => undefined,
): Promise<GraphDataset> {
  const { name, events, entityMap, relationMap, ignored } = await findLayout(files);
  const table = new EventTable();
  for (const source of metered(events, onProgress)) await readEvents(source, table);

  const { count, skipped } = table;
  const notices: string[] = [];
  if (skipped.count > 0)
    notices.push(`Rows with no time, or another part missing, were skipped. The first is ${skipped.first}.`);
  if (count === 0)
    throw new InputError(
      [`There are no events in ${events.map(({ label }) => label).join(', ')}.`, ...notices].join(' '),
    );
  notices.push(...ignoredNotice(ignored));

  const limited = (map?: Source): Source | undefined => map && metered([map], () => undefined)[0];
  const { values, clock } = readTimes(table.times.tokens);
  if (clock === 'steps' && values.every((value) => value > SERIAL_DATES.after && value < SERIAL_DATES.before)) {
    notices.push(
      "The times are taken as step numbers. If they are a spreadsheet's dates, format them as dates and save again.",
    );
  }
  const entities = await nameTokens(table.entities.tokens, limited(entityMap));
  const relations = await nameTokens(table.relations.tokens, limited(relationMap));
  const graph = {
    subjects: table.column(0, entities.places, new Uint32Array(count)),
    relations: table.column(1, relations.places, new Uint32Array(count)),
    objects: table.column(2, entities.places, new Uint32Array(count)),
    times: table.column(3, values, new Float64Array(count)),
    entityNames: entities.names,
    relationNames: relations.names,
    clock,
  };
  return toDataset(graph, {
    name,
    skipped: skipped.count,
    notices: [...notices, ...entities.notices, ...relations.notices],
  });
}
