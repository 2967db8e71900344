import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { addressesOf } from '../../../src/cli/commands/serve';
import { rulePairs, splitRules } from '../../../src/experiment/links/rules';
import { handInCsv, readHandIns } from '../../../src/teaching/classroom/hand-in-file';
import { seedOf } from '../../../src/teaching/classroom/own-seeds';
import { rightInWords, rosterOf, studentTable } from '../../../src/teaching/classroom/roster';

const row = (student, sitting, more) => ({
  student,
  sitting,
  hand_in_format: 1,
  activity: 'lab',
  time: '2026-01-01',
  ...more,
});
const run = (id, average) => ({ kind: 'run', run: id, metric: 'mrr', strategy: 'ft', average, bwt: -0.25 });
const file = (path, contents) => ({ path, blob: new Blob([contents]) });
const ROWS = [row('-Zoë, "Z"', 's1', run('r1', 0.5)), row('-Zoë, "Z"', 's1', { kind: 'note', answer: 'one\ntwo' })];

test('a seed depends on the name, and not on how it is typed', () => {
  expect(seedOf('  ZOE\u0308   Smith ')).toBe(seedOf('zoë smith'));
  expect(new Set(Array.from({ length: 60 }, (_, i) => seedOf(`Student ${i}`))).size).toBe(60);
});

test('rules come out of a link as they went in, and an unknown control is named', () => {
  const rules = { hide: ['alpha', 'tabs'], lock: ['strategies'], hasOwnSeeds: true };
  expect(splitRules([['lambda', '3'], ...rulePairs(rules)])).toEqual({ rules, pairs: [['lambda', '3']] });
  expect(() => splitRules([['lock', 'tabs']])).toThrow('cannot lock "tabs"');
});

test('a hand-in reads the same when it is zipped, or saved again by a spreadsheet', async () => {
  const csv = handInCsv(ROWS);
  const german = csv.replace(/"[^"]*"|[,.]/g, (part) => ({ ',': ';', '.': ',' })[part] ?? part);
  const { handIns, refusals } = await readHandIns([
    file('plain.csv', csv),
    file('all.zip', zipSync({ 'a/in.csv': strToU8(csv.slice(1)), '__MACOSX/._in.csv': strToU8('?') })),
    file('excel.csv', Buffer.from(german.slice(1), 'latin1')),
  ]);
  expect(refusals).toEqual([]);
  expect(handIns.map(({ rows }) => rows)).toEqual([ROWS, ROWS, ROWS]);
});

test('each file that cannot be read is named, with the cause', async () => {
  const csv = handInCsv([row('Ada', 's1', run('r1', 0.5))]);
  const { handIns, refusals } = await readHandIns([
    file('empty.csv', ''),
    file('edited.csv', csv.replace('0.5', 'good')),
    file('cut.csv', csv.slice(0, -8)),
    file('newer.csv', csv.replace(/1\r\n$/, '2')),
    file('broken.zip', 'PK'),
    file('rows.csv', csv),
    file('header.csv', csv.slice(0, 40)),
  ]);
  expect(handIns).toEqual([]);
  expect(refusals).toEqual(
    [
      /^empty.csv is not/,
      /^edited.csv, line 2, has "good" for average/,
      /^cut.csv.* cut short/,
      /^newer.csv.* newer version/,
      /^broken.zip/,
      /^rows.csv is cut short/,
      /^header.csv is cut short/,
    ].map((cause) => expect.stringMatching(cause)),
  );
});

test('a sitting handed in twice counts once, and a namesake gets a row of their own', () => {
  const students = rosterOf([
    { file: 'a.csv', rows: [row('Ada', 's1', run('r1', 0.5))] },
    { file: 'b.csv', rows: [row('ada', 's1', run('r1', 0.5)), row('ada', 's1', run('r2', 0.6))] },
    { file: 'c.csv', rows: [row('Ada', 's2', run('r1', 0.4))] },
  ]);
  expect(studentTable(students, () => true)).toMatchObject([
    { student: 'Ada', runs: 2, best_average: 0.6, files: 'a.csv, b.csv' },
    { student: 'Ada (2)', runs: 1, best_average: 0.4 },
  ]);
});

test("the room is told the network's address first", () => {
  const at = (address, internal = false) => [{ address, internal, family: 'IPv4' }];
  const interfaces = { lo: at('127.0.0.1', true), docker0: at('172.17.0.1'), wlan0: at('192.168.1.7') };
  expect(addressesOf('0.0.0.0', 80, interfaces)).toEqual(['http://192.168.1.7:80/', 'http://172.17.0.1:80/']);
});

test("a student's best is a mean over seeds and never the upper bound, and a guess whose runs had not ended is not wrong", () => {
  const seeds = [0.25, 0.75].map((average, seed) => ({ ...run(`s${seed}`, average), seed, settings: 'tasks=2' }));
  const guesses = [1, 0, undefined].map((correct, question) => ({ kind: 'prediction', question, correct }));
  const rows = [...seeds, { ...run('r2', 0.7), strategy: 'upp' }, ...guesses].map((more) => row('Ada', 's1', more));
  expect(studentTable(rosterOf([{ file: 'a.csv', rows }]), () => true)).toMatchObject([
    { best_average: 0.5, predictions: 3, right: 1, wrong: 1 },
  ]);
  expect(rightInWords(guesses)).toBe('1 of 2, and 1 not settled');
});
