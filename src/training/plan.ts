import { sum } from '../core/arrays';
import { valuesFor } from '../core/settings';
import { trialEpochs, USUAL_TRIALS } from './auto-lambda';
import { CURVE_SAMPLE } from './measure';
import { settingsFor, type Run } from './run';
import { trainingSettings } from './settings';

export interface TaskSize {
  train: number;
  valid: number;
  test: number;
}

/** The work that a task will take, in examples. */
export interface TaskPlan {
  trained: number;
  scored: number;
}

export function planTasks(sizes: TaskSize[], run: Pick<Run, 'methods' | 'settings' | 'keyOf'>): TaskPlan[] {
  const { methods, settings } = run;
  const { epochs, batch, curvePoints, scoreEvery, scored } = valuesFor(trainingSettings, settings);
  const allTests = sum(sizes.map(({ test }) => test));
  return sizes.map((size, index) => {
    const seen = sizes.slice(0, index + 1);
    const past = sum(seen.map(({ train }) => train)) - size.train;
    const costs = methods.map((method) => method.cost?.(settingsFor(run, method), past) ?? {});
    const pool = size.train + sum(costs.map(({ extraExamples = 0 }) => extraExamples));
    const gradients = 1 + sum(costs.map(({ extraGradients = 0 }) => extraGradients));
    const passes = sum(costs.map(({ extraPasses = 0 }) => extraPasses));
    const steps = sum(costs.map(({ extraSteps = 0 }) => extraSteps));
    const points = curvePoints + (scoreEvery && (epochs * pool) / batch / scoreEvery);
    const [curved, tests] = scored === 'all' ? [seen, (index === 0 ? 2 : 1) * allTests] : [[size], size.test];
    const onSeen = sum(curved.map(({ valid, test }) => valid + points * Math.min(test, CURVE_SAMPLE)));
    return {
      trained:
        (epochs + (index > 0 ? USUAL_TRIALS * trialEpochs(settings) : 0)) * pool * gradients +
        passes * size.train +
        steps * batch,
      scored: epochs * size.valid + tests + onSeen,
    };
  });
}
