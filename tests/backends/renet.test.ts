import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { device } from '../../src/compute/program';
import { evenBatches, mean } from '../../src/core/arrays';
import { Random } from '../../src/core/random';
import { finish } from '../../src/core/work';
import { strategyOf } from '../../src/experiment/strategies';
import { startRun } from '../../src/training/loop';
import { initialState } from '../../src/training/state';
import { trainStep } from '../../src/training/step';
import { release } from '../../src/training/tensor-tree';
import fixture from '../fixtures/renet.json';
import { variants } from '../support/backends';
import { expectClose } from '../support/close';
import { ending, fixtureProblem, tinyRun } from '../support/tiny';

describe.each(variants)('RE-NET on $variant', ({ start }) => {
  beforeAll(start);

  test("the loss and its gradient are PyTorch's", async () => {
    const terms = [{ ids: Uint32Array.from(fixture.batches[0]), target: 'labels', weight: 1 }];
    const { loss, gradient } = fixtureProblem().learner.gradient(tf.tensor(fixture.weights), terms, new Random(0));
    expectClose(await loss.data(), fixture.loss);
    expectClose(await gradient.data(), fixture.gradient, 1e-5, 0);
  });

  test("with shortcuts, the gradient is near PyTorch's and the ranks are still exactly its own", async () => {
    const [{ learner, task }, weights] = [fixtureProblem('raw', 'on'), tf.tensor(fixture.weights)];
    const terms = [{ ids: Uint32Array.from(fixture.batches[0]), weight: 1 }];
    expectClose(await learner.gradient(weights, terms, new Random(0)).gradient.data(), fixture.gradient, 0.02, 0);
    expect([...(await finish(learner.ranks(weights, task.test)))]).toEqual(fixture.ranks.raw);
    const logitsBy = (own) => own.logitsFor(weights, task.test[0]);
    expect(await logitsBy(learner)).toEqual(await logitsBy(fixtureProblem().learner));
  });

  test('queries that share their logits are ranked as each would be alone', async () => {
    const { learner, tasks } = tinyRun('ft', { filter: 'time' });
    const [weights, events] = [tf.tensor(learner.initialWeights(new Random(0))), tasks[2].test.subarray(0, 60)];
    const [alone, distinct] = [[], new Set()];
    for (const event of events) {
      alone.push(...(await finish(learner.ranks(weights, Uint32Array.of(event)))));
      distinct.add((await learner.logitsFor(weights, event)).join());
    }
    expect(distinct.size).toBeLessThan(events.length);
    expect([...(await finish(learner.ranks(weights, events)))]).toEqual(alone);
  });

  test("steps with a penalty, clipping and weight decay are PyTorch's", async () => {
    const { learner, task } = fixtureProblem();
    const run = {
      learner,
      tasks: [task, task],
      methods: strategyOf('ewc').methods,
      settings: fixture.settings,
      seed: 0,
    };
    const springs = { stiffness: tf.tensor(fixture.importance), anchors: tf.mul(fixture.importance, fixture.anchor) };
    const state = { ...initialState(Float32Array.from(fixture.weights)), task: 1, kept: { ewc: springs } };
    for (const [i, expected] of fixture.steps.entries()) {
      expect(expected.norm).toBeGreaterThan(1.2);
      expectClose(await trainStep(run, state, Uint32Array.from(fixture.batches[i])).data(), expected.loss);
      expectClose(await state.weights.data(), expected.weights);
    }
  });

  test.each(['raw', 'time', 'static'])("%s ranks are PyTorch's", async (filter) => {
    const { learner, task } = fixtureProblem(filter);
    const weights = tf.tensor(fixture.weights);
    const ranks = fixture.ranks[filter];
    expect([...(await finish(learner.ranks(weights, task.test)))]).toEqual(ranks);
    const within = (cut) => mean(ranks.map((rank) => Number(rank <= cut)));
    const expected = { mrr: mean(ranks.map((rank) => 1 / rank)), hits1: within(1), hits3: within(3), hits10: 1 };
    expect(await finish(learner.evaluate(weights, task.test))).toEqual(expected);
  });

  test('neither live tensors nor GPU bytes grow from step to step', async () => {
    const run = tinyRun('ft', { batch: 16 });
    const state = startRun(run);
    const usage = () => [tf.memory().numTensors, tf.memory().numBytes, tf.memory().numBytesAllocatedInGPU];
    const epoch = async function* (number) {
      for (const batch of evenBatches(new Random(number).shuffled(run.tasks[2].train), 16)) {
        trainStep(run, state, batch).dispose();
        await device().flush();
        yield usage();
      }
    };
    // The buffer pool fills during the first epochs. The batches after them are new, and as ragged.
    for (let number = 0; number < 6; number++) await finish(epoch(number));
    const before = usage();
    for (let number = 6; number < 12; number++) for await (const now of epoch(number)) expect(now).toEqual(before);
    release(state);
  });

  test('a whole run leaves no tensor behind', async () => {
    const before = tf.memory().numTensors;
    await ending(tinyRun('full', { epochs: 1 }));
    expect(tf.memory().numTensors).toBe(before);
  });

  test('a run that diverges ends with a message', async () => {
    await expect(ending(tinyRun('ft', { learningRate: 1e30 }))).rejects.toThrow(/loss stopped being finite in task 1/);
  });
});
