import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { startBackend } from '../../../src/compute/backend';
import { concatIds, range } from '../../../src/core/arrays';
import { Random } from '../../../src/core/random';
import { finish } from '../../../src/core/work';
import { amend, presetExperiment } from '../../../src/experiment/experiment';
import { expand, runKey } from '../../../src/experiment/runs';
import { strategyOf } from '../../../src/experiment/strategies';
import merge from '../../../src/methods/merge/merge';
import { strongestPassing } from '../../../src/training/auto-lambda';
import { consolidateTask, growFor, startRun, trainTask } from '../../../src/training/loop';
import { matrixOf } from '../../../src/training/summary';
import { expectClose } from '../../support/close';
import { socialRun } from '../../support/social';
import { ending, tinyRun } from '../../support/tiny';

beforeAll(() => startBackend('wasm'));

const cellsOf = ({ measurements }) => measurements.filter((measurement) => 'afterTask' in measurement);
const chosen = ({ measurements }) => measurements.filter(({ metric }) => metric === 'lambda').map(({ value }) => value);

test('merging, worked on paper', async () => {
  // One example whose gradient is g has F = g².
  const learner = { queriesPerExample: 1, gradient: () => ({ gradient: tf.tensor([1, 0, 2, 0]) }) };
  const { weights, kept } = await finish(
    merge.settle({
      ...{ learner, task: { train: range(1) }, random: () => new Random(0), settings: { merging: 0.5 } },
      weights: tf.tensor([10, 10, 10, 10]),
      kept: { weights: tf.tensor([2, 2, 2, 2]), importance: tf.tensor([6, 6, 0, 0]) },
    }),
  );
  expectClose(await weights.data(), [(1 * 10 + 3 * 2) / 4, 2, 10, 10]);
  expectClose(await kept.importance.data(), [7, 6, 4, 0]);
});

test.each([
  ['a graph', () => tinyRun('ft', { dropout: 0 })],
  ['social events', () => socialRun('ft', { dropout: 0 })],
])('on %s, a model that is wholly its own teacher has nothing to learn', async (_, createProblem) => {
  const run = await createProblem();
  const { weights } = startRun(run);
  const gradientAt = (share) => {
    const ids = run.tasks[0].train.subarray(0, 16);
    const at = { task: run.tasks[0], kept: weights, settings: { distilNew: share, distilOld: 0 } };
    const [term] = strategyOf('distil').methods[0].terms([{ ids, weight: 1 }], at);
    return run.learner.gradient(weights, [term], new Random(0)).gradient.data();
  };
  const plain = await gradientAt(0);
  expect(Math.max(...plain)).toBeGreaterThan(0.01);
  expectClose(
    await gradientAt(0.75),
    plain.map((value) => value / 4),
    1e-5,
  );
  expectClose(
    await gradientAt(1),
    plain.map(() => 0),
    1e-5,
  );
});

test('blend trains on no past event but those in its buffer', async () => {
  const run = tinyRun('blend', { curvePoints: 0 });
  const state = startRun(run);
  const [gradient, used] = [run.learner.gradient, new Set()];
  run.learner.gradient = (weights, terms, random) => (
    terms.forEach(({ ids }) => ids.forEach((id) => used.add(id))),
    gradient(weights, terms, random)
  );
  for (const [place, { train }] of run.tasks.entries()) {
    const allowed = concatIds([train, ...(state.kept.cer ?? [])]);
    used.clear();
    await finish(trainTask(run, state));
    await finish(consolidateTask(run, state));
    expect(used).toEqual(new Set(allowed));
    expect(allowed.length - train.length).toBe(place > 0 ? 40 : 0);
  }
});

test.each([
  ['blend', {}],
  ['full', { lambda: 'auto' }],
])(
  '%s with %o learns the same weights whatever the test events and the past validation events are',
  async (strategy, settings) => {
    const run = tinyRun(strategy, settings);
    const state = startRun(run);
    await finish(trainTask(run, state));
    await finish(consolidateTask(run, state));
    const tasks = run.tasks.map((task, place) => ({
      ...task,
      test: range(3),
      ...(place === 0 && { valid: range(3) }),
    }));
    expect((await ending({ ...run, tasks }, state)).weights).toEqual((await ending(run)).weights);
  },
);

test.each([
  [0.1, 20, 10],
  [1000, 20, 10],
  [2.5, 3, 3],
  [1, 0, 0.01],
  [1, Infinity, 10_000],
])('from %f, with all up to %f passing, the search ends on %f', async (start, most, found) => {
  async function* passes(lambda) {
    yield;
    return lambda <= most;
  }
  expect(await finish(strongestPassing(start, passes))).toBe(found);
});

test('with λ = auto a task is trained just as with the λ that was chosen, and trials leave no trace', async () => {
  const auto = await ending(tinyRun('full', { tasks: 2, lambda: 'auto' }));
  expect(chosen(auto)).toHaveLength(1);
  const fixed = await ending(tinyRun('full', { tasks: 2, lambda: chosen(auto)[0] }));
  expect([auto.weights, auto.steps]).toEqual([fixed.weights, fixed.steps]);
});

test('a named strategy takes further parts, but only one of each kind', () => {
  expect(strategyOf('merge+full').methods.map(({ name }) => name)).toEqual(['dewc', 'cer', 'merge']);
  expect(() => strategyOf('blend+ewc')).toThrow('It has distil and ewc, each a penalty');
});

test('only a run with λ = auto reads where the search starts', () => {
  const runs = expand(
    amend(presetExperiment('playground'), { settings: { lambda: [3, 'AUTO'], lambdaStart: [0.1, 1000] } }),
  );
  expect(runs.map(({ id }) => id)).toEqual([
    'ft_seed=0',
    'full_lambda=3_seed=0',
    'full_lambda=auto_lambdaStart=0.1_seed=0',
    'full_lambda=auto_lambdaStart=1000_seed=0',
  ]);
  expect(new Set(runs.map(runKey)).size).toBe(4);
});

const entitiesOf = ({ triples }, tasks) =>
  new Set(
    tasks.flatMap(({ train, valid, test }) =>
      [...train, ...valid, ...test].flatMap((id) => [triples.subjects[id], triples.objects[id]]),
    ),
  );

test.each(['renet', 'distmult'])(
  'in an open world %s gains rows task by task, and what it knew stays in place',
  async (model) => {
    const run = tinyRun('dewc', { world: 'open', model });
    const state = startRun(run);
    await finish(trainTask(run, state));
    await finish(consolidateTask(run, state));
    const scores = () =>
      Promise.all([...run.tasks[0].test.subarray(0, 9)].map((event) => run.learner.logitsFor(state.weights, event)));
    const held = async () => (await state.kept.dewc.stiffness.data()).filter(Boolean);
    const [before, heldBefore] = [await scores(), await held()];
    await growFor(run, state, 1);
    const after = await scores();
    expect([before[0].length, after[0].length]).toEqual(
      [1, 2].map((count) => entitiesOf(run, run.tasks.slice(0, count)).size),
    );
    expect(after[0].length).toBeGreaterThan(before[0].length);
    before.forEach((logits, i) => expectClose(after[i].subarray(0, logits.length), logits));
    expect([state.kept.dewc.stiffness.size, await held()]).toEqual([state.weights.size, heldBefore]);
    expect((await ending(run, state)).weights.values).toHaveLength(run.learner.weightCount);
  },
);

test('split scores add up to the whole, change no training, and are 0 for entities that are not met yet', async () => {
  const [closed, split, open] = [
    await ending(tinyRun('er')),
    await ending(tinyRun('er', { world: 'split' })),
    await ending(tinyRun('er', { world: 'open' })),
  ];
  expect(split.weights).toEqual(closed.weights);
  const run = tinyRun('er');
  const [earlier, { test: events }] = [entitiesOf(run, run.tasks.slice(0, 1)), run.tasks[1]];
  const known =
    events.filter((id) => earlier.has(run.triples.subjects[id]) && earlier.has(run.triples.objects[id])).length /
    events.length;
  for (const state of [split, open]) {
    const [whole, old, fresh] = ['mrr', 'known_mrr', 'new_mrr'].map((metric) => matrixOf(cellsOf(state), metric)[2][1]);
    expect(known * old + (1 - known) * fresh).toBeCloseTo(whole, 12);
  }
  expect([open, split].map((state) => matrixOf(cellsOf(state), 'new_mrr')[1][1] > 0)).toEqual([false, true]);
});
