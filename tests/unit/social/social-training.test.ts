import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { dot, rowsOf, squaredDistance } from '../../../src/clustering/vectors';
import { startBackend } from '../../../src/compute/backend';
import { mean } from '../../../src/core/arrays';
import { Random } from '../../../src/core/random';
import { finish } from '../../../src/core/work';
import { labs } from '../../../src/experiment/labs';
import { checkStrategy, strategyNames } from '../../../src/experiment/strategies';
import { simulateSocialEvents } from '../../../src/labs/social/data/simulated';
import { headAccuracy } from '../../../src/labs/social/models/downstream/head';
import { prepareTests } from '../../../src/labs/social/models/downstream/tests';
import { mostSimilar, nearestUnused } from '../../../src/methods/shared/representatives';
import { runToEnd, startRun } from '../../../src/training/loop';
import { contextFor } from '../../../src/training/run';
import { loadState, saveState } from '../../../src/training/state';
import { matrixOf, summarise } from '../../../src/training/summary';
import { release } from '../../../src/training/tensor-tree';
import { lines } from '../../support/files';
import { readAny, socialRun } from '../../support/social';
import { ending, tinyRun } from '../../support/tiny';

beforeAll(() => startBackend('wasm'));

const vectors = (...rows) => rows.map((row) => Float32Array.from(row));
const weightsOf = async (run) => (await ending(await run)).weights.values;
let plain;

test.each(strategyNames(labs.find('social-events')).filter((name) => name !== 'ft'))(
  '%s runs on text, changes what is learned, and frees its tensors',
  async (strategy) => {
    const before = tf.memory().numTensors;
    plain ??= await weightsOf(socialRun('ft', { epochs: 1 }));
    expect(await weightsOf(socialRun(strategy, { epochs: 1 }))).not.toEqual(plain);
    expect(tf.memory().numTensors).toBe(before);
  },
);

test.each(['emr', 'r-emr'])('%s runs on a graph, and forgets less than fine-tuning', async (strategy) => {
  const transfer = async (name) =>
    summarise(
      matrixOf(
        (await ending(tinyRun(name, { epochs: 6, buffer: 120 }))).measurements.filter((m) => 'afterTask' in m),
        'mrr',
      ),
    ).backwardTransfer;
  expect(await transfer(strategy)).toBeGreaterThan((await transfer('ft')) + 0.02);
});

test('only TIE, DER++ and the baseline are refused on text, and only alignment on a graph', () => {
  const [graph, social] = labs.all.map(strategyNames);
  expect(graph.filter((name) => !social.includes(name))).toEqual(['tie', 'patterns', 'derpp', 'recurrence']);
  expect(social.filter((name) => !graph.includes(name))).toEqual(['a-emr', 'dr-emr']);
  expect(() => checkStrategy('dewc+dr-emr', labs.find('temporal-graph'))).toThrow(/r-emr leave alignment out/);
});

test('with no buffer, DR-EMR is fine-tuning', async () => {
  expect(await weightsOf(socialRun('dr-emr', { buffer: 0 }))).toEqual(await weightsOf(socialRun('ft')));
});

test('a run that is saved and loaded at every seventh yield, pre-training included, equals an unbroken one', async () => {
  const run = await socialRun('online-ewc+dr-emr');
  let state = startRun(run);
  for (let done = false, stretch = 7; !done;) {
    const [work, before] = [runToEnd(run, state), [state.steps, state.phase, state.task, state.epoch].join()];
    for (let i = 0; i < stretch && !done; i++) done = (await work.next()).done;
    await work.return();
    // Scoring and consolidating start again when they are interrupted, so they are given longer.
    stretch = before === [state.steps, state.phase, state.task, state.epoch].join() ? 2 * stretch : 7;
    const saved = structuredClone(await saveState(state));
    release(state);
    state = loadState(saved);
  }
  expect(await ending(run, state)).toEqual(await ending(run));
});

test('a batch is joined by as many stored events, all of one past task, each with its own anchors', async () => {
  const run = await socialRun('a-emr', { buffer: 60 });
  const state = loadState({ format: 1, state: await ending(run) });
  const [method] = run.methods;
  const ids = run.tasks[5].train.subarray(0, 4);
  const replayedTasks = new Set();
  for (let batch = 0; batch < 40; batch++) {
    const [joined, aligned] = method.terms(
      [{ ids, target: 'labels', weight: 1 }],
      contextFor(run, { ...state, task: 5, batch }, method),
    );
    expect([...joined.ids]).toEqual([...ids, ...aligned.ids]);
    expect(
      run.tasks
        .filter(({ train }) => aligned.ids.filter((id) => train.includes(id)).length === 4)
        .map((task) => replayedTasks.add(task)),
    ).toHaveLength(1);
    // The weights have not moved since the anchors were taken, so only the right ones give no loss.
    const now = await finish(run.learner.anchors(state.weights, aligned.ids));
    const lossAt = (rows) => tf.tidy(() => aligned.onFeatures({ features: tf.tensor(rows), scale: 1 }).dataSync()[0]);
    expect(lossAt(now)).toBe(0);
    expect(lossAt(now.toReversed())).toBeGreaterThan(0);
  }
  expect(replayedTasks.size).toBe(6);
  release(state);
});

test("alignment holds the first task's vectors nearer to where they were learned", async () => {
  const moved = async (alignment) => {
    const run = await socialRun('a-emr', { alignment, buffer: 120, epochs: 12 });
    const vectorsAfter = async (tasks) => {
      const weights = tf.tensor1d(await weightsOf({ ...run, tasks: run.tasks.slice(0, tasks) }));
      return finish(run.learner.anchors(weights, run.tasks[0].train)).finally(() => weights.dispose());
    };
    const [then, now] = [await vectorsAfter(1), await vectorsAfter(2)];
    return mean(then.map((vector, i) => squaredDistance(vector, now[i])));
  };
  expect(await moved(10)).toBeLessThan((await moved(0)) / 3);
});

test('representatives take the nearest unused points, and newcomers put out the most similar', () => {
  expect(nearestUnused(vectors([0], [0.1], [9]), vectors([5], [0.2], [8], [1]))).toEqual([1, 3, 2]);
  const stored = vectors([1, 0], [0, 1], [0.8, 0.6], [-1, 0]);
  expect([...mostSimilar(vectors([0, 1], [1, 0], [1, 0]), stored, 2)]).toEqual([0, 2]);
});

test.each([
  ['cure', 'similar'],
  ['kmeans', 'similar'],
  ['cure', 'equal'],
])(
  "DR-EMR with %s and the policy '%s' fills its buffer with distinct training events",
  async (sampler, replacement) => {
    const run = await socialRun('dr-emr', { sampler, replacement });
    const { buffer } = (await ending(run)).kept['dr-emr'];
    expect(
      new Set(buffer.flatMap((ids, task) => [...ids].filter((id) => run.tasks[task].train.includes(id)))).size,
    ).toBe(30);
    expect(buffer.every(({ length }) => length === 5)).toBe(replacement === 'equal');
  },
);

test("EventGRU's vocabulary grows: a word's row keeps its first value until its task is met", async () => {
  const run = await socialRun('ft', { pretrainPairs: 0 });
  const [rows, dim] = run.learner.encoder.parameters.words.shape;
  const first = rowsOf(run.learner.initialWeights(new Random(0, 'weights')).subarray(0, rows * dim), dim);
  const used = async (tasks) => {
    const now = await weightsOf({ ...run, tasks: run.tasks.slice(0, tasks) });
    return first.filter((row, i) => row.some((value, j) => value !== now[i * dim + j])).length;
  };
  expect(await used(1)).toBeLessThan(rows / 2);
  expect(await used(6)).toBeGreaterThan(0.9 * rows);
});

test('pre-training brings paraphrases together before the first task', async () => {
  const nearest = async (pretrainEpochs) => {
    const run = await socialRun('ft', { pretrainEpochs, pretrainPairs: 120, dim: 16, epochs: 0 });
    const weights = tf.tensor1d(await weightsOf(run));
    const [ones, others] = await Promise.all(
      [0, 1].map((side) =>
        finish(
          run.learner.vectors(
            weights,
            'combined',
            simulateSocialEvents().pairs.map((pair) => pair[side]),
          ),
        ),
      ),
    );
    weights.dispose();
    return mean(ones.map((one, i) => Number(others.every((other) => dot(one, other) <= dot(one, others[i])))));
  };
  expect(await nearest(0)).toBeLessThan(0.1);
  expect(await nearest(15)).toBeGreaterThan(0.6);
});

test('a domain with no reactions has no reaction scores, and the others still have an average', async () => {
  const rows = ['D', 'E'].flatMap((domain) =>
    Array.from({ length: 50 }, (_, i) => [
      domain,
      `${domain} deed ${i}`,
      `why${i % 5}`,
      domain === 'D' ? `mood${i % 7}` : '',
    ]),
  );
  const run = await socialRun(
    'emr',
    {},
    { dataset: await readAny({ 't.tsv': lines([['domain', 'event', 'intent', 'reaction'], ...rows]) }) },
  );
  const matrix = matrixOf(
    (await ending(run)).measurements.filter((m) => 'afterTask' in m),
    'reaction_accuracy',
  );
  expect(run.tasks.map((_, task) => task in matrix[4])).toEqual(run.tasks.map(({ domain }) => domain === 'D'));
  expect(summarise(matrix).average).toBe(mean(Object.values(matrix[4])));
});

test('the downstream head learns a class or a choice, and nothing from noise', async () => {
  const random = new Random('head');
  const noise = () => Float32Array.from({ length: 4 }, () => random.float());
  const accuracy = (make) =>
    finish(headAccuracy(Array.from({ length: 900 }, make), Array.from({ length: 400 }, make), random));
  const classed = (inputs = [noise()]) => ({ inputs, right: Number(inputs[0][1] > 0.5) });
  const chosen = (inputs = [noise(), noise(), noise()]) => ({
    inputs,
    right: inputs.indexOf(inputs.toSorted((a, b) => b[2] - a[2])[0]),
  });
  expect(await accuracy(() => classed())).toBeGreaterThan(0.9);
  expect(await accuracy(() => chosen())).toBeGreaterThan(0.9);
  expect(await accuracy(() => ({ ...chosen(), right: random.below(3) }))).toBeLessThan(0.42);
});

test('each downstream test sets the trained model beside the plain encoder and chance', async () => {
  const random = new Random('tests');
  const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
  // A text's first character is its meaning. The trained model sees it, and the plain encoder sees nothing.
  async function* meanings(_, texts) {
    yield;
    return texts.map((text) => Float32Array.from('012', (meaning) => Number(text[0] === meaning)));
  }
  async function* blind(_, texts) {
    yield;
    return texts.map(() => Float32Array.of(1, 1, 1));
  }
  const pair = (i) => ({ texts: [`${i % 3} ${i}`, `${(i + Number(i % 4 > 0)) % 3}`], same: i % 4 === 0 });
  const sets = {
    similarity: [
      ['0', '0', '1', '2'],
      ['0', '1', '2', '2'],
      ['1', '1', '1', '0'],
      ['2', '2', '2', '0'],
    ],
    paraphrasesTrain: many(600, pair),
    paraphrasesTest: many(100, pair),
    socialIqaTrain: [],
  };
  const trials = await finish(
    prepareTests(
      ['hard-similarity', 'paraphrases'],
      sets,
      0,
    )({ trained: meanings, plain: blind, random: () => random }),
  );
  expect(trials.filter(({ test }) => test !== 'changed-verbs').map(({ accuracy, cases }) => [accuracy, cases])).toEqual(
    [
      [0.75, 4],
      [0, 4],
      [0.5, 4],
      [1, 100],
      [0.75, 100],
      [0.75, 100],
    ],
  );
  expect(() => prepareTests(['socialiqa'], sets, 0)).toThrow(/needs SocialIQA's train.jsonl/);
});
