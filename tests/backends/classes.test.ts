// The classifier and its methods, against tests/fixtures/make_classes.py.
import * as tf from '@tensorflow/tfjs';
import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { device } from '../../src/compute/program';
import { Random } from '../../src/core/random';
import { strategyOf } from '../../src/experiment/strategies';
import { answersFor } from '../../src/labs/classification/data/scenario';
import { classLearner } from '../../src/labs/classification/models/learner';
import { perceptron } from '../../src/labs/classification/models/perceptron';
import dgr from '../../src/methods/memory/dgr';
import { vae } from '../../src/methods/shared/vae';
import { initialState } from '../../src/training/state';
import fixture from '../fixtures/classes.json';
import { variants } from '../support/backends';
import { expectClose } from '../support/close';
import { ending } from '../support/tiny';

const tasks = fixture.tasks.map((own) => {
  const ids = Uint32Array.from(own);
  return {
    name: '',
    train: ids,
    valid: new Uint32Array(),
    test: ids,
    classes: [...new Set(own.map((id) => fixture.labels[id]))],
  };
});

function learnerFor(scenario, arePixels) {
  const taskOf = (id) => fixture.tasks.findIndex((ids) => ids.includes(id));
  const data = { labels: fixture.labels, classes: [...'abcdefg'] };
  const { names, outputOf } = answersFor(scenario, data, { tasks, taskOf, rowOf: (id) => id }, false);
  const vectors = {
    width: fixture.inputs[0].length,
    shape: arePixels ? {} : undefined,
    of: (ids) => Float32Array.from([...ids].flatMap((id) => fixture.inputs[id])),
  };
  vectors.briefly = vectors.of;
  const model = perceptron(
    vectors.width,
    names.map(({ length }) => length),
    { layers: 2, width: fixture.width },
  );
  return classLearner(model, { vectors, taskOf, outputOf });
}

/** It keeps the loss's gradient in the first step of the latest task. */
const watcher = {
  name: 'watcher',
  settings: {},
  beforeTask: () => null,
  afterStep: ({ gradient }, { kept }) => kept ?? gradient,
  consolidate: ({ kept }) => kept,
};

async function expectSame(found, wanted) {
  expectClose(await found.loss.data(), [wanted.loss], 1e-5);
  expectClose(await found.gradient.data(), wanted.gradient, 1e-5);
}

describe.each(variants)('$variant', ({ start }) => {
  beforeAll(start);
  afterEach(() => device().flush());

  test.each(fixture.cases)(
    "$strategy in the $scenario scenario has PyTorch's loss, gradient, last weights and answers",
    async (wanted) => {
      const { strategy, scenario, settings } = wanted;
      const methods = [...strategyOf(strategy).methods, watcher];
      const run = { learner: learnerFor(scenario), tasks, methods, settings: { ...settings, curvePoints: 0 }, seed: 0 };
      const state = initialState(Float32Array.from(fixture.starts[scenario]));
      if (strategy.includes('xdg')) state.kept.xdg = fixture.masks.map((mask) => Float32Array.from(mask));
      const { weights, kept, measurements } = await ending(run, state);

      const loss = measurements.find(({ metric, position }) => metric === 'loss' && position === 2).value;
      // An output that a head lacks has a logit of −10⁴, which costs some digits.
      expectClose(loss, wanted.loss, 1e-4);
      expectClose(kept.watcher.values, wanted.gradient, 1e-4, 0);
      expectClose(weights.values, wanted.weights, 1e-4);
      const last = measurements.filter(({ metric, afterTask }) => metric === 'accuracy' && afterTask === 3);
      expectClose(
        last.map(({ value }) => value),
        wanted.accuracy,
      );
      expect(kept.icarl?.memory.map((ids) => [...ids])).toEqual(wanted.memory);
    },
  );

  test.each(fixture.generative)(
    "the VAE and generative replay have PyTorch's losses and gradients (pixels: $arePixels)",
    async (wanted) => {
      const learner = learnerFor('task', wanted.arePixels);
      const [generator, teacher, weights] = [wanted.generator, wanted.teacher, fixture.starts.task].map((values) =>
        tf.tensor1d(values),
      );
      const random = { normals: (count) => Float32Array.from(wanted.noise.slice(0, count)) };
      const settings = fixture.generatorSettings;
      const parts = [0.25, 0.75].map((weight, task) => [learner.classifier.inputsOf(tasks[task].train).values, weight]);
      const model = vae(learner.classifier, settings.generatorWidth, settings.generatorCode);
      await expectSame(model.gradient(generator, parts, random), wanted.vae);

      const at = { learner, settings, kept: { generator, teacher }, tasksBefore: 2, random: () => random };
      const terms = dgr.terms([{ ids: tasks[2].train, weight: 1 }], at);
      await expectSame(learner.gradient(weights, terms, new Random()), wanted.replay);
    },
  );
});
