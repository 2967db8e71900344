import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { device } from '../../src/compute/program';
import { strategyOf } from '../../src/experiment/strategies';
import { initialState } from '../../src/training/state';
import fixture from '../fixtures/continual.json';
import renet from '../fixtures/renet.json';
import { variants } from '../support/backends';
import { expectClose } from '../support/close';
import { ending, fixtureProblem } from '../support/tiny';

function learn(strategy, settings) {
  const { learner, task } = fixtureProblem();
  const run = {
    learner,
    tasks: fixture.tasks.map((ids) => ({ ...task, train: Uint32Array.from(ids) })),
    methods: strategyOf(strategy).methods,
    settings: { ...settings, keepEpoch: 'last', curvePoints: 0 },
    seed: 0,
  };
  return ending(run, initialState(Float32Array.from(renet.weights)));
}

describe.each(variants)('$variant', ({ start }) => {
  beforeAll(start);
  afterEach(() => device().flush());

  test.each(fixture.cases)(
    '$strategy with $settings.optimizer, $settings.optimizerState, ends three tasks where PyTorch does',
    async ({ strategy, settings, weights, importance }) => {
      const end = await learn(strategy, settings);
      expectClose(end.weights.values, weights, 1e-4);
      if (strategy === 'si') expectClose(end.kept.si.importance.values, importance, 1e-4);
    },
  );
});

test("the fixture's penalty is large enough to tell", async () => {
  await variants[0].start();
  const [{ settings, weights }] = fixture.cases;
  const { values } = (await learn('ft', settings)).weights;
  expect(Math.max(...values.map((value, i) => Math.abs(value - weights[i])))).toBeGreaterThan(0.05);
});
