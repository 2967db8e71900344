import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { sum } from '../../src/core/arrays';
import { Random } from '../../src/core/random';
import { finish } from '../../src/core/work';
import counts from '../../src/labs/graph/models/counts';
import distmult from '../../src/labs/graph/models/distmult';
import { indexQueries } from '../../src/labs/graph/models/queries';
import { rankingLearner } from '../../src/labs/graph/models/ranking-learner';
import recurrence from '../../src/labs/graph/models/recurrence';
import fixture from '../fixtures/counts.json';
import { variants } from '../support/backends';
import { expectClose } from '../support/close';
import { ending, queriesOf, tinyRun } from '../support/tiny';

// One task, ten units long. Entity 0 meets 1 twice early on and 2 once lately; the last two events are not for training.
const queries = indexQueries({
  times: Float64Array.of(0, 1, 8, 8, 9),
  subjects: Uint32Array.of(0, 0, 0, 0, 0),
  relations: Uint32Array.of(0, 0, 0, 0, 0),
  objects: Uint32Array.of(1, 1, 2, 3, 1),
  entityNames: Array(4),
  relationNames: Array(1),
  taskLength: 10,
  tasks: [{ train: Uint32Array.of(0, 1, 2) }],
});
const learnerOf = (model, settings) =>
  rankingLearner(queries, model.build(queries, settings), { dropout: 0, filter: 'raw' });

const forecasts = queriesOf(fixture, { tasks: [], isForecast: true });
const forecaster = (model, settings) =>
  rankingLearner(forecasts, model.build(forecasts, settings), { dropout: 0, filter: 'time' });

describe.each(variants)('on $variant', ({ start }) => {
  beforeAll(start);

  test('the recurrence baseline counts earlier training events, halving with age', async () => {
    const learner = learnerOf(recurrence, { halfLife: 0.1 });
    const scoresOf = (event) => learner.logitsFor(tf.zeros([learner.weightCount]), event);
    expectClose(await scoresOf(4), [0, 2 ** -8 + 2 ** -7, 1, 0], 1e-7);
    expectClose(await scoresOf(3), [0, 1.5, 0, 0], 1e-7);
  });

  test("with its back-off, the baseline has PyTorch's scores", async () => {
    const learner = forecaster(recurrence, { backOff: 'on' });
    const scores = await learner.logitsFor(tf.zeros([learner.weightCount]), fixture.batch[2]);
    // Its terms differ a millionfold, so they are compared by their logarithms.
    expectClose(...[scores, fixture.baseline].map((all) => all.map((score) => Math.log(score + 1e-9))));
  });

  test("the counts model has PyTorch's logits, loss and gradient", async () => {
    const learner = forecaster(counts, fixture.settings);
    const [weights, ids] = [tf.tensor(fixture.weights), Uint32Array.from(fixture.batch)];
    expectClose(
      (await finish(learner.logits(weights, ids))).flatMap((row) => [...row]),
      fixture.logits,
    );
    const { loss, gradient } = learner.gradient(weights, [{ ids, weight: 1 }], new Random(0));
    expectClose(await loss.data(), [fixture.loss]);
    expectClose(await gradient.data(), fixture.gradient);
    // The first event has no past, and so no candidates at all.
    expectClose(await learner.logitsFor(weights, 0), fixture.logits.slice(0, fixture.entities));
    const first = learner.gradient(weights, [{ ids: Uint32Array.of(0), weight: 1 }], new Random(0));
    expect((await first.gradient.data()).every(Number.isFinite)).toBe(true);
  });

  test("diachronic DistMult's scores and gradient follow its formula", async () => {
    const learner = learnerOf(distmult, { dim: 2 });
    const weights = [...learner.initialWeights(new Random(0))];
    // Rows of two: 4 entities, the relation and its inverse, then 4 each of amplitude, frequency and phase.
    const scores = (w, s, r, time) =>
      [0, 1, 2, 3].map((o) =>
        sum(
          [0, 1].map((j) => {
            const at = (row) => w[2 * row + j];
            return (at(s) + at(6 + s) * Math.sin(at(10 + s) * time + at(14 + s))) * at(4 + r) * at(o);
          }),
        ),
      );
    expectClose(await learner.logitsFor(tf.tensor(weights), 2), scores(weights, 0, 0, 0.8));

    const surprise = (logits, answer) => Math.log(sum(logits.map(Math.exp))) - logits[answer];
    const loss = (w) => surprise(scores(w, 0, 0, 0.8), 2) + surprise(scores(w, 2, 1, 0.8), 0);
    const slopes = weights.map(
      (value, i) => (loss(weights.with(i, value + 1e-5)) - loss(weights.with(i, value - 1e-5))) / 2e-5,
    );
    const { gradient } = learner.gradient(
      tf.tensor(weights),
      [{ ids: Uint32Array.of(2), target: 'labels', weight: 1 }],
      new Random(0),
    );
    expectClose(await gradient.data(), slopes, 1e-4);
  });

  test.each(['full', 'ewc-permuted+agem', 'online-ewc+patterns'])(
    'DistMult learns under %s, through the same loop',
    async (strategy) => {
      const { measurements } = await ending(
        tinyRun(strategy, { model: 'distmult', tasks: 2, epochs: 4, learningRate: 0.1, curvePoints: 0 }),
      );
      const [untrained, , learned] = measurements.filter(({ metric }) => metric === 'mrr');
      expect(learned.value).toBeGreaterThan(untrained.value + 0.05);
      expect(measurements.at(-1)).toMatchObject({ afterTask: 2, onTask: 2 });
    },
  );
});
