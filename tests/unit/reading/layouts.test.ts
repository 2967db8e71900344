// The public databases' layouts, on made-up rows.
import { gzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { rawIcews } from '../../../scripts/raw-icews';
import { eventsOf, lines, read, refusal, zipped } from '../../support/files';
import { readAny } from '../../support/social';

describe('raw ICEWS', () => {
  const year = (number, options) => [...rawIcews({ year: number, rows: 400, actors: 200, ...options })].join('');
  const plain = { 'a.tab': year(2015), 'b.tab': year(2016), 'c.tab': year(2017) };
  const rows = Object.values(plain).flatMap((text) =>
    text
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split('\t')),
  );
  const expected = (kept, places) =>
    [...new Set(kept.map((cells) => String(places.map((place) => cells[place]))))].sort();

  test('years are joined, however each is quoted, dated and packed', async () => {
    const dataset = await read({
      'y/2015/a.tab.gz': gzipSync(year(2015, { quoted: true })),
      'y/2016/b.tab': year(2016),
      'c.tab.zip': zipped({ 'c.tab': year(2017, { monthFirst: true }) }),
    });
    expect(eventsOf(dataset).map(String).sort()).toEqual(expected(rows, [2, 5, 8, 1]));
    expect(dataset.entityNames).toContain('Aléx "Ace" No. 99');
  });

  test('a range keeps its last day, and only the names that occur in it', async () => {
    const dataset = await read(plain, { from: '2015-12-30', to: '2016-01-02' });
    const kept = rows.filter(([, day]) => day >= '2015-12-30' && day <= '2016-01-02');
    expect(eventsOf(dataset).map(String).sort()).toEqual(expected(kept, [2, 5, 8, 1]));
    expect(dataset.entityNames).toEqual([...new Set(kept.flatMap((cells) => [cells[2], cells[8]]))].sort());
    expect(dataset.skips).toMatchObject([{ reason: 'a time outside the range', count: 1200 - kept.length }]);
    expect(await refusal(read(plain, { from: '2019-01-01' }))).toContain('run from 2015-01-01 to 2017-12-31');
    expect(await refusal(read(plain, { to: '31/01/2016' }))).toContain('must be a date such as');
  });

  test('columns are chosen by heading or number, and NA is missing in a country', async () => {
    const columns = { subject: 'source country', relation: 'CAMEO Code', object: '11' };
    expect(
      eventsOf(await read(plain, { columns }))
        .map(String)
        .sort(),
    ).toEqual(expected(rows, [4, 6, 10, 1]));
    const withNa = await read({ 'a.tab': year(2015).replaceAll('\tLand 3\tExpress', '\tNA\tExpress') }, { columns });
    expect(withNa.skips[0].reason).toBe('no subject');
    expect(await refusal(read(plain, { columns: { time: 'Story Date' } }))).toContain(
      'a.tab has no column "Story Date" among "Event ID", ',
    );
  });

  test('it is known without its header', async () => {
    expect((await read({ 'a.tab': year(2015).replace(/.*\n/, '') })).checksum).toBe(
      (await read({ 'a.tab': year(2015) })).checksum,
    );
  });
});

describe('raw GDELT', () => {
  const row = (width, [subject, code, object], added = '20180102001500') =>
    Object.assign(Array(width).fill(''), {
      0: 99,
      1: 20180102,
      2: 201801,
      3: 2018,
      4: 2018.0055,
      6: subject,
      16: object,
      26: code,
      [width === 61 ? 59 : 56]: added,
    });
  const EVENTS = [
    ['', '010', 'POLICE'],
    ['ADA', '020', 'BO'],
    ['BO', '190', 'ADA'],
    ['CY', '0211', 'ADA'],
  ];
  const file = (width, change = String) => lines(EVENTS.map(([s, code, o]) => row(width, [s, change(code), o])));
  const CAMEO = lines([
    ['CAMEOEVENTCODE', 'EVENTDESCRIPTION'],
    ['020', 'Ask'],
    ['0211', 'Ask for trade'],
    ['190', 'Fight'],
    ['20', 'Much worse'],
  ]);

  test.each([57, 58, 61])('%i columns', async (width) => {
    const dataset = await readAny({ 'x.export.CSV.zip': zipped({ 'x.export.CSV': file(width) }) });
    expect(eventsOf(dataset)).toEqual(EVENTS.slice(1).map((event) => [...event, '2018-01-02']));
    expect(dataset.skips).toEqual([
      { reason: 'no subject', count: 1, places: [{ file: 'x.export.CSV.zip/x.export.CSV', line: 1 }] },
    ]);
  });

  test.each([String, Number])('the CAMEO list names the codes, with or without their zeros', async (change) => {
    const dataset = await read({ 'x.csv': file(61, change), 'codes.txt': CAMEO });
    expect(eventsOf(dataset).map(([, relation]) => relation)).toEqual(['Ask', 'Fight', 'Ask for trade']);
  });

  test('DATEADDED gives steps of 15 minutes', async () => {
    expect(eventsOf(await read({ 'x.csv': file(61) }, { columns: { time: 'DATEADDED' } }))[0][3]).toBe(
      '2018-01-02T00:15:00Z',
    );
  });
});

test.each([
  [
    'ACLED, whose source is a newspaper',
    'event_date,year,event_type,sub_event_type,actor1,actor2,source,timestamp\n9-May-20,2020,Talks,meets,Ada,Bo,The Post,1700000000\n',
  ],
  [
    'POLECAT, where None is missing',
    'Event Date,Event Type,Quad Code,Actor Name,Recipient Name,Source\n2020-05-09,meets,1,Ada,Bo,Post\n2020-05-09,meets,1,Ada,None,Post\n',
  ],
  ['TGB, with the tail before the relation', 'date,head,tail,relation_type\n1588982400,Ada,Bo,meets\n'],
  ['YAGO, with an open end', 'Ada\tmeets\tBo\t2020-05-09\t####-##-##\nBo\tmeets\tAda\t####-##-##\t2021-##-##\n'],
  ['an interval in two columns', 'subject,predicate,object,to,from\nAda,meets,Bo,2021-01-01,2020-05-09\n'],
  ['an interval in one', 'Ada,meets,Bo,2020-05-09/2021-01-01\n'],
  ['a date beside a time of day', 'subject,relation,object,time,date\nAda,meets,Bo,10:30,2020-05-09\n'],
  ['a date in three columns', 'subject,relation,object,day,month,year\nAda,meets,Bo,9,5,2020\n'],
  ['headings of one letter', 't,r,h,time\nBo,meets,Ada,2020-05-09\n'],
])('%s', async (_, text) => {
  expect(eventsOf(await readAny({ 'a.csv': text }))).toEqual([['Ada', 'meets', 'Bo', '2020-05-09']]);
});

test("Wikidata's facts are events in their year", async () => {
  const dataset = await read({ 'wiki_test.txt': 'Q1\tP5\t2276\toccurSince\t2005\nQ2\tP5\tQ1\toccurUntil\t1815\n' });
  expect(eventsOf(dataset)).toEqual([
    ['Q2', 'P5', 'Q1', 1815],
    ['Q1', 'P5', '2276', 2005],
  ]);
});

test('MRPC, both editions of hard similarity, and transitive similarity', async () => {
  const hard = `${[...'abcdefghijkl'].join(' | ')}\n`;
  const weber = '1 g h i j k l 1\n1 a b c d e f  2\n1 a b c d e f 1\n1 a b c g h i 1\n';
  const transitive = 'a | b | c | d | e | f | 1.5\n';
  const mrpc =
    '\ufeffQuality\t#1 ID\t#2 ID\t#1 String\t#2 String\n1\t1\t2\t"Go," he said.\tHe said "go".\n0\t3\t4\tYes.\tNo.\n';
  const dataset = await readAny({ 'weber.txt': weber, 'transitive.txt': transitive, 'mrpc.txt': mrpc });
  expect(dataset).toMatchObject({
    pairs: [['"Go," he said.', 'He said "go".']],
    tests: {
      similarity: [['a b c', 'd e f', 'g h i', 'j k l']],
      ratings: [{ texts: ['a b c', 'd e f'], rating: 1.5 }],
    },
    skipped: 2,
  });
  const folder = await readAny({ 'f/hard.txt': hard, 'f/weber.txt': weber, 'f/transitive.txt': transitive });
  expect(folder.checksum).toBe((await readAny({ 'hard.txt': hard, 'transitive.txt': transitive })).checksum);
});

test('one sentence of twelve words does not make a file a test set', async () => {
  const dataset = await readAny({
    'a.csv': 'event,intent\nAnn sings,fun\n',
    'story.txt': `${[...'abcdefghijkl'].join(' ')}\nShe ran.\nShe won it.\n`,
  });
  expect(dataset.tests.similarity).toEqual([]);
});

test.each([
  [{ delimiter: '\t' }, []],
  [{ delimiter: '\t', quotes: true }, []],
  [{ delimiter: ';' }, [['A title']]],
])('corpora that are published without quoting read the same when saved again: %j', async (dialect, title) => {
  const tables = {
    'hail.tsv': [
      ['behavior', 'motive', 'emotion_result'],
      ['"No," Jo said.', 2, 7],
      ['Jo ran.', 1, 1],
    ],
    'atomic.tsv': [
      ['PersonX naps @@ xIntent', 'to "rest"'],
      ['PersonX hums @@ xIntent', 'calm'],
    ],
    'assertions.csv': ['nap', 'doze'].map((word) => [
      '/a/[x]',
      '/r/MotivatedByGoal',
      `/c/en/${word}`,
      '/c/en/rest',
      '{"weight": 1}',
    ]),
    'tweets.txt': [
      ['"Yes" she said', 'v', '(4,6)', 'url'],
      ['u', 'w', '(1,6)', 'url'],
    ],
    'mrpc.txt': [
      ['Quality', '#1 String', '#2 String'],
      [1, '"Go."', 'Leave.'],
      [0, 'Yes.', 'No.'],
    ],
  };
  const saved = (write) =>
    readAny(Object.fromEntries(Object.entries(tables).map(([name, rows]) => [name, write(rows)])));
  const published = await saved((rows) => lines(rows));
  expect([published.domains.length, published.pairs, published.notices]).toEqual([3, [['"Go."', 'Leave.']], []]);
  expect((await saved((rows) => Papa.unparse([...title, ...rows], dialect))).checksum).toBe(published.checksum);
});
