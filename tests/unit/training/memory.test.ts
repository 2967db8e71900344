import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { distinctPoints } from '../../../src/clustering/distances';
import { startBackend } from '../../../src/compute/backend';
import { range } from '../../../src/core/arrays';
import { Random } from '../../../src/core/random';
import { finish } from '../../../src/core/work';
import { strategyOf } from '../../../src/experiment/strategies';
import { rankMembers } from '../../../src/methods/memory/cer';
import { patternWeights } from '../../../src/methods/memory/patterns';
import { takeInTurns } from '../../../src/methods/shared/buffer';
import { expectClose } from '../../support/close';
import { ending, tinyRun } from '../../support/tiny';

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

test.each([
  ['so', (s, r, o) => [s, o]],
  ['sr', (s, r) => [s, r]],
  ['sro', (s, r, o) => [s, r, o]],
])('an event is represented as %s by those rows of the embeddings', async (view, rowsOf) => {
  const { learner, triples } = tinyRun('cer');
  const weights = learner.initialWeights(new Random(0));
  const { table, width, rows } = await learner.represent(tf.tensor(weights), Uint32Array.of(9), view);
  expect([...rows]).toEqual(
    rowsOf(triples.subjects[9], triples.entityNames.length + triples.relations[9], triples.objects[9]),
  );
  expect([width, table]).toEqual([6, weights.slice(0, table.length)]);
});

// Events 0 and 1 are from two tasks ago and the last one; 2 and 3 are the current task.
const triples = { subjects: [1, 1, 1, 7], relations: [0, 5, 0, 5], objects: [2, 2, 2, 2] };
const [ln2, ln3] = [Math.log(2), Math.log(3)];
const TIE_WEIGHTS = [
  // By pattern: (s, r, o), (s, ·, o), (s, r, ·), (·, r, o), (s, ·, ·), (·, ·, o).
  Math.exp(-0.2) *
    (1 +
      2 * (ln2 + 2.5 * ln2) +
      1.5 * (ln3 + 2.5 * ln2) +
      1.3 * (ln2 + 2.5 * ln2) +
      1.3 * (ln2 + 2.5 * ln2) +
      (ln3 + 2.5 * ln2) +
      (ln3 + 2.5 * ln3)),
  Math.exp(-0.1) *
    (1 +
      2 * ln2 +
      1.5 * (ln3 + 2.5 * ln2) +
      1.3 * ln2 +
      1.3 * (ln2 + 2.5 * ln2) +
      (ln3 + 2.5 * ln2) +
      (ln3 + 2.5 * ln3)),
];
const [pastTasks, current] = [[Uint32Array.of(0), Uint32Array.of(1)], Uint32Array.of(2, 3)];

test("TIE's weights, worked on paper", () => {
  expectClose(patternWeights(triples, pastTasks, current), TIE_WEIGHTS, 1e-6);
});

test('TIE draws |B| events by those weights, once a task, from the last five tasks', async () => {
  const at = {
    triples,
    kept: pastTasks,
    task: { train: current },
    settings: { buffer: 20_000 },
    taskRandom: () => new Random(0),
  };
  const pool = strategyOf('patterns').methods[0].pool(current, at);
  expect(pool).toHaveLength(20_002);
  expect(pool.filter((id) => id === 0).length / 20_000).toBeCloseTo(
    TIE_WEIGHTS[0] / (TIE_WEIGHTS[0] + TIE_WEIGHTS[1]),
    2,
  );

  const run = tinyRun('tie', { tasks: 7, epochs: 1 });
  expect((await ending(run)).kept.patterns).toEqual(run.tasks.slice(2).map(({ train }) => train));
});

test.each([
  ['conflict, it loses its part along the reference', [1, -3], [2, -2]],
  ['agree, it is left alone', [3, -1], [3, -1]],
])("where a gradient and A-GEM's reference gradient %s", async (_, gradient, expected) => {
  const asked = [];
  const learner = { gradient: (_weights, [{ ids }]) => (asked.push(ids), { gradient: tf.tensor([2, 2]) }) };
  const at = { learner, kept: [range(10)], batchSize: 4, random: (purpose) => new Random(purpose) };
  expectClose(await strategyOf('agem').methods[0].steer(tf.tensor(gradient), at).data(), expected);
  expect(asked.map(({ length }) => length)).toEqual([4]);
});
