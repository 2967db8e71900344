import fc from 'fast-check';
import { strToU8 } from 'fflate';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { eventsOf, lines, read, readGraph, zipped } from '../../support/files';

const NAMED = [
  ['Zoë “Z” Ames', 'meets', 'NA', '2020-01-02'],
  ['NA', 'thanks, twice', 'Bo "B" Lind', '2020-01-25'],
  ['Bo "B" Lind', 'meets', 'Zoë “Z” Ames', '2020-02-13'],
];
const HEADER = ['subject', 'relation', 'object', 'time'];
const BY_IDS = {
  'train.txt': '0\t1\t2\t0\t-1\n2\t0\t1\t24\t-1\n',
  'valid.txt': '1 \t0 \t0 \t48 \t0\r\n',
  'test.txt': '0\t1\t2\t0\t-1\n',
  'entity2id.txt': '4\nAda\t0\nBo\t1\nCy\t2\nUnused\t3\n',
  'relation2id.txt': '020\t0\n030\t1\n',
  'stat.txt': '3\t2\t0',
  'README.md': 'Some words.',
};
const BY_IDS_EVENTS = [
  ['Ada', '030', 'Cy', 0],
  ['Cy', '020', 'Bo', 24],
  ['Bo', '020', 'Ada', 48],
];

const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, contents]) => [`${folder}/${name}`, contents]));
const only = (files, pattern) => Object.fromEntries(Object.entries(files).filter(([name]) => pattern.test(name)));
const withDates = (dates) => lines(NAMED.map((row, i) => row.with(3, dates[i])));

describe('the research layout', () => {
  test.each([
    ['several files', BY_IDS, 'My events'],
    [
      'a folder, with other maps below it',
      within('set', { ...BY_IDS, 'old/entity2id.txt': 'X\t0\n', '.DS_Store': '\0' }),
      'set',
    ],
    ['a zip from a Mac', { 'a.zip': zipped({ ...within('set', BY_IDS), '__MACOSX/set/._train.txt': '\0' }) }, 'set'],
    [
      'a zip with its maps beside it',
      within('set', { ...only(BY_IDS, /2id/), 'events.zip': zipped(only(BY_IDS, /^(train|valid|test)/)) }),
      'events',
    ],
    ['a folder that holds its own backup', within('set', { ...BY_IDS, 'backup.zip': zipped(BY_IDS) }), 'set'],
    [
      'ids first, and a JSON map',
      {
        ...only(BY_IDS, /^(train|valid|test)/),
        'entity2id.tsv': 'id\tname\n0\tAda\n1\tBo\n2\tCy',
        'relation2id.json': '{"020":0,"030":1}',
      },
      'My events',
    ],
  ])('%s', async (_, files, name) => {
    const dataset = await read(files);
    expect(eventsOf(dataset)).toEqual(BY_IDS_EVENTS);
    expect(dataset).toMatchObject({ name, duplicates: 1, skipped: 0, entityNames: ['Ada', 'Bo', 'Cy'] });
  });

  test('an id whose name is blank is called by its number', async () => {
    expect((await read({ ...BY_IDS, 'entity2id.txt': 'Ada\t0\n\t1\nCy\t2\n' })).entityNames).toEqual([
      'Ada',
      '1',
      'Cy',
    ]);
  });

  test('ids with no maps are ordered as numbers', async () => {
    expect((await read({ 'train.txt': '10 0 9 1\n2 0 10 2\n' })).entityNames).toEqual(['2', '9', '10']);
  });

  test('the checksum follows the events, not their order or their files', async () => {
    const { checksum } = await read({ 'x_train.txt': lines(NAMED) });
    expect((await read({ 'x_test.txt': lines([NAMED[2]]), 'x_train.txt': lines([NAMED[1], NAMED[0]]) })).checksum).toBe(
      checksum,
    );
    expect((await read({ 'x_train.txt': lines(NAMED.slice(1)) })).checksum).not.toBe(checksum);
  });
});

describe('a table reads the same when saved', () => {
  const text = lines(NAMED);
  const windows1252 = Uint8Array.from(
    text,
    (character) => ({ '“': 0x93, '”': 0x94 })[character] ?? character.charCodeAt(0),
  );
  test.each([
    ['as it is', text],
    ['with a byte-order mark and CRLF', `\ufeff${lines(NAMED, '\t', '\r\n')}`],
    ['with CR alone', lines(NAMED, '\t', '\r')],
    ['as UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['as UTF-16, high byte first', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['as Windows-1252', windows1252],
    ['with accents decomposed', text.normalize('NFD')],
    ['with no-break spaces', text.replaceAll(' ', '\u00a0')],
    ['with empty columns', lines(NAMED.map(([s, ...rest]) => ['', s, '', ...rest]))],
    ['as quoted CSV', Papa.unparse([HEADER, ...NAMED])],
    [
      'by Excel, with sep= and a title',
      `sep=;\nMy events;;;\n;;;\n${Papa.unparse([HEADER, ...NAMED], { delimiter: ';' })}\n;;;\n`,
    ],
    ['by pandas, with an index', Papa.unparse([['', 'a', 'b', 'c', 'd'], ...NAMED.map((row, i) => [i, ...row])])],
    [
      'with its columns in another order',
      lines([['Date', 'TAIL', 'note', 'Head', 'predicate'], ...NAMED.map(([s, r, o, t]) => [t, o, 'x', s, r])]),
    ],
    [
      'with comments and a repeated header',
      `# events\n${lines([HEADER, NAMED[0], ['# more'], HEADER, NAMED[1], NAMED[2]])}`,
    ],
    ['with the day first', withDates(['2.1.2020', '25.01.2020', '13.02.2020'])],
    ['with the month first', withDates(['1/2/2020', '1/25/2020', '2/13/2020'])],
    ['with months in words', withDates(['2 Jan 2020', 'January 25, 2020', '13-Feb-2020'])],
    ['with compact dates', withDates(['20200102', '20200125', '20200213'])],
    ['with midnight added', withDates(['2020-01-02 00:00:00', '2020-01-25T01:00:00+01:00', '2020/02/13 12:00 AM'])],
  ])('%s', async (_, contents) => {
    const dataset = await read({ 'events.csv': contents });
    expect(eventsOf(dataset)).toEqual(NAMED);
    expect(dataset.skipped).toBe(0);
  });

  test('in any dialect, with any names, and however its bytes arrive', async () => {
    const name = fc.string({ unit: fc.constantFrom(...'ab é字😀",;|\n'), maxLength: 6 }).map((middle) => `x${middle}y`);
    const event = fc.tuple(name, name, name, fc.nat(999));
    const dialect = fc.record({
      delimiter: fc.constantFrom(',', ';'),
      newline: fc.constantFrom('\n', '\r\n'),
      quotes: fc.boolean(),
    });
    const property = fc.asyncProperty(
      fc.uniqueArray(event, { minLength: 1, selector: String }),
      dialect,
      fc.integer({ min: 12, max: 40 }),
      async (events, options, size) => {
        const bytes = strToU8(Papa.unparse([HEADER, ...events], options));
        const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
          bytes.slice(i * size, (i + 1) * size),
        );
        const dataset = await readGraph(
          [{ path: 'events.csv', blob: { size: bytes.length, stream: () => ReadableStream.from(chunks) } }],
          { names: 'exact', columns: { relation: 'relation', time: 'time' }, from: '0', to: '999' },
        );
        expect(eventsOf(dataset).map(String).sort()).toEqual(events.map(String).sort());
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test('rows with no time are skipped, counted and located', async () => {
  const dataset = await read({
    'train.txt': lines([['a', 'r', 'b', ''], ...NAMED, ['a', 'r', 'b', 'NA'], ['a', 'r', 'b']]),
  });
  expect(dataset.skipped).toBe(3);
  expect(dataset.notices[0]).toBe('Skipped 3 for no time: train.txt, lines 1, 5, 6.');
});

test('an empty first cell skips its row and moves no column', async () => {
  const dataset = await read({ 'train.txt': '\t1\t2\t24\t-1\n3\t1\t2\t48\t-1\n' });
  expect([eventsOf(dataset), dataset.skipped]).toEqual([[['3', '1', '2', 48]], 1]);
});

test('ids are the same however a spreadsheet spells them, and codes keep their zeros', async () => {
  const dataset = await read({ 'train.txt': '1200\t020\t7.0\t1\n1.2E+3\t20\t7\t2\n1,200\t20\t7\t1,003\n' });
  expect([dataset.entityNames, dataset.relationNames, [...dataset.times]]).toEqual([
    ['7', '1200'],
    ['020', '20'],
    [1, 2, 1003],
  ]);
});

test('names that may be slips are kept, and pointed out', async () => {
  expect((await read({ 'a.csv': 'Chad,r,b,1\nchad.,r,b,2\n' })).notices).toEqual([
    expect.stringMatching(/line 2: "chad." .* "Chad"/),
  ]);
  expect((await read({ 'a.csv': '1,0,2,1\n#REF!,0,3,2\n' })).notices).toEqual([
    expect.stringMatching(/line 2: "#REF!" is taken as a name/),
  ]);
});

test("numbers that may be a spreadsheet's dates are pointed out", async () => {
  expect((await read({ 'a.csv': 'a,r,b,41689\n' })).notices).toEqual([
    expect.stringContaining('taken as step numbers'),
  ]);
});

describe('a file that cannot be read is named, with the line and the cause', () => {
  const stored = zipped({ 'train.txt': lines(NAMED) }, 0);
  const flipped = stored.map((byte, i) => (i === 45 ? byte ^ 1 : byte));
  test.each([
    [{ ...BY_IDS, 'valid.txt': '0\t1\t2\t3\n0\t1\t77\t3\n' }, 'valid.txt, line 2: "77" is not an id in entity2id.txt'],
    [{ ...BY_IDS, 'valid.txt': '0\t1\t2\t3\nabc\t1\t2\t3\n' }, 'valid.txt, line 2: "abc" is not an id'],
    [{ ...BY_IDS, 'entity2id.txt': 'Ada\t0\nBo\t1\nCy\t1\n' }, 'entity2id.txt, line 3, gives id 1 a second name'],
    [{ ...BY_IDS, 'test.txt': '0\t1\t2\t3\n0\t1\n' }, 'test.txt, line 2, has too few columns'],
    [
      { 'train.txt': withDates(['2020-01-02', '2020-02-30', '2020-03-01']) },
      'train.txt, line 2: the time "2020-02-30"',
    ],
    [
      { 'train.txt': withDates(['2020-13-45', '2020-02-03', '2020-03-01']) },
      'train.txt, line 1: the time "2020-13-45"',
    ],
    [
      { 'train.txt': withDates(['2020-01-02', '2020-01-03', '7']) },
      'line 3: the time "7" is not written like the others',
    ],
    [
      { 'train.txt': withDates(['01/02/2020', '03/04/2020', '05/05/2020']) },
      'line 1: day and month cannot be told apart',
    ],
    [
      { 'train.txt': 'South Pole\tis far from\tNorth Pole\n' },
      'train.txt has no column of dates or whole numbers: line 1 holds "South Pole | is far',
    ],
    [{ 'a.csv': 'object,subject,relation,x\na,b,c,d\n' }, 'a.csv has no column of dates or whole numbers: line 2'],
    [{ 'a.csv': 'a,r,b,1\n"a,r,b,2\na,r,b,3\n' }, 'a.csv, line 2, opens a quote that is never closed'],
    [{ 'train.txt': '' }, 'There are no events in train.txt'],
    [{ 'train.txt': '<!DOCTYPE html><html></html>' }, 'train.txt is a web page'],
    [{ 'train.txt': Uint8Array.of(137, 80, 78, 71, 0, 0, 0, 13, 1, 1, 1, 1) }, 'train.txt, line 1, holds binary data'],
    [{ 'train.txt': `a\tr\tb\t1\n${'x'.repeat(1_100_000)}` }, 'train.txt, line 2, goes over the limit of 1 MB a line'],
    [{ 'a.zip': stored.slice(0, 60) }, 'a.zip is not a whole zip file'],
    [{ 'a.zip': flipped }, 'a.zip/train.txt could not be read'],
    [{ 'entity2id.txt': 'Ada\t0', 'notes.pdf': '', 'photo.png': '' }, 'There is no event file among entity2id.txt'],
    [{ ...within('all/a', BY_IDS), ...within('all/b', BY_IDS) }, 'events in several folders (all/a/, all/b/)'],
  ])('case %#', async (files, message) => {
    const error = await read(files).catch((thrown) => thrown);
    expect(error.name).toBe('InputError');
    expect(error.message).toContain(message);
  });

  test('input over the limit is refused before it is read', async () => {
    await expect(readGraph([{ path: 'train.txt', blob: { size: 2.1e9 } }])).rejects.toThrow(
      'train.txt goes over the limit of 2 GB',
    );
  });

  test('any bytes end in data or in a message', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'a1 0\t\t,;"\n\r#-/:é'), maxLength: 80 });
    const property = fc.asyncProperty(fc.oneof(text, fc.uint8Array()), text, async (events, map) => {
      const outcome = await read({ 'train.txt': events, 'entity2id.txt': map }).catch((thrown) => thrown);
      expect(outcome.kind ?? outcome.name).toMatch(/temporal-graph|InputError/);
    });
    await fc.assert(property, { seed: 2, numRuns: 1000 });
  });
});
