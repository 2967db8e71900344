// Which column is which: the field's layouts on made-up rows, and tables that can be read in two ways.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { Random } from '../../../src/core/random';
import { whatIsLearned } from '../../../src/labs/graph/data/graph';
import { whatIsLearned as whatSocialLearns } from '../../../src/labs/social/data/dataset';
import { countsOf, eventsOf, lines, question, read, refusal } from '../../support/files';
import { readAny } from '../../support/social';

const sample = (name, change = String) => ({ [name]: change(readFileSync(`tests/fixtures/layouts/${name}`, 'utf8')) });

/** 200 rows, in order of time. `row` is given its number, and a function that draws a whole number below a bound. */
function table(header, row, separator = ',') {
  const random = new Random(1, 'table');
  const rows = Array.from({ length: 200 }, (_, i) => row(i, (bound) => random.below(bound)));
  return { 'a.csv': lines(header ? [header.split(' '), ...rows] : rows, separator) };
}
const unix = (i) => 1_400_000_000 + 5000 * i;
const day = (i) => new Date(Date.UTC(2020, 0, 1 + i)).toISOString().slice(0, 10);

// Events, entities and relations.
const SAMPLES = [
  ['konect-weight-third.txt', [120, 18, 1]],
  ['ratings-user-item-rating-time.csv', [120, 25, 4]],
  ['snap-three-columns.txt', [120, 15, 1]],
  ['tgbl-time-first-weight.csv', [120, 18, 1]],
  ['dyglib-ml-edges.csv', [120, 20, 1]],
  ['jodie-ids-overlap.csv', [120, 20, 1]],
  ['jodie-interactions.csv', [120, 20, 1]],
  ['ucdp-ged.csv', [44, 10, 3]],
  ['yago15k-occursSince.txt', [68, 24, 3]],
  ['wikidata-year-precision-00.csv', [60, 18, 2]],
];

test.each(SAMPLES)('%s', async (name, counts) => {
  const dataset = await readAny(sample(name));
  expect([countsOf(dataset), dataset.skipped]).toEqual([counts, name.startsWith('yago') ? 52 : 0]);
  const commented = sample(name, (text) => text.replace(/^(%.*\n)?/, '$&% 120 18 18\n# Nodes: 20, edges: 120\n'));
  expect((await readAny(commented)).checksum).toBe(dataset.checksum);
});

test('the layouts mean what their makers mean', async () => {
  const ucdp = await read(sample('ucdp-ged.csv'));
  expect(eventsOf(ucdp)).toContainEqual(['Militia (Cestia)', 'one-sided violence', 'Gault Guards', '2020-01-27']);
  const years = eventsOf(await read(sample('wikidata-year-precision-00.csv'))).map((event) => event[3]);
  expect([years[0], years.at(-1)]).toEqual(['1950-01-01', '2019-01-01']);
  expect(whatIsLearned(await read(sample('jodie-ids-overlap.csv')))).toMatch(
    /^From 120 events among 20 entities, with 1 relation, .* at step 0, given the subject "user 7" and the relation "links to", the object is "item 7".$/,
  );
});

test.each([
  ['a signed network', sample('snap-signed-source-target-rating-time.csv'), [120, 20, 6]],
  ['UCDP with no header', sample('ucdp-ged-no-header.csv'), [44, 10, expect.any(Number)]],
  [
    'ratings with no header',
    table('', (i, below) => [below(20), 50 + below(30), below(5), unix(i)], '::'),
    [200, 50, 5],
  ],
  ['a time first, in steps', table('', (i, below) => [20 * i, below(15), below(15)], ' '), [200, 15, 1]],
  [
    'a row id headed as a relation',
    table('src relation dst ts', (i, below) => [below(9), `e${i}`, below(9), i]),
    [200, 9, 1],
  ],
  ['a category beside an edge', table('src dst ts kind', (i, below) => [below(9), below(9), i, below(3)]), [200, 9, 3]],
  ['two dates', table('head rel tail date timestamp', (i) => ['a', 'r', 'b', day(i), unix(i)]), [200, 2, 1]],
  ['a year, and dates', table('head rel tail occurred year', (i) => ['a', 'r', 'b', day(i), 2020]), [200, 2, 1]],
  ['one time for all', table('head rel tail year', (i) => [`a${i}`, 'r', 'b', 2020]), [200, 201, 1]],
  ['ids of two unknown kinds', table('patient doctor time', (i, below) => [below(9), below(5), i]), [200, 9, 1]],
  ['users and targets', table('USERID TARGETID TIMESTAMP', (i, below) => [below(9), below(5), i]), [200, 9, 1]],
  [
    'a newspaper as the source',
    table('source who type target date', (i, below) => [
      `Post ${below(3)}`,
      `A${below(9)}`,
      'r',
      `A${below(9)}`,
      day(i),
    ]),
    [200, 9, 1],
  ],
])('%s is asked about, the likeliest first, and every answer is taken', async (_, files, counts) => {
  const { choices } = await question(readAny(files));
  const datasets = await Promise.all(choices.map(({ options }) => readAny(files, undefined, options)));
  expect(countsOf(datasets[0])).toEqual(counts);
});

test.each([
  ['a header as a comment', table('# src dst time', (i, below) => [below(9), below(9), i], ' '), [200, 9, 1]],
  [
    'fractions of seconds',
    table('user_id item_id timestamp', (i, below) => [below(9), below(5), 77.25 * i]),
    [200, 14, 1],
  ],
  ['ids that look like Unix times', table('', (i, below) => [1e9 + below(9), 1e9 + below(9), 3 * i]), [200, 9, 1]],
  ['a weight of 1', table('', (i, below) => [below(9), below(9), 1, unix(i)], '\t'), [200, 9, 1]],
  [
    'a weight of few values',
    table('ts source target weight', (i, below) => [unix(i), below(9), below(9), below(5)]),
    [200, 9, 1],
  ],
  [
    "KONECT's two sides",
    table('% bip unweighted', (i, below) => [below(9), `${below(5)}\t1\t${unix(i)}`], ' '),
    [200, 14, 1],
  ],
  [
    "DyGLib's labels",
    table(' u i ts label idx', (i, below) => [i, below(9), 9 + below(5), i, below(2), i + 1]),
    [200, 14, 1],
  ],
  [
    'a letter with a subject',
    table('from to subject date', (i, below) => [`A${below(9)}`, `A${below(9)}`, `Re ${i}`, day(i)]),
    [200, 9, 1],
  ],
  [
    "Wikidata's items",
    table('item property value date', (i, below) => [`Q${below(9)}`, 'P1', `Q${below(9)}`, day(i)]),
    [200, 9, 1],
  ],
  [
    'a source alone',
    table('date who action whom source', (i, below) => [day(i), `A${below(9)}`, 'r', `A${below(9)}`, 'Post']),
    [200, 9, 1],
  ],
  [
    "KONECT's folder",
    { 'k/out.x': sample('konect-weight-third.txt')['konect-weight-third.txt'], 'k/meta.x': 'name: x' },
    [120, 18, 1],
  ],
  ['hashtags', table('', (i, below) => [`#tag${below(9)}`, `r${below(2)}`, `#tag${below(9)}`, day(i)]), [200, 9, 2]],
  [
    'an initiator beside a source',
    table('Source Initiator Action Target Date', (i, below) => ['Post', `A${below(9)}`, 'r', `A${below(9)}`, day(i)]),
    [200, 9, 1],
  ],
])('%s', async (_, files, counts) => {
  expect(countsOf(await readAny(files))).toEqual(counts);
});

test.each([
  ['triples of ids', (_, below) => [below(50), below(4), below(50)]],
  ['weighted edges', (_, below) => [below(50), below(50), below(900)]],
])('%s with no time do not open unasked', async (_, row) => {
  await question(readAny(table('', row)));
});

test('a file that is sorted by its subject is judged by all of it', async () => {
  const rows = Array.from({ length: 12_000 }, (_, i) => [Math.floor(i / 4000), 100 + (i % 2), i % 31, unix(i)]);
  expect(countsOf(await read({ 'a.csv': lines(rows) }))).toEqual([12_000, 31, 2]);
});

test('columns that a person chose are taken as they are', async () => {
  const [files, columns] = [sample('ratings-user-item-rating-time.csv'), { subject: '1', object: '2', time: '4' }];
  expect(countsOf(await read(files, { columns: { ...columns, relation: '3' } }))).toEqual([120, 25, 4]);
  expect(countsOf(await read(files, { columns: { relation: 'none' } }))).toEqual([120, 25, 1]);
  expect(countsOf(await read(sample('jodie-ids-overlap.csv'), { sides: 'one' }))).toEqual([120, 12, 1]);
  expect(await refusal(read(files, { columns: { ...columns, relation: '2' } }))).toContain('cannot have two roles');
  const sides = await read(sample('ucdp-ged.csv'), { columns: { subject: 'side_b', object: 'side_a' } });
  expect(sides.readAs.columns).toMatchObject({ relation: 'type_of_violence', time: 'date_start' });
});

describe('a workbook whose first sheet is a codebook', () => {
  const codebook = Array.from({ length: 30 }, (_, i) => [`variable ${i}`, 'What it means', 'text']);
  const book = async (header) => {
    const events = Array.from({ length: 20 }, (_, i) => [`A${i % 5}`, `A${i % 7}`, `r${i % 2}`, day(i)]);
    const sheets = Object.entries({ Codebook: codebook, Data: [header.split(' '), ...events] });
    return { 'notes.xlsx': await writeWorkbook(sheets.map(([sheet, data]) => ({ sheet, data }))).toBuffer() };
  };

  test('has its events read, or asked about', async () => {
    expect(countsOf(await readAny(await book('source target type date')))).toEqual([20, 7, 2]);
    const files = await book('who whom did on');
    const { message, choices } = await question(readAny(files));
    expect(message).toContain('notes.xlsx/Data');
    expect(countsOf(await readAny(files, undefined, choices[0].options))).toEqual([20, 7, 2]);
  });

  test('offers the other sheet if that one is chosen', async () => {
    const { choices } = await question(
      readAny(await book('source target type date'), undefined, { sheet: 'Codebook' }),
    );
    expect(choices.map(({ options }) => options)).toEqual([{ sheet: 'Data' }]);
  });
});

test('social events say what will be learned too, with an example that has an intent', async () => {
  const dataset = await readAny({ 'a.csv': 'event,intent\nAnn sings,to be heard\nBo hums,to calm down\n' });
  expect(whatSocialLearns(dataset)).toBe(
    'From 2 events in 1 domain, a model will learn to match each event with its intents. For example, "Ann sings" has the intent "to be heard".',
  );
});
