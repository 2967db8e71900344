import fc from 'fast-check';
import { expect, test } from 'vitest';
import { timelineOf } from '../../../src/labs/graph/data/timeline';
import { eventsOf, lines, read, refusal } from '../../support/files';

const file = (times, heading = 'time') => ({
  'a.tsv': lines([['subject', 'relation', 'object', heading], ...times.map((time, i) => [`a${i}`, 'r', 'b', time])]),
});
const timesOf = async (times, options) =>
  eventsOf(await read(file(times), options))
    .sort()
    .map((event) => event[3]);

test.each([
  ...[
    '2014/1/31',
    '2014.01.31',
    '20140131',
    '20140131.0',
    '20,140,131',
    '2014年1月31日',
    '２０１４-０１-３１',
    '31. 1. 2014',
    '1/31/14',
    '31-Jan-14',
  ],
  ...[
    '31JAN2014',
    'Friday, January 31st, 2014',
    '2014-Jan-31',
    '31. Januar 2014',
    '31 janv. 2014',
    '31 de enero de 2014',
    '1391126400',
    '1391126400000',
  ],
  ...['1391126400.25', '1391126400000000000', '1.3911264e+09', '31012014', '/Date(1391126400000)/'],
])('%s is the last day of January', async (text) => {
  expect(await timesOf([text])).toEqual(['2014-01-31']);
});

test.each([
  ...[
    '2014-01-31T13:45:00.123Z',
    '2014-01-31 14:45+01:00',
    '1/31/2014 1:45:00\u202fPM',
    '20140131134500',
    '20140131T134500Z',
  ],
  ...[
    'Fri, 31 Jan 2014 13:45:00 GMT',
    'Fri Jan 31 08:45:00 -0500 2014',
    'January 31, 2014 at 1:45 p.m.',
    '2014-01-31 08:45:00 EST',
    'Fri Jan 31 2014 14:45:00 GMT+0100 (CET)',
    '31Jan2014:13:45:00',
    '31-Jan-14 01.45.00.000000 PM',
  ],
])('%s has its time of day', async (text) => {
  expect(await timesOf([text])).toEqual(['2014-01-31T13:45:00Z']);
});

test('a partial date is its first day, and a notice says so', async () => {
  const partial = [
    '1986-##-##',
    '1986-05-##',
    '19##-##-##',
    '-431-##-##',
    '1986-05',
    'May 1986',
    '1987',
    '1988 to 1990',
  ];
  expect(await timesOf(partial)).toEqual([
    '1986-01-01',
    '1986-05-01',
    '1900-01-01',
    '-000431-01-01',
    '1986-05-01',
    '1986-05-01',
    '1987-01-01',
    '1988-01-01',
  ]);
  expect((await read(file(partial))).notices).toEqual([expect.stringContaining('"1986-##-##" is 1986-01-01')]);
});

test('day and month are asked about unless some row tells them apart', async () => {
  expect(await refusal(timesOf(['01/02/2020', '03/04/2020']))).toContain('line 2: day and month cannot be told apart');
  expect(await timesOf(['01/02/2020', '03/04/2020'], { dateOrder: 'dmy' })).toEqual(['2020-02-01', '2020-04-03']);
  expect(await timesOf(['01/02/2020', '03/04/2020'], { dateOrder: 'mdy' })).toEqual(['2020-01-02', '2020-03-04']);
  expect(await timesOf(['01/02/2020', '03/24/2020'])).toEqual(['2020-01-02', '2020-03-24']);
  expect(await timesOf(['01/01/2020', '05/05/2020'])).toEqual(['2020-01-01', '2020-05-05']);
  expect(await refusal(timesOf(['03/24/2020'], { dateOrder: 'dmy' }))).toContain('is no date with the day first');
  expect(await refusal(timesOf(['14-01-31']))).toContain('day and year cannot be told apart');
  expect(await timesOf(['14-01-31'], { dateOrder: 'ymd' })).toEqual(['2014-01-31']);
});

test('numbers are steps unless they are told or seen to be dates', async () => {
  expect(await timesOf([0, 24, 1999, 41670])).toEqual([0, 24, 1999, 41670]);
  expect(await timesOf([1391126400], { times: 'steps' })).toEqual([1391126400]);
  expect(await timesOf([0, 86400], { times: 'unix' })).toEqual(['1970-01-01', '1970-01-02']);
  expect(await timesOf([1815], { times: 'years' })).toEqual(['1815-01-01']);
  expect(await timesOf([41670.5], { times: 'spreadsheet' })).toEqual(['2014-01-31T12:00:00Z']);
  const headed = await read(file([41670], 'Date'));
  expect([eventsOf(headed)[0][3], headed.notices]).toEqual([
    '2014-01-31',
    [expect.stringContaining("spreadsheet's day numbers")],
  ]);
  expect((await read(file(['1.39113E+09']))).notices.join()).toContain('looks rounded');
});

test('quarters, weeks and dates with no separators', async () => {
  expect(await timesOf(['2014Q2', '2014-W01', '2021-W01'])).toEqual(['2014-04-01', '2013-12-30', '2021-01-04']);
  expect(await timesOf(['201401'], { times: 'dates' })).toEqual(['2014-01-01']);
  expect(await timesOf(['140103'], { dateOrder: 'ymd' })).toEqual(['2014-01-03']);
  expect(await timesOf(['3012014', '29032014'])).toEqual(['2014-01-03', '2014-03-29']);
  expect(await refusal(timesOf(['03012014']))).toContain('day and month cannot be told apart');
  expect(await refusal(timesOf(['2014-01-31 10:00 IST']))).toContain('is not a whole number or a real date');
});

test('one impossible date does not turn the others into steps, and can be skipped', async () => {
  const times = ['20140130', '20140131', '20140230', '20140301'];
  expect(await refusal(timesOf(times))).toContain('line 4: the time "20140230"');
  expect((await read(file(times), { skipBadRows: true })).skips).toEqual([
    { reason: 'a time that cannot be read', count: 1, places: [{ file: 'a.tsv', line: 4 }] },
  ]);
});

test("any date reads back as a locale's own formatter spelled it", async () => {
  const dates = fc.array(fc.date({ min: new Date('1970-01-01'), max: new Date('2060-01-01'), noInvalidDate: true }), {
    minLength: 1,
    maxLength: 6,
  });
  const locale = fc.constantFrom(
    ['en-US', 'mdy'],
    ['en-GB', 'dmy'],
    ['de', 'dmy'],
    ['fr', 'dmy'],
    ['es', 'dmy'],
    ['it', 'dmy'],
    ['nl', 'dmy'],
    ['pt', 'dmy'],
    ['ja', 'dmy'],
  );
  const property = fc.asyncProperty(
    dates,
    locale,
    fc.constantFrom('short', 'medium', 'long'),
    async (days, [name, dateOrder], dateStyle) => {
      const spelled = days.map((day) => day.toLocaleDateString(name, { dateStyle, timeZone: 'UTC' }));
      expect(await timesOf(spelled, { dateOrder })).toEqual(days.map((day) => day.toISOString().slice(0, 10)));
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 400 });
});

test("a timeline's spans hold equally many of the data's own steps", () => {
  const { counts, width } = timelineOf(Float64Array.from({ length: 364 }, (_, day) => 24 * day));
  expect([width, new Set(counts)]).toEqual([96, new Set([4])]);
});
