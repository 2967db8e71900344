import * as tf from '@tensorflow/tfjs';
import { adam } from '../compute/kernels/optimiser';
import { evenBatches, type Ids } from '../core/arrays';
import type { Term } from '../core/learner';
import { Random } from '../core/random';
import { valuesFor } from '../core/settings';
import { through, trainingSettings, type Run } from './run';
import { commit, type RunState } from './state';

export function rateFor({ methods, settings }: Run, task: number): number {
  const { learningRate, schedule } = valuesFor(trainingSettings, settings);
  const isEwcAlone = methods.length === 1 && 'lambda' in methods[0].settings;
  return schedule === 'paper' && task > 0 && !isEwcAlone ? learningRate / 10 : learningRate;
}

/** The current epoch's batches. A method chooses the pool as at its start, even when the run resumes in the middle of it. */
export function batchesOf(run: Run, state: RunState): Ids[] {
  const { task, epoch } = state;
  const pool = through(run, { ...state, batch: 0 }, run.tasks[task].train, (method, ids, at) => method.pool?.(ids, at));
  return evenBatches(
    new Random(run.seed, 'shuffle', task, epoch).shuffled(pool),
    valuesFor(trainingSettings, run.settings).batch,
  );
}

/** One step of training on a batch. The caller frees the loss, and need not read it. */
export function trainStep(run: Run, state: RunState, batch: Ids): tf.Tensor {
  const { clipNorm, weightDecay } = valuesFor(trainingSettings, run.settings);
  const learningRate = rateFor(run, state.task);
  const step = (state.adam?.steps ?? 0) + 1;
  const { loss, weights, mean, variance } = tf.tidy(() => {
    const plain: Term[] = [{ ids: batch, target: 'labels', weight: 1 }];
    const terms = through(run, state, plain, (method, value, at) => method.terms?.(value, at));
    const random = new Random(run.seed, 'step', state.task, state.epoch, state.batch);
    const { loss, gradient } = run.learner.gradient(state.weights, terms, random);
    const steered = through(run, state, gradient, (method, value, at) => method.steer?.(value, at));
    const moments = state.adam?.moments ?? { mean: tf.zerosLike(gradient), variance: tf.zerosLike(gradient) };
    const next = adam(state.weights, steered, moments, { step, learningRate, clipNorm, weightDecay });
    return { loss, weights: next.weights, ...next.moments };
  });
  const moments = { mean, variance };
  commit(state, { weights, adam: { steps: step, moments }, batch: state.batch + 1, steps: state.steps + 1 });
  return loss;
}
