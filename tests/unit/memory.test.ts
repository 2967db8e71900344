import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { distinctPoints } from '../../src/clustering/distances';
import { startBackend } from '../../src/compute/backend';
import { rankMembers, takeInTurns } from '../../src/continual/memory/clustered';
import { strategyOf } from '../../src/continual/strategies';
import { range } from '../../src/core/arrays';
import { Random } from '../../src/core/random';
import { finish } from '../../src/core/work';
import { ending, tinyRun } from '../support/tiny';

beforeAll(() => startBackend('wasm'));

const onALine = (places) => ({ table: Float32Array.from(places), width: 1, parts: 1, rows: range(places.length) });

test('Algorithm 1, worked on paper', () => {
  const clusters = [[20, 21, 22], [10, 11, 12, 13, 14, 15], [30]];
  // For 5 places the quotas are ⌈1.5⌉, ⌈3⌉ and ⌈0.5⌉.
  expect(takeInTurns(clusters, 5)).toEqual([10, 20, 30, 11, 21]);
  expect(takeInTurns(clusters, 2)).toEqual([10, 20]);
  expect(takeInTurns(clusters, 50)).toEqual([10, 20, 30, 11, 21, 12, 22, 13, 14, 15]);
  // A quota binds: the small cluster has a third member, but ⌈6 · 3 / 15⌉ is 2.
  expect(takeInTurns([[...range(12)], [20, 21, 22]], 6)).toEqual([0, 20, 1, 21, 2, 3]);
});

test('members are ranked by their nearest exemplar, and noise is left out', async () => {
  const points = distinctPoints(onALine([0, 4, 9.5, 10, 1, 50, 7]));
  const clustering = { labels: Int32Array.of(0, 0, 0, 0, 0, -1, 0), exemplars: [[0, 3]] };
  expect(await finish(rankMembers(points, clustering))).toEqual([[0, 3, 2, 4, 6, 1]]);
});

test('clustered replay takes from every cluster first, and makes up a shortfall from the noise', async () => {
  const places = [
    ...[0, 100].flatMap((centre) => [0, 1, 2.1, 3.3, 4.6, 6].map((offset) => centre + offset)),
    400,
    -300,
    900,
  ];
  const keep = async (buffer) => {
    const [kept] = await finish(
      strategyOf('cer').methods[0].consolidate({
        learner: { represent: async () => onALine(places) },
        task: { train: range(places.length) },
        tasksBefore: 0,
        weights: tf.zeros([1]),
        settings: { buffer, smallestCluster: 5 },
        random: (purpose) => new Random(purpose),
      }),
    );
    return [...kept];
  };
  expect((await keep(2)).map((id) => Math.floor(id / 6)).sort()).toEqual([0, 1]);
  const most = await keep(14);
  expect(new Set(most).size).toBe(14);
  expect(most.slice(0, 12).sort((a, b) => a - b)).toEqual([...range(12)]);
});

test.each(['er', 'cer'])('%s gives each task an equal share of its own training events', async (name) => {
  const run = tinyRun(name, { buffer: 50 });
  const buffer = (await ending(run)).kept[name];
  expect(buffer.map((ids) => new Set(ids).size)).toEqual([16, 16, 16]);
  buffer.forEach((ids, task) => expect([...run.tasks[task].train]).toEqual(expect.arrayContaining([...ids])));
});

test.each(['er', 'cer', 'upp'])(
  '%s with a buffer larger than the tasks keeps them whole, and trains on them',
  async (name) => {
    const run = tinyRun(name, { buffer: 10_000 });
    const { kept, steps } = await ending(run);
    expect(kept[name].map((ids) => ids.toSorted())).toEqual(run.tasks.map(({ train }) => train.toSorted()));
    const [a, b, c] = run.tasks.map(({ train }) => train.length);
    expect(steps).toBe(2 * (Math.ceil(a / 32) + Math.ceil((a + b) / 32) + Math.ceil((a + b + c) / 32)));
  },
);
