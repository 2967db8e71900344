import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evenBatches, range, sum } from '../../../src/core/arrays';
import { Random } from '../../../src/core/random';
import { valuesFor } from '../../../src/core/settings';
import { simulateEvents } from '../../../src/labs/graph/data/simulated';
import { cutIntoTasks, streamSettings } from '../../../src/labs/graph/data/stream';
import { eventsOf, lines, read } from '../../support/files';

const cut = (dataset, settings, seed = 0) => cutIntoTasks(dataset, valuesFor(streamSettings, settings), seed);
const fourAt = (times) =>
  read({ 'train.txt': lines(times.flatMap((time) => [0, 1, 2, 3].map((i) => [`a${i}`, 'r', 'b', time]))) });
const timesOf = (stream) =>
  stream.tasks.map(({ train, valid, test }) => [
    ...new Set([...train, ...valid, ...test].sort((a, b) => a - b).map((id) => eventsOf(stream)[id][3])),
  ]);

test('equal windows follow ⌊(τ − first)·T / (last − first + 1)⌋', async () => {
  const stream = cut(await fourAt([10, 11, 12, 13, 14, 15, 16]), { tasks: 3 });
  expect(timesOf(stream)).toEqual([
    [10, 11, 12],
    [13, 14],
    [15, 16],
  ]);
});

test('an empty window is dropped with a notice', async () => {
  const stream = cut(await fourAt([0, 8]), { tasks: 3 });
  expect(timesOf(stream)).toEqual([[0], [8]]);
  expect(stream.notices).toEqual(['Window 2 was dropped: it has no events.']);
});

test('too few events for any task is a message', async () => {
  const dataset = await read({ 'train.txt': 'a r b 1\nb r c 9\n' });
  expect(() => cut(dataset, { tasks: 2 })).toThrow(/No window has enough events/);
});

test('a split holds each event once, in the given shares, and follows the seed', async () => {
  const dataset = await fourAt([...range(25)]);
  const [{ train, valid, test }] = cut(dataset, { tasks: 1, trainShare: 0.6 }).tasks;
  expect([train.length, valid.length, test.length]).toEqual([60, 20, 20]);
  expect(Uint32Array.of(...train, ...valid, ...test).sort()).toEqual(range(100));
  expect(cut(dataset, { tasks: 1, trainShare: 0.6 }, 1).tasks[0].train).not.toEqual(train);
});

test('topEntities keeps events between the busiest, ties to the lower id, and numbers them by first appearance', async () => {
  const pairs = [
    [7, 5],
    [5, 7],
    [7, 5],
    [3, 7],
    [9, 7],
    [5, 3],
    [9, 5],
  ];
  const dataset = await read({ 'train.txt': lines(pairs.map(([s, o], time) => [s, 0, o, time])) });
  const stream = cut(dataset, { tasks: 1, topEntities: 3 });
  expect([...stream.times]).toEqual([0, 1, 2, 3, 5]);
  expect(stream.entityNames).toEqual(['7', '5', '3']);
});

test.each([0, 0.9, 1])(
  "with shift %f, that share of a simulated month is its region's, and a fifth of the rest",
  (shift) => {
    const world = simulateEvents(5, shift);
    expect(world.times.length + world.duplicates).toBe(15_000);
    const { tasks, subjects, entityNames } = cut(world, { tasks: 5 });
    expect(tasks.map(({ name }) => name)).toEqual(['January', 'February', 'March', 'April', 'May']);
    tasks.forEach(({ train }, month) => {
      const local = train.filter((id) => entityNames[subjects[id]].startsWith('ABCDE'[month])).length / train.length;
      expect(Math.abs(local - (shift + (1 - shift) / 5))).toBeLessThan(0.04);
    });
  },
);

test('batches are ⌈n / size⌉ in number and near-equal', () => {
  const property = fc.property(fc.integer({ min: 1, max: 500 }), fc.integer({ min: 1, max: 60 }), (count, size) => {
    const lengths = evenBatches(range(count), size).map(({ length }) => length);
    expect([lengths.length, sum(lengths)]).toEqual([Math.ceil(count / size), count]);
    expect(Math.max(...lengths) - Math.min(...lengths)).toBeLessThanOrEqual(1);
  });
  fc.assert(property, { seed: 3 });
});

test('streams of chance with neighbouring keys shuffle evenly', () => {
  const counts = new Map();
  for (let key = 0; key < 24_000; key++) {
    const order = new Random(0, 'shuffle', key).shuffled(range(4)).join();
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  expect(counts.size).toBe(24);
  // χ² with 23 degrees of freedom is below 50 in all but one case in a thousand.
  expect(sum([...counts.values()].map((count) => (count - 1000) ** 2 / 1000))).toBeLessThan(50);
});

const DATES = ['2023-12-31', '2024-01-01', '2024-01-07', '2024-02-29', '2024-03-01'];

test.each([
  ['week', [[0], [1, 2], [3, 4]], ['2023-12-31', '2024-01-01 to 2024-01-07', '2024-02-29 to 2024-03-01']],
  ['month', [[0], [1, 2], [3], [4]], ['December 2023', 'January 2024', 'February 2024', 'March 2024']],
  [
    'two-months',
    [
      [0, 1, 2],
      [3, 4],
    ],
    ['December 2023 to January 2024', 'February 2024 to March 2024'],
  ],
  ['day', [[0], [1], [2], [3], [4]], DATES],
])('calendar windows by %s, from dates and from step numbers alike', async (window, groups, names) => {
  const dated = cut(await fourAt(DATES), { window, tasks: 200 });
  expect(timesOf(dated)).toEqual(groups.map((group) => group.map((i) => DATES[i])));
  const hours = await fourAt(DATES.map((date) => (Date.parse(date) - Date.parse('2023-12-01')) / 3_600_000 + 23));
  const stepped = cut(hours, { window, tasks: 200, timeUnit: 'hour', startDate: '2023-12-01' });
  expect(stepped.tasks).toEqual(dated.tasks);
  expect(dated.tasks.map(({ name }) => name)).toEqual(names);
});

test('with calendar windows, tasks is the most that are used, and the rest are pointed out', async () => {
  const stream = cut(await fourAt(DATES), { window: 'month', tasks: 2 });
  expect([stream.tasks.length, stream.times.length]).toEqual([2, 12]);
  expect(stream.notices).toEqual([expect.stringContaining('first 2 of 4 windows')]);
});

test('calendar windows on step numbers need a unit and a start', async () => {
  const dataset = await fourAt([1, 2]);
  expect(() => cut(dataset, { window: 'day', timeUnit: 'hour' })).toThrow(/set timeUnit and startDate/);
});

test('a split by time trains on the earliest events and tests on the latest', async () => {
  const { tasks, times } = cut(await fourAt([...range(8)]), { tasks: 1, splitBy: 'time' });
  const spans = ['train', 'valid', 'test'].map((part) =>
    [...new Set([...tasks[0][part]].map((id) => times[id]))].sort(),
  );
  expect(spans).toEqual([
    [0, 1, 2, 3],
    [4, 5],
    [6, 7],
  ]);
});
