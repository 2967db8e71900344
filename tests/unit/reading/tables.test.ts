// A user's own table, in each kind of file.
import { gzipSync } from 'node:zlib';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import pandas from '../../fixtures/pandas-json.json';
import { eventsOf, lines, read, refusal, zipped } from '../../support/files';
import { readAny } from '../../support/social';
import { CSV, EVENTS, HEADER, records, tarOf, WORKBOOK } from '../../support/tables';

const RECORDS = records(HEADER, EVENTS);

test.each(Object.entries(pandas))("pandas's JSON, as %s", async (_, text) => {
  const dataset = await readAny({ 'a.json': text });
  expect([eventsOf(dataset), dataset.skipped]).toEqual([EVENTS, 1]);
});

test.each([
  ['JSON under a key', { 'a.json': JSON.stringify({ meta: { by: 'me' }, result: { events: RECORDS } }) }],
  [
    'JSON cut into train and test',
    { 'a.json': JSON.stringify({ train: RECORDS.slice(1), test: RECORDS.slice(0, 1) }) },
  ],
  [
    'JSON with fields in fields',
    { 'a.json': JSON.stringify(RECORDS.map((one) => ({ ...one, subject: { id: 1, name: one.subject } }))) },
  ],
  [
    'JSON longer than a line may be',
    { 'a.json': JSON.stringify(RECORDS.map((one) => ({ ...one, note: 'NaN \\"'.repeat(70_000) }))) },
  ],
  ['JSON pasted with a fence', { 'a.json': `// "mine\n\`\`\`json\n${JSON.stringify(RECORDS, null, 1)}\n\`\`\`\n` }],
  [
    'JSON Lines of arrays, in UTF-16',
    { 'a.jsonl': Buffer.from(`\ufeff${EVENTS.map((row) => JSON.stringify(row)).join('\r\n')}`, 'utf16le') },
  ],
  [
    'JSON Lines that hold lists of objects',
    { 'a.jsonl': RECORDS.map((one) => JSON.stringify({ ...one, tags: [{ a: 1 }] })).join('\n') },
  ],
  [
    "R's write.table",
    {
      'a.txt': lines(
        [['"a"', '"b"', '"c"', '"d"'], ...EVENTS.map((row, i) => [3 * i + 2, ...row].map((cell) => `"${cell}"`))],
        ' ',
      ),
    },
  ],
  [
    "R's write.table, with names in another order",
    { 'a.txt': lines([HEADER.toReversed(), ...EVENTS.map((row, i) => [i + 1, ...row.toReversed()])]) },
  ],
  ['pandas, with numbers for headings', { 'a.csv': lines([[0, 1, 2, 3], ...EVENTS], ',') }],
  [
    'pandas, with an index and no header',
    {
      'a.csv': lines(
        EVENTS.map((row, i) => [i, ...row]),
        ',',
      ),
    },
  ],
  [
    'the date first, and no header',
    {
      'a.csv': lines(
        EVENTS.map(([s, r, o, t]) => [t, s, r, o]),
        ',',
      ),
    },
  ],
  ['codes written for Excel', { 'a.csv': CSV.replace(/,(0\d0),/g, ',="$1",') }],
  [
    'a Markdown table',
    {
      'a.txt': lines(
        [HEADER, Array(4).fill('---'), ...EVENTS].map((row) => ['', ...row, '']),
        ' | ',
      ),
    },
  ],
  ["sqlcmd's rule", { 'a.csv': lines([HEADER, Array(4).fill('----'), ...EVENTS], ';') }],
  [
    "R's and MongoDB's JSON",
    { 'a.json': JSON.stringify(RECORDS.map((one) => ({ ...one, subject: [one.subject], date: { $date: one.date } }))) },
  ],
  [
    "Gephi's edges",
    {
      'a.csv': lines([
        ['Source', 'Type', 'Label', 'Target', 'Date'],
        ...EVENTS.map(([s, ...rest]) => [s, 'Directed', ...rest]),
      ]),
    },
  ],
  [
    'an actor beside a source',
    { 'a.csv': lines([['source', 'actor', 'action', 'target', 'date'], ...EVENTS.map((row) => ['The Post', ...row])]) },
  ],
  [
    'a name that ends as a split does',
    { 'f/nuclear_test.csv': lines(EVENTS.slice(1)), 'f/talks.csv': lines(EVENTS.slice(0, 1)) },
  ],
  ['a footnote', { 'a.csv': `${CSV}\nSource: my notes\n` }],
  ['gzip, misnamed', { 'a.csv': gzipSync(CSV) }],
  ['a name that says gzip, unpacked by the browser', { 'a.csv.gz': CSV }],
  ['a zip of zips', { 'all.zip': zipped({ 'a.zip': zipped({ 'a.csv': CSV }), 'b.csv.gz': gzipSync(CSV) }) }],
  [
    'a folder with other tables',
    {
      'f/a.csv': CSV,
      'f/codes.csv': 'code,meaning\n020,ask\n',
      'f/sums.csv': 'who,mean,least,most\nBo,1,2,3\n',
      'f/~$a.xlsx': 'x',
    },
  ],
])('%s', async (_, files) => {
  expect(eventsOf(await readAny(files))).toEqual(EVENTS);
});

test.each([
  ['subject,relation,object,date\na,r,b,16073\n', 'taken as step numbers, not as dates'],
  ['a,r,b,2014-03-01\na,r,b,13/01/2014\n', 'may have swapped day and month'],
  ['a,r,NULL,1\n', '"NULL" is taken as a name'],
])('a doubtful reading is pointed out: %#', async (text, notice) => {
  expect((await read({ 'a.csv': text })).notices).toEqual([expect.stringContaining(notice)]);
});

test.each(['c("fun", "joy")', "('fun', 'joy')", '{"fun","joy"}'])(
  '%s is a list, in a social table that has a date',
  async (cell) => {
    const { domains } = await readAny({
      'a.tsv': `event\tintent\tdate\tsource\ttarget\nAnn sings\t${cell}\t2020-01-02\ta\tb\n`,
    });
    expect(domains[0].events[0].intents).toEqual(['fun', 'joy']);
  },
);

test('a tar.gz opens', async () => {
  expect(eventsOf(await readAny({ 'a.tgz': gzipSync(await tarOf('./set/train.txt', CSV)) }))).toEqual(EVENTS);
});

test('an index in front of ids is not taken for the subject', async () => {
  const ids = [
    [5, 1, 7, 0],
    [5, 2, 8, 24],
    [9, 1, 7, 24],
    [7, 1, 5, 48],
  ];
  const { checksum } = await read({ 'a.csv': lines(ids, ',') });
  expect(
    (
      await read({
        'a.csv': lines(
          ids.map((row, i) => [i, ...row]),
          ',',
        ),
      })
    ).checksum,
  ).toBe(checksum);
  expect(
    (
      await read({
        'a.csv': lines(
          ids.map(([, ...rest], i) => [i, ...rest, -1]),
          ',',
        ),
      })
    ).times,
  ).toEqual(Float64Array.of(0, 24, 24, 48));
});

test('long ids in JSON stay apart', async () => {
  const dataset = await read({ 'a.json': '[[9007199254740993, 1, 9007199254740992, 5]]' });
  expect(dataset.entityNames).toEqual(['9007199254740992', '9007199254740993']);
});

test('a field that first comes late in JSON is read', async () => {
  const early = Array.from({ length: 3000 }, (_, i) => ({
    event: `Ann sings song number ${i}`,
    intent: 'to be heard by everyone',
  }));
  const text = [...early, { event: 'Bo hums', intent: 'calm', domain: 'Late' }]
    .map((one) => JSON.stringify(one))
    .join('\n');
  expect((await readAny({ 'a.jsonl': text })).domains.map(({ name, events }) => [name, events.length])).toEqual([
    ['a', 3000],
    ['Late', 1],
  ]);
});

test('a row that a stray separator has shifted is skipped, not misread', async () => {
  const dataset = await read({
    'a.csv': 'date,subject,relation,object\n2020-01-02,Ada,meets,Bo\n2020-01-03,Lind, Bo,meets,Ada\n',
  });
  expect([dataset.entityNames, dataset.skips[0]]).toMatchObject([
    ['Ada', 'Bo'],
    { reason: 'more cells than the other rows', places: [{ line: 3 }] },
  ]);
});

test("social events take chosen columns, and pandas's lists", async () => {
  const text = `Sentence;Why\nAnn sings;['fun', "Ann's joy"]\nBo hums;\n`;
  const dataset = await readAny({ 'a.csv': text }, undefined, { columns: { event: 'sentence', intent: 'Why' } });
  expect([dataset.domains[0].events[0].intents, dataset.skips[0].places]).toEqual([
    ["Ann's joy", 'fun'],
    [{ file: 'a.csv', line: 3 }],
  ]);
  const headless = await readAny({ 'a.csv': 'fun,Ann sings\n' }, undefined, { columns: { event: '2', intent: '1' } });
  expect(headless.domains[0].events).toMatchObject([{ text: 'Ann sings', intents: ['fun'] }]);
});

describe('a workbook', () => {
  test("openpyxl's has its events found, with merged cells filled and its hidden sheet left out", async () => {
    const dataset = await readAny({ 'book.xlsx': WORKBOOK });
    expect(eventsOf(dataset)).toEqual([
      ['Zoë', '020', 'NA', '2020-01-02T00:00:00Z'],
      ['R&D <lab>', '030', '7', '2020-01-25T13:45:01Z'],
      ['NA', '030', 'Bo', '2020-02-01T00:00:00Z'],
      ['NA', '030', 'Cy', '2020-02-01T00:00:00Z'],
    ]);
    expect([dataset.name, dataset.skips[0].places]).toEqual(['book', [{ file: 'book.xlsx/Events', line: 7 }]]);
    expect(await refusal(readAny({ 'book.xlsx': WORKBOOK }, undefined, { sheet: 'Data' }))).toContain(
      'The sheets are "About", "Events"',
    );
  });

  test('one cell far away is refused before the grid is made', async () => {
    const parts = unzipSync(WORKBOOK);
    const name = 'xl/worksheets/sheet1.xml';
    const far = strFromU8(parts[name]).replace('<row r="1"', '<row r="1048576"').replace('r="A1"', 'r="XFD1048576"');
    expect(await refusal(readAny({ 'book.xlsx': zipped({ ...parts, [name]: far }) }))).toContain('100 million cells');
  });
});

describe('what is not a table is called what it is', () => {
  const PAGE = '\n<!-- saved -->\n<!DOCTYPE html><html></html>';
  test.each([
    [{ 'a.zip': PAGE }, 'a.zip is a web page'],
    [{ 'a.xlsx': Buffer.from(`\ufeff${PAGE}`, 'utf16le') }, 'a.xlsx is a web page'],
    [{ 'a.csv.gz': gzipSync(PAGE) }, 'a.csv.gz is a web page'],
    [{ 'a.txt': '404: Not Found' }, "a server's error message"],
    [{ 'a.xls': Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0xa1) }, 'an old Excel file'],
    [{ 'a.ods': zipped({ 'content.xml': '<a/>' }) }, 'Save it as xlsx or CSV'],
    [{ 'a.csv.gz': gzipSync(CSV).subarray(0, 50) }, 'a.csv.gz could not be read'],
    [{ 'a.json': JSON.stringify(RECORDS, null, 1).slice(0, -30) }, 'is not valid JSON, or the file is cut short'],
    [{ 'a.csv': 'a,r,b,1\nwords in the middle\na,r,b,2\n' }, 'line 2, has too few columns'],
    [{ 'a.csv': 'a,r,b,1\na,r,"b,2\na,"r",b,3\n' }, 'line 2, opens a quote that is never closed'],
    [{ 'a.csv': '2020-01-02,a,b,c,d\n' }, 'is not clear which column is which'],
  ])('case %#', async (files, message) => {
    expect(await refusal(readAny(files))).toContain(message);
  });
});

describe('an archive that unpacks without end is refused', () => {
  /** A zip whose one entry claims some size, in both of its headers. */
  function claiming(bytes) {
    const zip = Buffer.from(zipped({ 'a.csv': 'a,r,b,1\n'.repeat(200_000) }));
    zip.writeUInt32LE(bytes, 22);
    zip.writeUInt32LE(bytes, zip.lastIndexOf('PK\x01\x02') + 24);
    return zip;
  }

  test('a zip, by its claim, or as soon as it belies that', async () => {
    expect(await refusal(readAny({ 'a.zip': claiming(3e9) }))).toContain('a.zip/a.csv goes over the limit of 2 GB');
    expect(await refusal(readAny({ 'a.zip': claiming(100) }))).toContain('a.zip/a.csv could not be read');
  });

  test('gzip, which makes no claim', async () => {
    const member = gzipSync(Buffer.alloc(1e7, '\n'));
    expect(await refusal(readAny({ 'a.csv.gz': Buffer.concat(Array(201).fill(member)) }))).toContain(
      'the limit of 2 GB',
    );
  });

  test('a zip in a zip, and so on', async () => {
    const deep = Array(8)
      .fill()
      .reduce((inner) => zipped({ 'a.zip': inner }), zipped({ 'a.csv': CSV }));
    expect(await refusal(readAny({ 'a.zip': deep }))).toContain('packed more than 4 times over');
  });
});

test('too many entities are refused', async () => {
  const text = Array.from({ length: 250_001 }, (_, i) => `a${i},r,b${i},1\n`).join('');
  expect(await refusal(read({ 'a.csv': text }))).toContain('500,000 entities');
});
