import { deepStrictEqual } from 'node:assert';
import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { startBackend } from '../../../src/compute/backend';
import { labOf } from '../../../src/experiment/labs';
import { canRunIn } from '../../../src/experiment/strategies';
import { methods } from '../../../src/methods';
import { runToEnd, startRun } from '../../../src/training/loop';
import { loadState, saveState } from '../../../src/training/state';
import { matrixOf, summarise } from '../../../src/training/summary';
import { release } from '../../../src/training/tensor-tree';
import { expectClose } from '../../support/close';
import { ending, tinyRun } from '../../support/tiny';

beforeAll(() => startBackend('wasm'));

const outcome = ({ weights, measurements }) => ({ weights, measurements });

test('a run is a function of its seed', async () => {
  const first = await ending(tinyRun('full'));
  expect(await ending(tinyRun('full'))).toEqual(first);
  expect((await ending(tinyRun('full', {}, 1))).weights).not.toEqual(first.weights);
});

const ON_A_GRAPH = methods.all.map(({ name }) => name).filter((name) => canRunIn(name, labOf({})));
const NEVER_OFF = ['upp', 'lwf'];
const OFF = {
  lambda: 0,
  l2: 0,
  siStrength: 0,
  buffer: 0,
  merging: 0,
  distilNew: 0,
  distilOld: 0,
  shrink: 0,
  perturb: 0,
};
const SGD = { optimizer: 'sgd', optimizerState: 'carried' };
let plain;

test.each([
  'full',
  'tie',
  'blend',
  ...ON_A_GRAPH.filter((name) => !NEVER_OFF.includes(name) && !methods.find(name).digest),
])('with λ = 0 and no buffer, %s is exactly ft; otherwise it is not', async (strategy) => {
  plain ??= outcome(await ending(tinyRun('ft')));
  expect(outcome(await ending(tinyRun(strategy, OFF)))).toEqual(plain);
  expect((await ending(tinyRun(strategy))).weights).not.toEqual(plain.weights);
});

const OPEN = { world: 'open' };

test.each([
  ...['full', 'blend', ...ON_A_GRAPH].map((name) => [name, {}]),
  ['full', { lambda: 'auto' }],
  ['blend', OPEN],
  ['ewc-permuted', OPEN],
  ['lwf+er-balanced+shrink-perturb', OPEN],
  ['si+er+merge', { ...OPEN, ...SGD }],
  ['dewc', { lambda: 'auto', optimizerState: 'carried', scoreEvery: 5 }],
])('%s with %o, rebuilt from its saved state at any moment, ends the same', async (strategy, settings) => {
  const tensorsBefore = tf.memory().numTensors;
  const unbroken = await ending(tinyRun(strategy, settings));
  const run = tinyRun(strategy, settings);
  const state = startRun(run);
  const moments = [];
  for await (const stage of runToEnd(run, state))
    moments.push({ stage, saved: structuredClone(await saveState(state)) });
  release(state);

  const midTask = moments.find(
    ({ saved }) => saved.state.task === 1 && saved.state.epoch === 1 && saved.state.batch === 2,
  );
  for (const { saved } of [midTask, ...moments.filter((_, i) => i % 17 === 3)]) {
    // Node compares typed arrays many times faster than `toEqual` does.
    deepStrictEqual(await ending(tinyRun(strategy, settings), loadState(saved)), unbroken);
  }
  expect(tf.memory().numTensors).toBe(tensorsBefore);
});

test.each([
  ['full', {}],
  ['blend', OPEN],
  ['dewc', { lambda: 'auto', lambdaStart: 1e4, batch: 200 }],
])('%s with %o, abandoned at any moment, leaves no tensor behind', async (strategy, settings) => {
  const before = tf.memory().numTensors;
  const run = tinyRun(strategy, { tasks: 2, epochs: 1, ...settings });
  for (let yields = 1, isOver = false; !isOver; yields++) {
    const state = startRun(run);
    const work = runToEnd(run, state);
    for (let i = 0; i < yields; i++) isOver = (await work.next()).done;
    await work.return();
    release(state);
    expect(tf.memory().numTensors).toBe(before);
  }
});

test('a state from a newer version is refused', () => {
  expect(() => loadState({ format: 99, state: {} })).toThrow(/newer version/);
});

test('the whole matrix is filled, from the untrained model on', async () => {
  const { measurements } = await ending(tinyRun('ft'));
  const cells = measurements.filter((measurement) => 'afterTask' in measurement);
  for (const metric of ['mrr', 'hits1', 'hits3', 'hits10'])
    expect(matrixOf(cells, metric).map((row) => row.length)).toEqual([3, 3, 3, 3]);
  expect(
    matrixOf(cells, 'valid_mrr')
      .slice(1)
      .map((row) => row.length),
  ).toEqual([1, 2, 3]);
});

test.each([
  ['best', (scores) => Math.max(...scores)],
  ['last', (scores) => scores.at(-1)],
])('the weights kept are those of the %s epoch', async (keepEpoch, pick) => {
  const { measurements } = await ending(tinyRun('ft', { tasks: 1, epochs: 12, learningRate: 0.3, keepEpoch }));
  const validation = measurements.filter(({ metric }) => metric === 'valid_mrr');
  const epochs = validation.filter((point) => 'step' in point).map(({ value }) => value);
  expect(epochs).toHaveLength(12);
  expect(Math.max(...epochs)).toBeGreaterThan(epochs.at(-1));
  expect(validation.find((cell) => 'afterTask' in cell).value).toBe(pick(epochs));
});

test('measuring curves does not change training', async () => {
  expect((await ending(tinyRun('full', { curvePoints: 0 }))).weights).toEqual((await ending(tinyRun('full'))).weights);
});

test('the summary figures, worked on paper', () => {
  const matrix = [
    [0.1, 0.1, 0.2],
    [0.6, 0.3, 0.1],
    [0.7, 0.8, 0.5],
    [0.4, 0.7, 0.7],
  ];
  const { average, current, backwardTransfer, forwardTransfer, forgetting } = summarise(matrix);
  expectClose([average, current, backwardTransfer, forwardTransfer, forgetting], [0.6, 0.7, -0.15, 0.25, 0.2], 1e-12);
  expect(summarise(matrix, 1)).toEqual({ average: 0.6, current: 0.6 });
});
