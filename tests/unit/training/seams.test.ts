// What a method that is not built in can do.
import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { startBackend } from '../../../src/compute/backend';
import { Random } from '../../../src/core/random';
import { amend, presetExperiment } from '../../../src/experiment/experiment';
import { expand, firstTaskKey, runKey } from '../../../src/experiment/runs';
import { startRun } from '../../../src/training/loop';
import { expectClose } from '../../support/close';
import { socialRun } from '../../support/social';
import { ending, tinyRun } from '../../support/tiny';

beforeAll(() => startBackend('wasm'));

const method = (name, more) => ({
  ...{ name, title: name, kind: 'memory', summary: '', citation: '', settings: {} },
  consolidate: ({ kept }) => kept,
  ...more,
});
const runsOf = (strategies, settings) => expand(amend(presetExperiment('playground'), { strategies, settings }));

test('a term with no examples adds nothing', async () => {
  const methods = [method('mine', { terms: (terms) => [...terms, { ids: new Uint32Array(), weight: 1 }] })];
  expect((await ending({ ...tinyRun('ft'), methods })).weights).toEqual((await ending(tinyRun('ft'))).weights);
});

describe('hooks from the first task', () => {
  const counter = method('counter', {
    beforeTask: ({ kept = [] }) => [...kept, 0],
    afterStep: (_, { kept }) => kept.with(-1, kept.at(-1) + 1),
  });

  test('every step of every task is seen once, and those of pre-training and of trials of λ are not', async () => {
    const run = await socialRun('dewc', { lambda: 'auto', keepEpoch: 'last' });
    const { kept } = await ending({ ...run, methods: [...run.methods, counter] });
    const { epochs, batch } = run.settings;
    expect(kept.counter).toEqual(run.tasks.map(({ train }) => epochs * Math.ceil(train.length / batch)));
  });

  test("with the best epoch's weights go SI's path and the optimiser's state of that epoch", async () => {
    const endOf = async (epochs) => {
      const run = tinyRun('si', { epochs, keepEpoch: 'best', optimizerState: 'carried', curvePoints: 0 });
      let score = 1;
      // Each score is lower than the last, so the first epoch is the best.
      const learner = {
        ...run.learner,
        async *evaluate() {
          yield;
          return { mrr: (score /= 2) };
        },
      };
      const { weights, kept, adam } = await ending({ ...run, learner });
      return { weights, kept, adam };
    };
    expect(await endOf(3)).toEqual(await endOf(1));
  });

  test('runs share their first task only if no method acts in it', () => {
    const [ft, full, si, siWithReplay] = runsOf(['ft', 'full', 'si', 'si+er']).map(firstTaskKey);
    expect([full, siWithReplay]).toEqual([ft, si]);
    expect(si).not.toBe(ft);
  });
});

describe.each([
  ['a graph', () => tinyRun('ft', { dropout: 0 })],
  ['an open world', () => tinyRun('ft', { dropout: 0, world: 'open' })],
  ['social events', () => socialRun('ft', { dropout: 0 })],
])("a method's own loss, on %s", (_, createRun) => {
  async function lossOf(term) {
    const run = await createRun();
    const [{ weights }, ids] = [startRun(run), run.tasks[0].train.subarray(0, 12)];
    const terms = [{ ids, weight: 0.5, ...term(weights, ids) }];
    const { loss, gradient } = run.learner.gradient(weights, terms, new Random(0));
    return [loss.dataSync()[0], ...gradient.dataSync()];
  }

  test("cross-entropy in stock operations has the lab's own value and gradient", async () => {
    const own = await lossOf((_, ids) => ({
      onLogits({ logits, labels, examples, scale }) {
        expect(new Set(examples)).toEqual(new Set(ids));
        const truth = tf.cast(tf.oneHot(labels.arraySync(), logits.shape[1]), 'float32');
        return tf.mul(tf.sum(tf.mul(tf.logSoftmax(logits), truth)), -scale);
      },
    }));
    expectClose(own, await lossOf(() => ({})), 1e-4);
  });

  test.each([
    ['onLogits', 'logits'],
    ['onFeatures', 'features'],
  ])("%s sees the teacher's outputs, and sends it no gradient", async (hook, field) => {
    const distanceTo = (teacherOf) =>
      lossOf((weights) => ({
        teacher: teacherOf(weights),
        [hook]: (outputs) => tf.mul(tf.sum(tf.square(tf.sub(outputs[field], outputs.teacher))), outputs.scale),
      }));
    expect((await distanceTo((weights) => weights)).every((value) => value === 0)).toBe(true);
    const [loss, ...gradient] = await distanceTo((weights) => tf.mul(weights, 0.5));
    expect(loss).toBeGreaterThan(0);
    expect(Math.max(...gradient)).toBeGreaterThan(0);

    const ofTeacherAlone = await lossOf((weights) => ({
      teacher: weights,
      [hook]: (outputs) => tf.sum(tf.add(tf.mul(outputs[field], 0), outputs.teacher)),
    }));
    expect(ofTeacherAlone.slice(1).every((value) => value === 0)).toBe(true);
  });
});

test('scoreEvery measures every task so far before each such step, and changes no training', async () => {
  const [plain, scored] = [await ending(tinyRun('er')), await ending(tinyRun('er', { curvePoints: 0, scoreEvery: 1 }))];
  expect(scored.weights).toEqual(plain.weights);
  const first = scored.measurements.filter(({ metric, onTask }) => metric === 'sample_mrr' && onTask === 1);
  expect(first.map(({ step }) => step)).toEqual([...Array(scored.steps + 1).keys()]);
});

test('the settings that came later are in a key only if they are changed, and momentum only with SGD', () => {
  const [usual] = runsOf(['full']);
  const { scoreEvery: _, optimizer: __, optimizerState: ___, ...earlier } = usual.settings;
  expect(runKey({ ...usual, settings: earlier })).toBe(runKey(usual));
  const grid = runsOf(['full'], { optimizer: ['adam', 'sgd'], momentum: [0, 0.9] });
  expect(grid.map(({ settings }) => settings.momentum)).toEqual([undefined, 0, 0.9]);
  expect(new Set(grid.map(runKey)).size).toBe(3);
});
