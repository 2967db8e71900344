// Tables of queries. Their headings and dates are read as those of events are.
import { InputError, quoted } from '../../../../core/errors';
import type { Query } from '../../../../core/prediction';
import { byRole, namedPlaces, rolesNamed } from '../../../../io/headings';
import { allRowsOf, ROWS_SAMPLED } from '../../../../io/rows';
import type { Row, Source } from '../../../../io/sources';
import { readTimes } from '../../../../io/times';
import { timeInWords, type GraphDataset } from '../graph';

const DATE = /^\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b/;

/** The times of the rows that have one, as `predict` takes them. */
function timesIn(rows: Row[], place: number, file: string, learned?: GraphDataset): Map<Row, string> {
  const timed = rows.filter(({ cells }) => cells[place]);
  if (timed.every(({ cells }) => /^-?\d+$/.test(cells[place])) && (learned?.clock ?? 'steps') === 'steps')
    return new Map(timed.map((row) => [row, row.cells[place]]));
  if (timed.length === 0) return new Map();
  const tokens = timed.map(({ cells, line }) => ({ text: cells[place], file, line }));
  const { kind, values } = readTimes(tokens, 'date', { dateOrder: learned?.readAs?.dateOrder });
  return new Map(timed.map((row, i) => [row, String(timeInWords(values[i], kind === 'steps' ? kind : 'seconds'))]));
}

async function queriesIn(source: Source, learned?: GraphDataset): Promise<Query[]> {
  const [all, { label }] = [await allRowsOf(source), source];
  const named = all.slice(0, ROWS_SAMPLED).map(({ cells }) => rolesNamed(cells));
  const start = named.indexOf(Math.max(...named));
  const [headings, rows] = [all[start]?.cells ?? [], all.slice(start + 1)];
  const places = byRole((role) => namedPlaces(headings)[role].at(0)?.[0] ?? -1);
  if (places.subject < 0 && places.object < 0)
    throw new InputError(`${label} needs a header with subject or object, relation, and perhaps time.`);
  const dated = places.time < 0 ? (rows.at(0)?.cells.findIndex((cell) => DATE.test(cell)) ?? -1) : -1;
  if (dated >= 0 && !Object.values(places).includes(dated))
    throw new InputError(
      `${label} has dates under ${quoted(headings[dated] ?? '')}. Call that column time, or remove it.`,
    );

  const body = rows.filter(({ cells }) => String(cells) !== String(headings));
  const times = timesIn(body, places.time, label, learned);
  return body.map((row) => ({
    ...byRole((role) => row.cells[places[role]]),
    time: times.get(row),
    where: `${label}, line ${row.line}`,
  }));
}

export async function queriesFrom(sources: Source[], learned?: GraphDataset): Promise<Query[]> {
  return (await Promise.all(sources.map((source) => queriesIn(source, learned)))).flat();
}
