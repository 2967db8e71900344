import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { startBackend } from '../../src/compute/backend';
import { fisher } from '../../src/continual/safeguards/fisher';
import { strategyOf } from '../../src/continual/strategies';
import { sum } from '../../src/core/arrays';
import { Random } from '../../src/core/random';
import { finish } from '../../src/core/work';
import fixture from '../fixtures/renet.json';
import { expectClose } from '../support/close';
import { fixtureProblem } from '../support/tiny';

beforeAll(() => startBackend('wasm'));

const { learner, task } = fixtureProblem();
const [lambda, alpha, PAST_TASKS] = [3, 0.5, 4];

const contextAt = (tasksBefore, weights, kept) => ({
  ...{ learner, task, tasksBefore, kept, settings: { lambda, alpha } },
  weights: tf.tensor(weights),
  random: (purpose) => new Random(purpose, tasksBefore),
});

function weightsAfter(tasks) {
  const random = new Random('drift', tasks);
  return fixture.weights.map((weight) => weight + random.float() - 0.5);
}

/** A method's gradient after some tasks, and each task's own F ⊙ (θ − θ*), for summing by hand. */
async function afterSomeTasks(name) {
  const [method] = strategyOf(name).methods;
  const now = weightsAfter(PAST_TASKS);
  const past = [];
  let kept;
  for (let tasks = 0; tasks < PAST_TASKS; tasks++) {
    const at = contextAt(tasks, weightsAfter(tasks), kept);
    const importance = [...(await (await finish(fisher(at))).data())];
    past.push({ importance, pull: importance.map((value, i) => value * (now[i] - weightsAfter(tasks)[i])) });
    kept = await finish(method.consolidate(at));
  }
  const steered = await method.steer(tf.zeros([now.length]), contextAt(PAST_TASKS, now, kept)).data();
  const summed = (strengths) => now.map((_, i) => sum(past.map(({ pull }, tau) => strengths[tau] * pull[i])));
  return { steered, summed, past, now };
}

test("the Fisher estimate's mean is PyTorch's exact expectation", async () => {
  const DRAWS = 3000;
  const total = new Float64Array(fixture.weights.length);
  const weights = tf.tensor(fixture.weights);
  for (let draw = 0; draw < DRAWS; draw++) {
    const estimate = await finish(fisher({ learner, task, weights, random: () => new Random(draw) }));
    (await estimate.data()).forEach((value, i) => (total[i] += value / DRAWS));
    estimate.dispose();
  }
  // A draw is a sum of two squares, so its relative error is about 1, and that of the mean about 0.02.
  const ratios = fixture.fisher.map((exact, i) => total[i] / exact);
  expectClose(
    ratios,
    ratios.map(() => 1),
    0.12,
  );
  expect(sum(ratios) / ratios.length).toBeCloseTo(1, 1.5);
});

test.each([
  ['ewc', [3, 3, 3, 3]],
  ['dewc', [3 / 16, 3 / 8, 3 / 4, 3 / 2]],
])("%s's gradient is the explicit sum with strengths %j", async (name, strengths) => {
  const { steered, summed } = await afterSomeTasks(name);
  expectClose(steered, summed(strengths), 1e-4, 0);
});
