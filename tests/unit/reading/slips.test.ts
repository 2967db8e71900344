// Slips in a table that a person typed: stray dates and quotes, and names spelled in two ways.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readDataset } from '../../../src/labs/readers';
import { eventsOf, given, lines, question, read, refusal } from '../../support/files';

const HEADER = ['subject', 'relation', 'object', 'date'];
const sample = (name) => readFileSync(`tests/fixtures/layouts/${name}`, 'utf8');
const day = (i) => new Date(Date.UTC(2020, 0, 1 + i)).toISOString().slice(0, 10);
const withNames = (names, header = HEADER) => lines([header, ...names.map((name, i) => [name, 'r', names[0], day(i)])]);

describe('a stray time', () => {
  const withTimes = (times) => ({ 'a.csv': lines([HEADER, ...times.map((time, i) => [`a${i}`, 'r', 'b', time])]) });
  const days = Array.from({ length: 40 }, (_, i) => day(i));

  test('is refused with its line, and can be left out or kept', async () => {
    const files = { 'a.csv': sample('acled-year-0025.csv') };
    const { message, choices } = await question(read(files));
    expect(message).toContain('line 19: the time "0025-11-30"');
    expect(choices.map(({ options }) => options)).toEqual([{ from: '2025-01-08' }, { from: '0025-11-30' }]);
    const answers = [...choices.map(({ options }) => options), { skipBadRows: true }];
    expect(await Promise.all(answers.map(async (options) => (await read(files, options)).skipped))).toEqual([1, 0, 1]);
  });

  test.each([
    [[...days, '2202-01-05'], { to: '2020-02-09' }],
    [['-431-##-##', ...days, '2021-01-05'], { from: '2020-01-01', to: '2020-02-09' }],
    [[0, ...days.map((one) => Date.parse(one) / 1000)], { from: '2020-01-01' }],
    [[...days.keys(), 9999], { to: '39' }],
  ])('case %#', async (times, range) => {
    const { choices } = await question(read(withTimes(times)));
    expect(choices[0].options).toEqual(range);
    expect((await read(withTimes(times), range)).times).toHaveLength(40);
    expect((await read(withTimes(times), choices[1].options)).times).toHaveLength(times.length);
  });

  test('is not one that thins out towards the others', async () => {
    expect((await read(withTimes([day(-200), day(-60), ...days]))).times).toHaveLength(42);
  });
});

describe('a stray quote', () => {
  test.each([',', ';', '\t'])('as a ditto mark is refused with its line, between %j', async (separator) => {
    const text = sample('ditto-marks.csv').replaceAll(',', separator);
    expect(await refusal(read({ 'a.csv': text }))).toContain('line 3, opens a quote that is never closed');
  });

  test.each(['a,r,b,1\n"a,r,b,2\na,r,b",3\na,r,b,4\n', 'a,r,b,1,note\na,",b,2\na,r,b,3,note\na,",b,4\n'])(
    'with another further down is refused: %#',
    async (text) => {
      expect(await refusal(read({ 'a.csv': text }))).toContain('line 2, opens a quote');
    },
  );

  test('is refused after a bounded part of a file that never ends', async () => {
    let bytes = 0;
    function* chunks() {
      yield Buffer.from('subject,relation,object,time\n"a,r,b,1\n');
      for (;;) yield Buffer.from('a,r,b,1\n'.repeat(((bytes += 80_000), 10_000)));
    }
    const blob = { size: 1e9, stream: () => ReadableStream.from(chunks()) };
    expect(await refusal(readDataset([{ path: 'a.csv', blob }], { options: {} }))).toContain('line 2, opens a quote');
    expect(bytes).toBeLessThan(2e7);
  });

  test('is not one that is closed within its name, or on a later line', async () => {
    const names = async (text) => (await read({ 'a.tsv': text })).entityNames;
    expect(await names('"Doc" Holt\tr\t5" disk\t1\n')).toEqual(['"Doc" Holt', '5" disk']);
    expect(await names('a\tr\t"two\nlines"\t1\n')).toEqual(['a', 'two\nlines']);
    expect(await names('"5\\" disk, big",r,b,1\n')).toEqual(['5" disk, big', 'b']);
  });
});

describe('spellings of a name', () => {
  const SPELLINGS = ['New York', 'new york', 'NEW  YORK', 'Ｎｅｗ　Ｙｏｒｋ', 'ｶﾅﾀﾞ', 'カナダ'];
  const namesIn = async (files, options) => (await read(files, options)).entityNames;

  test('are one entity, as in the clean file', async () => {
    const dataset = await read({ 'a.csv': withNames(SPELLINGS).replace('\tr\t', '\tR\t') });
    const clean = await read({ 'a.csv': withNames([...Array(4).fill('New York'), 'カナダ', 'カナダ']) });
    expect([dataset.entityNames, dataset.checksum]).toEqual([['New York', 'カナダ'], clean.checksum]);
    expect(dataset.notices).toContainEqual(expect.stringContaining('line 3: "new york" is read as "New York"'));
  });

  test.each([
    ['codes', { 'a.csv': withNames(['aXbQ', 'axBq', 'zKpL']) }],
    ['a code among names', { 'a.csv': withNames(['Ada Lee', 'Bo', 'Cy', 'ab12', 'AB12']) }],
    ['a column of ids', { 'a.csv': withNames(['ab', 'AB'], ['src_id', 'relation', 'dst_id', 'date']) }],
    ['a research file', { 'train.txt': withNames(['Chad', 'chad']) }],
    ['a map of ids', { 'a.txt': '0\t0\t1\t5\n', 'entity2id.txt': 'Chad\t0\nchad\t1\n' }],
  ])('stay apart in %s', async (_, files) => {
    const names = await namesIn(files);
    expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(names.length - 1);
  });

  test('stay apart in a dataset that is on record', async () => {
    const files = { 'a.csv': withNames(SPELLINGS) };
    // From the reader that kept all spellings apart.
    const checksum = '44e6227b99bb2ceea2efe61d0968b01affde84a8a9007e9921f82ce10bddf10a';
    expect(await namesIn(files, { names: 'exact' })).toHaveLength(6);
    expect(await readDataset(given(files), { options: {}, checksum })).toMatchObject({
      checksum,
      options: { names: 'exact' },
    });
  });
});

test('an encoding is judged from the first accent, however late', async () => {
  const text = `${HEADER}\n${'Ada,r,Bo,1\nAda,r,Bo,2\n'.repeat(5956)}Zoë,r,São Tomé,3\n`;
  for (const encoding of ['utf8', 'latin1'])
    for (const shift of [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]) {
      const files = { 'a.csv': Buffer.from('\n'.repeat(shift) + text, encoding) };
      expect(eventsOf(await read(files)).at(-1)).toEqual(['Zoë', 'r', 'São Tomé', 3]);
    }
  const mixed = Buffer.concat([Buffer.from(`Zoë,r,b,1\n${text}`.slice(0, 5000)), Buffer.from('ë,r,b,1\n', 'latin1')]);
  expect(await refusal(read({ 'a.csv': mixed }))).toContain('begins in utf-8, but not all of it is');
});
