import * as tf from '@tensorflow/tfjs';
import { evenBatches, type Ids } from '../core/arrays';
import type { Term } from '../core/learner';
import { Random } from '../core/random';
import { valuesFor } from '../core/settings';
import { optimise } from './optimiser';
import { activeMethods, contextFor, learnerOf, through, type Run } from './run';
import { trainingSettings } from './settings';
import { commit, type RunState } from './state';
import { tidy } from './tensor-tree';

/** `share` is how much of the task's training is done. */
export function rateFor({ methods, settings }: Run, task: number, share = 0): number {
  const { learningRate, schedule } = valuesFor(trainingSettings, settings);
  if (schedule === 'linear') return learningRate * (1 - share);
  const keepsRate = task === 0 || (methods.length === 1 && methods[0].keepsRate);
  return schedule === 'paper' && !keepsRate ? learningRate / 10 : learningRate;
}

/** The current epoch's batches. A method chooses the pool as at its start, even when the run resumes in the middle of it. */
export function batchesOf(run: Run, state: RunState): Ids[] {
  const { task, epoch } = state;
  const pool = through(run, { ...state, batch: 0 }, run.tasks[task].train, (method, ids, at) => method.pool?.(ids, at));
  const random = new Random(run.seed, 'shuffle', task, epoch);
  const shuffled = random.shuffled(pool);
  return evenBatches(
    run.learner.regroup?.(shuffled, random) ?? shuffled,
    valuesFor(trainingSettings, run.settings).batch,
  );
}

/** One step of training on a batch. The caller frees the loss, and need not read it. */
export function trainStep(run: Run, state: RunState, batch: Ids, share?: number): tf.Tensor {
  const settings = { ...valuesFor(trainingSettings, run.settings), learningRate: rateFor(run, state.task, share) };
  const { loss, kept, ...next } = tidy(() => {
    const plain: Term[] = [{ ids: batch, weight: 1 }];
    const terms = through(run, state, plain, (method, value, at) => method.terms?.(value, at)).filter(
      ({ ids, generated }) => generated ?? ids.length > 0,
    );
    if (state.phase === 'training') for (const { ids } of terms) run.checkExamples?.(ids, state.task);
    const random = new Random(run.seed, 'step', state.task, state.epoch, state.batch);
    const { loss, gradient } = learnerOf(run, state).gradient(state.weights, terms, random);
    const steered = through(run, state, gradient, (method, value, at) => method.steer?.(value, at));
    const { weights, optimiser } = optimise(state.weights, steered, state.optimiser, settings);

    const kept: RunState['kept'] = {};
    for (const method of activeMethods(run, state)) {
      if (!method.afterStep) continue;
      const step = { gradient, change: tf.sub(weights, state.weights) };
      kept[method.name] = method.afterStep(step, { ...contextFor(run, state, method), weights });
    }
    return { loss, weights, optimiser, kept };
  });
  commit(state, { ...next, kept: { ...state.kept, ...kept }, batch: state.batch + 1, steps: state.steps + 1 });
  return loss;
}
