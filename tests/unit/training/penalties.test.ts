import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { startBackend } from '../../../src/compute/backend';
import { sum } from '../../../src/core/arrays';
import { Random } from '../../../src/core/random';
import { finish } from '../../../src/core/work';
import { strategyOf } from '../../../src/experiment/strategies';
import { fisher } from '../../../src/methods/shared/fisher';
import { rateFor } from '../../../src/training/step';
import fixture from '../../fixtures/renet.json';
import { expectClose } from '../../support/close';
import { fixtureProblem } from '../../support/tiny';

beforeAll(() => startBackend('wasm'));

const { learner, task } = fixtureProblem();
const [lambda, alpha, PAST_TASKS] = [3, 0.5, 4];

const contextAt = (tasksBefore, weights, kept, seed = 0) => ({
  ...{ learner, task, tasksBefore, kept, settings: { lambda, alpha, l2: 0.75 } },
  weights: tf.tensor(weights),
  random: (purpose) => new Random(seed, purpose, tasksBefore),
});

function weightsAfter(tasks) {
  const random = new Random('drift', tasks);
  return fixture.weights.map((weight) => weight + random.float() - 0.5);
}

/** A method's gradient after some tasks, and each task's own F ⊙ (θ − θ*), for summing by hand. */
async function afterSomeTasks(name, seed = 0) {
  const [method] = strategyOf(name).methods;
  const now = weightsAfter(PAST_TASKS);
  const past = [];
  let kept;
  for (let tasks = 0; tasks < PAST_TASKS; tasks++) {
    const at = contextAt(tasks, weightsAfter(tasks), kept, seed);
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
  ['ewc-previous', [0, 0, 0, 3]],
  ['ewc-even', Array(4).fill(45 / 64)],
  ['dewc', [3 / 16, 3 / 8, 3 / 4, 3 / 2]],
])("%s's gradient is the explicit sum with strengths %j", async (name, strengths) => {
  const { steered, summed } = await afterSomeTasks(name);
  expectClose(steered, summed(strengths), 1e-4, 0);
});

const orderings = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, i) => orderings(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));

test("permuted EWC's gradient is the explicit sum for one dealing of the decayed strengths, which chance picks", async () => {
  const dealings = new Set();
  for (let seed = 0; seed < 5; seed++) {
    const { steered, summed } = await afterSomeTasks('ewc-permuted', seed);
    const fits = orderings([3 / 16, 3 / 8, 3 / 4, 3 / 2]).filter((strengths) =>
      summed(strengths).every((value, i) => Math.abs(value - steered[i]) < 1e-4),
    );
    expect(fits).toHaveLength(1);
    dealings.add(fits[0].join());
  }
  expect(dealings.size).toBeGreaterThan(2);
});

test("online EWC's gradient is λ · Σ α^age F ⊙ (θ − the latest weights)", async () => {
  const { steered, past, now } = await afterSomeTasks('online-ewc');
  const latest = weightsAfter(PAST_TASKS - 1);
  const running = (i) => sum([1 / 8, 1 / 4, 1 / 2, 1].map((decay, tau) => decay * past[tau].importance[i]));
  expectClose(
    steered,
    now.map((weight, i) => lambda * running(i) * (weight - latest[i])),
    1e-4,
    0,
  );
});

test("TIE's penalty has the gradient 2c(θ − θ_previous)", async () => {
  const [method] = strategyOf('tie').methods;
  const kept = method.consolidate(contextAt(0, [1, 2, 3]));
  expectClose(await method.steer(tf.tensor([10, 10, 10]), contextAt(1, [2, 0, 3], kept)).data(), [11.5, 7, 10]);
});

test.each([
  ['ft', 0.0001],
  ['er', 0.0001],
  ['full', 0.0001],
  ['tie', 0.0001],
  ['ewc', 0.001],
  ['dewc', 0.001],
])("on the paper's schedule, %s goes from 0.001 to %f", (name, later) => {
  const run = { methods: strategyOf(name).methods, settings: { learningRate: 0.001, schedule: 'paper' } };
  expect([rateFor(run, 0), rateFor(run, 1)]).toEqual([0.001, later]);
  expect(rateFor({ ...run, settings: { learningRate: 0.001 } }, 1)).toBe(0.001);
});
