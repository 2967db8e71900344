// What a method that is not built in can do.
import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startBackend } from '../../../src/compute/backend';
import { Random } from '../../../src/core/random';
import { memoryStore } from '../../../src/core/store';
import { amend, presetExperiment } from '../../../src/experiment/experiment';
import { experimentFrom, experimentToJson } from '../../../src/experiment/experiment-file';
import { expand, firstTaskKey, runKey } from '../../../src/experiment/runs';
import { allSettings } from '../../../src/experiment/settings';
import { models } from '../../../src/labs/graph/models';
import { registerMethod } from '../../../src/methods';
import { alpha } from '../../../src/methods/shared/settings';
import { keysOf } from '../../../src/persistence/archive';
import { RunHistory, savedAs } from '../../../src/persistence/history';
import { Problems } from '../../../src/runtime/problems';
import { startRun } from '../../../src/training/loop';
import { contextFor } from '../../../src/training/run';
import { rateFor } from '../../../src/training/step';
import { expectClose } from '../../support/close';
import { socialRun } from '../../support/social';
import { ending, tinyRun } from '../../support/tiny';

beforeAll(() => startBackend('wasm'));

const number = (usual) => ({ label: 'A number', help: '', default: usual, min: 0, max: 100 });
const method = (name, more) => ({
  ...{ name, title: name, kind: 'memory', summary: '', citation: '', settings: {} },
  consolidate: ({ kept }) => kept,
  ...more,
});
const register = (name, more, source = '') => onTestFinished(registerMethod(method(name, more), source));
const runsOf = (strategies, settings) => expand(amend(presetExperiment('playground'), { strategies, settings }));

describe('registration', () => {
  test('a method or a model that is registered late can be chosen, until it is removed', () => {
    expect(() => runsOf(['late'])).toThrow('There is no strategy "late"');
    const remove = registerMethod(method('late', { settings: { depth: number(3) } }), '');
    onTestFinished(models.add({ ...models.find('distmult'), name: 'twin', settings: { width: number(7) } }));
    expect(runsOf(['dewc+late'], { model: 'twin' })[0].settings).toMatchObject({ depth: 3, width: 7, lambda: 10 });
    remove();
    expect(() => runsOf(['late'])).toThrow('There is no strategy "late"');
    expect(allSettings()).not.toHaveProperty('depth');
  });

  test.each([
    ['ewc', {}, 'There is a method called ewc already'],
    ['full', {}, 'has the name of a built-in strategy'],
    ['a+b', {}, 'takes letters, digits and hyphens'],
    ['mine', { stear: () => 0 }, 'has stear, which is none of the hooks'],
    ['mine', { settings: undefined }, 'needs settings'],
    ['mine', { title: undefined }, 'needs a title'],
    ['mine', { afterStep: () => 0 }, 'needs beforeTask'],
    ['mine', { kind: 'regulariser' }, 'must be of one of the kinds penalty, memory, merge'],
    ['mine', { settings: { size: { ...number(1), hasAuto: true } } }, 'only the shared λ'],
    ['mine', { settings: { size: number(101) } }, 'The setting mine.size must be a number from 0 to 100'],
  ])('%s with %o is refused', (name, more, message) => {
    expect(() => registerMethod(method(name, more), '')).toThrow(message);
  });

  test('an edited method never gets the results of the old one', () => {
    const [before, again, edited] = ['a', 'a', 'b'].map((source) => {
      const remove = registerMethod(method('mine'), source);
      const key = runKey(runsOf(['mine'])[0]);
      remove();
      return key;
    });
    expect(again).toBe(before);
    expect(edited).not.toBe(before);
  });

  test('once a method is removed, the experiments without it still open', async () => {
    const history = new RunHistory(memoryStore());
    const remove = registerMethod(method('mine', { settings: { depth: number(3) } }), '');
    for (const name of ['mine', 'ft']) {
      const experiment = amend(presetExperiment('playground'), { strategies: [name] });
      await history.put({ ...savedAs(experiment, keysOf(expand(experiment))), finished: 1 });
    }
    remove();
    const { entries, unavailable } = await history.list();
    expect(unavailable).toHaveLength(1);
    expect(await history.unlisted(Object.values(unavailable[0].keys))).toEqual([]);
    expect(entries.map(({ experiment }) => experiment)).toEqual([
      { ...presetExperiment('playground'), strategies: ['ft'] },
    ]);
  });
});

test.each([
  [{ steer: () => undefined }, /In steer of the method mine: it must give a tensor of the weights' size/],
  [{ steer: () => tf.scalar(1) }, /In steer .* size/],
  [{ steer: (gradient, { weights }) => (weights.dispose(), gradient) }, /must not free the weights/],
  [{ terms: ([batch]) => batch }, /In terms .* a list/],
  [{ terms: ([{ ids }]) => [{ ids }] }, /In terms .* a weight/],
  [{ terms: ([batch]) => [{ ...batch, onLogits: ({ logits }) => logits }] }, /one number/],
  [{ pool: (ids) => [...ids] }, /In pool .* Uint32Array/],
  [{ consolidate: () => ({ seen: new Map() }) }, /In consolidate .* cannot keep a Map/],
  [{ consolidate: async () => 0 }, /cannot keep a Promise/],
  [
    {
      consolidate: async function* () {
        yield;
        return [new Set()];
      },
    },
    /In consolidate .* cannot keep a Set/,
  ],
  [{ beforeTask: () => 0, afterStep: () => undefined }, /In afterStep .* what to keep/],
  [{ steer: (_, { kept }) => kept.missing }, /In steer of the method mine: Cannot read/],
])('a mistake in a hook is named: %#', async (hooks, message) => {
  register('mine', hooks);
  await expect(ending(tinyRun('mine', { epochs: 1, curvePoints: 0 }))).rejects.toThrow(message);
});

test('a term with no examples adds nothing', async () => {
  register('mine', { terms: (terms) => [...terms, { ids: new Uint32Array(), weight: 1 }] });
  expect((await ending(tinyRun('mine'))).weights).toEqual((await ending(tinyRun('ft'))).weights);
});

describe("a method's settings", () => {
  test('an experiment file opens whichever other methods are registered', () => {
    const remove = registerMethod(method('one', { settings: { depth: number(1) } }), '');
    const [plain, own] = ['ft', 'one'].map((name) =>
      JSON.parse(
        experimentToJson(amend(presetExperiment('playground'), { strategies: [name], settings: { depth: 5 } })),
      ),
    );
    const removeOther = registerMethod(method('two', { settings: { depth: number(2) } }), '');
    const { settings } = experimentFrom(own).experiment;
    removeOther();
    remove();
    expect(settings).toMatchObject({ 'one.depth': [5], 'two.depth': [2] });
    expect(experimentFrom(plain).experiment.strategies).toEqual(['ft']);
    expect(() => experimentFrom(own)).toThrow('There is no strategy "one"');
  });

  test("an α or λ of its own is not EWC's", async () => {
    register('mine', { settings: { alpha: number(50), lambda: number(2), dropout: number(4), steps: number(5) } });
    const [spec] = runsOf(['dewc+mine'], { alpha: 0.25, lambda: 'auto', 'mine.alpha': 60, tasks: 1 });
    const run = await new Problems().runOf(spec);
    const state = { kept: {}, task: 0, tuned: { task: 1, lambda: 30 } };
    expect(run.methods.map((each) => contextFor(run, state, each).settings)).toEqual([
      { lambda: 30, alpha: 0.25 },
      { alpha: 60, lambda: 2, dropout: 4, steps: 5 },
    ]);
    expect(Object.keys(spec.settings)).toEqual(expect.arrayContaining(['mine.dropout', 'mine.steps']));
    const alone = { methods: [run.methods[1]], settings: { learningRate: 1, schedule: 'paper' } };
    expect(rateFor(alone, 1)).toBe(0.1);
  });

  test('one that imports the shared α follows its slider', () => {
    register('own', { settings: { alpha: number(50) } });
    register('sharing', { settings: { alpha } });
    expect(runsOf(['sharing'], { alpha: 0.25 })[0].settings.alpha).toBe(0.25);
  });

  test('a name that two methods have for different settings means neither', () => {
    register('one', { settings: { depth: number(1) } });
    register('two', { settings: { depth: number(2) } });
    expect(() => runsOf(['two'], { depth: 5 })).toThrow(/no setting "depth".* one\.depth, two\.depth/);
    expect(runsOf(['two'], { 'two.depth': 5 })[0].settings['two.depth']).toBe(5);
  });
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
