import { expect, test } from 'vitest';
import { dataOrSkip, lab, scratch } from '../support/command';

// Rows, distinct events, entities, relations, and the first and last times.
test.for([
  ['icews-dataverse', [3705, 2734, 1397, 122, '2018-06-01', '2018-06-02']],
  ['gdelt-1.0/events.58col.csv', [509, 313, 286, 63, '2015-07-29', '2016-07-28']],
  ['gdelt-1.0/events.57col.csv', [201, 154, 136, 55, '1982-01-02', '1982-12-31']],
  ['gdelt-2.0', [2414, 943, 353, 79, '2017-12-02', '2018-01-01']],
  ['yago11k-intervals', [2051, 2051, 2720, 10, '1141-08-20', '2017-04-10']],
  ['wikidata-since-until', [500, 499, 891, 18, 1815, 2017]],
])('%s is read with the counts on record', async ([name, counts], context) => {
  const { stdout } = await lab('inspect --json', [dataOrSkip(context, `formats/${name}`)]);
  const { events, duplicates, skipped, entities, relations, first, last } = JSON.parse(stdout);
  expect([events + duplicates + skipped, events, entities, relations, first, last]).toEqual(counts);
});

const ICEWS14 = { events: 90_730, entities: 7128, relations: 230 };

test.for([
  ['icews14', { ...ICEWS14, first: 0, last: 8736 }],
  ['icews14-regcn', ICEWS14],
  ['icews14-named', { ...ICEWS14, first: '2014-01-01', last: '2014-12-31' }],
  ['icews14-tlogic', { events: 27_045, entities: 4128, relations: 189 }],
  ['icews05-15', { events: 138_371, entities: 6409, relations: 232 }],
  ['gdelt', { events: 238_765, entities: 4208, relations: 220, first: 2304, last: 2591 }],
])('%s is read with its published counts', async ([name, counts], context) => {
  const { stdout } = await lab('inspect --json', [dataOrSkip(context, `tkg/${name}`)]);
  expect(JSON.parse(stdout)).toMatchObject({ ...counts, duplicates: 0, skipped: 0 });
});

test("the recurrence baseline forecasts ICEWS14 as PyTorch's does", async (context) => {
  const [data, out] = [dataOrSkip(context, 'tkg/icews14-regcn'), scratch()];
  const { stdout } = await lab('run --preset forecast --strategies recurrence', ['--data', data, '--out', out]);
  expect(stdout).toMatch(/training .*74,845 events.* validation .*8,514 events.* test .*7,371 events/);
  expect(stdout).toMatch(/recurrence +1 +0.401 +0.311 +0.447 +0.571 /);
});
