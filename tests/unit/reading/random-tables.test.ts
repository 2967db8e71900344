// Seeded random tables, dialects and damage.
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import Papa from 'papaparse';
import { describe, expect, inject, test } from 'vitest';
import pandas from '../../fixtures/pandas-json.json';
import { eventsOf, lines, zipped } from '../../support/files';
import { readAny } from '../../support/social';
import { CSV, EVENTS, HEADER, records, tarOf, WORKBOOK, workbookOf } from '../../support/tables';

/** `npm run test:long` tries every case, and `npm test` the first quarter. */
const cases = (count) => (inject('isLong') ? count : count / 4);

describe('any table in any dialect reads back the same', () => {
  const WINDOWS_1252 = { '€': 0x80, '“': 0x93 };
  const name = fc.oneof(
    {
      weight: 5,
      arbitrary: fc
        .string({ unit: fc.constantFrom(' €', ' “', ...'ab é",;|\t\n\\=<&\''), maxLength: 6 })
        .map((middle) => `x${middle}y`),
    },
    fc.constantFrom('NA', 'None', 'null', '007'),
  );
  const day = fc
    .date({ min: new Date('1980-01-01'), max: new Date('2030-01-01'), noInvalidDate: true })
    .map((date) => date.toISOString().slice(0, 10));
  const spellings = [
    String,
    (iso) => iso.replaceAll('-', ''),
    (iso) => iso.split('-').reverse().join('.'),
    (iso) => Date.parse(iso) / 1000,
    (iso) => `${iso} 00:00:00`,
  ];
  const encodings = [
    (text) => text,
    (text) => `\ufeff${text}`,
    (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    (text) => Uint8Array.from(text, (character) => WINDOWS_1252[character] ?? character.charCodeAt(0)),
  ];
  const packings = [
    (name, bytes) => ({ [name]: bytes }),
    (name, bytes) => ({ [`${name}.gz`]: gzipSync(bytes) }),
    (name, bytes) => ({ 'a.zip': zipped({ [name]: bytes }) }),
  ];
  const dialect = (columns) =>
    fc.record({
      kind: fc.constantFrom('csv', 'csv', 'csv', 'csv', 'json', 'jsonl', 'xlsx'),
      delimiter: fc.constantFrom(',', ';', '\t', '|'),
      newline: fc.constantFrom('\n', '\r\n', '\r'),
      quotes: fc.boolean(),
      encode: fc.constantFrom(...encodings),
      pack: fc.constantFrom(...packings),
      order: fc.shuffledSubarray([...Array(columns).keys()], { minLength: columns }),
      ...Object.fromEntries(['upper', 'index', 'title', 'declared', 'blanks'].map((key) => [key, fc.boolean()])),
    });

  async function saved(
    header,
    rows,
    { kind, delimiter, newline, quotes, encode, pack, order, upper, index, title, declared, blanks },
  ) {
    const [head, ...body] = [header.map((cell) => (upper ? cell.toUpperCase() : cell)), ...rows].map((row, i) => [
      ...(index ? [i === 0 ? '' : i - 1] : []),
      ...order.map((place) => row[place]),
    ]);
    const grid = [
      ...(title ? [['My events'], ['']] : []),
      head,
      ...body.flatMap((row) => (blanks ? [row, row.map(() => '')] : [row])),
    ];
    if (kind === 'xlsx') return pack('a.xlsx', await workbookOf(grid));
    const text = {
      csv: (declared ? `sep=${delimiter}${newline}` : '') + Papa.unparse(grid, { delimiter, newline, quotes }),
      json: JSON.stringify(records(head, body), null, blanks ? 2 : 0),
      jsonl: records(head, body)
        .map((one) => JSON.stringify(one))
        .join(newline),
    }[kind];
    return pack(`a.${kind}`, encode(text));
  }

  test('a graph', async () => {
    const events = fc.uniqueArray(fc.tuple(name, name, name, day), { minLength: 1, selector: String });
    const property = fc.asyncProperty(
      events,
      dialect(4),
      fc.constantFrom(...spellings),
      async (table, options, spell) => {
        const files = await saved(
          HEADER,
          table.map((row) => row.with(3, spell(row[3]))),
          options,
        );
        const dataset = await readAny(files, undefined, {
          dateOrder: 'dmy',
          names: 'exact',
          columns: { relation: 'relation', time: 'date' },
          from: '1980-01-01',
          to: '2030-01-01',
        });
        expect([eventsOf(dataset).map(String).sort(), dataset.skipped]).toEqual([table.map(String).sort(), 0]);
      },
    );
    await fc.assert(property, { seed: 6, numRuns: cases(400) });
  });

  test('social events', async () => {
    const text = fc.stringMatching(/^[a-zé=]([a-z,;"'|é]| [a-z€]){2,10}[xyz]$/);
    const rows = fc.uniqueArray(fc.tuple(text, text, text), { minLength: 1, selector: ([event]) => event });
    const property = fc.asyncProperty(rows, dialect(3), async (table, options) => {
      const { domains } = await readAny(await saved(['event', 'intent', 'reaction'], table, options));
      expect(domains[0].events.map((one) => [one.text, ...one.intents, ...one.reactions]).sort()).toEqual(
        table.toSorted(),
      );
    });
    await fc.assert(property, { seed: 7, numRuns: cases(200) });
  });
});

describe('damage to any file ends in data or in a message', async () => {
  const question = JSON.stringify({ context: 'c', question: 'q', answerA: 'a', answerB: 'b', answerC: 'z' });
  const sheet = unzipSync(WORKBOOK);
  const samples = {
    CSV: { 'a.csv': `sep=;\nTitle\n${Papa.unparse([HEADER, ...EVENTS], { delimiter: ';', quotes: true })}` },
    dates: {
      'a.tsv': lines(
        ['31 Jan 2014 1:45 pm', '1986-##-##', '1/31/14', '2014-01-31T13:45+01:00'].map((time) => ['a', 'r', 'b', time]),
      ),
    },
    'ids and maps': {
      'train.txt': '0\t1\t1\t24\n1\t0\t0\t48\n',
      'entity2id.json': '{"Ada":0,"Bo":1}',
      'relation2id.txt': 'r\t0\ns\t1\n',
    },
    ...Object.fromEntries(
      ['columns', 'split', 'table', 'lines'].map((layout) => [`JSON as ${layout}`, { 'a.json': pandas[layout] }]),
    ),
    zip: { 'a.zip': zipped({ 'a.csv': CSV }) },
    gzip: { 'a.gz': gzipSync(CSV) },
    tar: { 'a.tar': (await tarOf('a.csv', CSV)).subarray(0, 1024) },
    'a sheet': { 'xl/worksheets/sheet2.xml': sheet['xl/worksheets/sheet2.xml'] },
    'social events': { 'a.csv': `event,intent,role\nAnn sings,"[""fun""]",cook\nBo hums,['calm'],\n` },
    corpora: {
      'c.txt': 'MotivatedByGoal\tnap\trest\t1\n',
      'a.csv': '/a/[x]\t/r/Causes\t/c/en/nap\t/c/en/dream\t{}\n',
      'e.tsv': 'PersonX naps @@ xIntent\trest|dream\n',
      'h.tsv': 'behavior\tmotive\temotion_result\nJo ran.\t2\t7\n',
      's.source': '<mot> The motive of Jo is love . </mot> <emo> The emotion of Jo could be joy . </emo>\n',
      's.target': 'Jo ran.\n',
    },
    'test sets': {
      'w.txt': '1 g h i j k l 1\n1 a b c d e f 2\n',
      't.txt': 'a | b | c | d | e | f | 1.5\n',
      'v.txt': 'u\tv\t(4,6)\turl\n',
      'm.txt': 'Quality\t#1 ID\t#2 ID\t#1 String\t#2 String\n1\t1\t2\tA.\tB.\n',
      'dev.jsonl': question,
      'dev-labels.lst': '3\n',
    },
  };
  const insert = fc.oneof(
    fc.constantFrom(...'\t,;"\n{}[]:#-0 \\', '', 'null', '9999999999', '__proto__'),
    fc.uint8Array({ maxLength: 3 }),
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat(6), insert), { minLength: 1, maxLength: 4 });

  test.each(Object.entries(samples))('%s', async (name, sample) => {
    const property = fc.asyncProperty(edits, async (changes) => {
      const files = Object.entries(sample).map(([path, contents]) => [path, Buffer.from(contents)]);
      for (const [which, where, cut, added] of changes) {
        const file = files[which % files.length];
        const at = where % (file[1].length + 1);
        file[1] = Buffer.concat([file[1].subarray(0, at), Buffer.from(added), file[1].subarray(at + cut)]);
      }
      const damaged = Object.fromEntries(files);
      const outcome = await readAny(
        name === 'a sheet' ? { 'a.xlsx': zipped({ ...sheet, ...damaged }) } : damaged,
      ).catch((thrown) => thrown);
      expect(outcome.kind ?? outcome.stack).toMatch(/^(temporal-graph|social-events|InputError)/);
      if (outcome.kind) expect([...(outcome.times ?? [])].every(Number.isFinite)).toBe(true);
      else expect(outcome.message).not.toMatch(/undefined|\[object|Cannot read/);
    });
    await fc.assert(property, { seed: 8, numRuns: cases(120) });
  });
});
