// Random graphs, with their columns in any order. The reader may ask, but must never be wrong.
import { expect, inject, test } from 'vitest';
import { Random } from '../../../src/core/random';
import { eventsOf, lines, read } from '../../support/files';

const DAY = 86_400;
const HEADINGS = [
  ['subject', 'relation', 'object', 'time'],
  ['Head', 'Predicate', 'Tail', 'Date'],
  ['source', 'type', 'target', 'timestamp'],
  ['src', 'edge_type', 'dst', 'ts'],
];
const UNKNOWN = ['c1', 'c2', 'c3', 'c4'];

/** A graph's events as the reader should give them, and its columns as a file would hold them. */
function randomGraph(random) {
  const between = (low, high) => low + random.below(high - low + 1);
  const one = (items) => items[random.below(items.length)];
  const [size, entities, relations] = [between(30, 300), between(8, 60), one([0, between(2, 6), between(2, 6)])];
  const entity = one([(i) => `${i}`, (i) => `${1000 + 7 * i}`, (i) => `Actor ${i}`, (i) => `Q${i}`]);
  const relation = one([(i) => `${i}`, (i) => `does thing ${i}`, (i) => `P${i}`]);
  const iso = (day) => new Date(1000 * DAY * (16_000 + day)).toISOString().slice(0, 10);
  const [written, meant] = one([
    [iso, iso],
    [(day) => DAY * (16_000 + day), iso],
    [(day) => 24 * day, (day) => 24 * day],
    [Number, Number],
  ]);
  const span = between(5, 400);
  const days = Array.from({ length: size }, () => random.below(span));
  if (random.below(2)) days.sort((a, b) => a - b);
  // Most graphs have a few busy entities. In some, no subject is ever an object.
  const draw = one([() => random.below(entities), () => random.below(1 + random.below(entities))]);
  const offset = one([0, 0, 0, 100]);
  const rows = days.map((day) => [
    entity(draw()),
    relation(random.below(relations || 1)),
    entity(offset + draw()),
    day,
  ]);
  const extras = [
    ['id', (i) => i + 1],
    ['ref', (i) => `EV-${1000 + i}`],
    ['weight', () => random.below(10_000) / 100],
    ['version', () => 1],
    ['region', () => one(['north', 'south', 'east'])],
    ['victims', () => random.below(5)],
    ['note', () => `Reported in story ${random.below(1e6)}`],
  ].filter(() => random.below(6) === 0);
  const headings = one([...HEADINGS, UNKNOWN, [], []]);
  const own = [0, 1, 2, 3].map((role) => ({
    role,
    heading: headings[role],
    cells: rows.map((row) => (role === 3 ? written(row[3]) : row[role])),
  }));
  const all = [
    ...own.filter(({ role }) => role !== 1 || relations > 0),
    ...extras.map(([heading, cell]) => ({ heading, cells: rows.map((_, i) => cell(i)) })),
  ];
  const columns = random.below(4) ? [...random.shuffled(Uint32Array.from(all.keys()))].map((i) => all[i]) : all;
  const isNamed = HEADINGS.includes(headings);
  const placeOf = (role) => columns.findIndex((column) => column.role === role);
  // Nothing but a heading can say that an object stands before its subject.
  const [from, to] = [placeOf(0), placeOf(2)];
  if (!isNamed && from > to) [columns[from], columns[to]] = [columns[to], columns[from]];
  const body = rows.map((_, i) => columns.map(({ cells }) => cells[i]));
  return {
    // Nor can anything else tell an edge list with a column of categories from a graph with relations.
    isUndecidable: !isNamed && relations === 0 && extras.some(([name]) => /region|victims|version/.test(name)),
    isTidy: isNamed ? relations > 0 || extras.length === 0 : columns === all && extras.length === 0,
    text: lines(headings.length > 0 ? [columns.map(({ heading }) => heading), ...body] : body, one([',', '\t', ';'])),
    events: rows.map(([s, r, o, day]) => String([s, relations ? r : 'links to', o, meant(day)])),
    columns: Object.fromEntries(
      ['subject', 'relation', 'object', 'time'].map((name, role) => [name, String(placeOf(role) + 1 || 'none')]),
    ),
  };
}

test('a graph is read right or asked about, and an answer is taken', { timeout: 600_000 }, async () => {
  const tidy = { tried: 0, read: 0 };
  for (let seed = 0; seed < (inject('isLong') ? 4000 : 150); seed++) {
    const { text, events, columns, isTidy, isUndecidable } = randomGraph(new Random(seed, 'graph'));
    if (isUndecidable) continue;
    const readWith = (options) => read({ 'events.csv': text }, options).catch((error) => error);
    const outcome = await readWith({});
    tidy.tried += isTidy;
    tidy.read += isTidy && !outcome.choices;
    if (outcome.choices) {
      const answered = await readWith(outcome.choices[seed % outcome.choices.length].options);
      expect(
        answered.kind ?? answered.choices?.[0].options.from ?? answered.choices?.[0].options.to,
        `seed ${seed}`,
      ).toBeDefined();
    }
    const dataset = outcome.choices ? await readWith({ columns }) : outcome;
    expect(new Set(eventsOf(dataset).map(String)), `seed ${seed}`).toEqual(new Set(events));
  }
  // A reader that always asked would never be wrong either.
  expect(tidy.read / tidy.tried).toBeGreaterThan(0.9);
});
