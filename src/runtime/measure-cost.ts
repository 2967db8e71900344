import { device } from '../compute/program';
import type { Ids } from '../core/arrays';
import { InputError } from '../core/errors';
import { Random } from '../core/random';
import { valuesFor } from '../core/settings';
import { finish } from '../core/work';
import type { Lab } from '../experiment/lab';
import { growFor, startRun } from '../training/loop';
import type { Run } from '../training/run';
import { trainingSettings } from '../training/settings';
import { trainStep } from '../training/step';
import { release } from '../training/tensor-tree';
import type { Timing } from './time-estimate';

/** Weights, the best weights, Adam, the gradient, a penalty, and their next values. */
const COPIES_OF_WEIGHTS = 14;
const COPIES_OF_LARGEST = 6;
const STEPS_WORTH_TIMING = 50;
/** How long to go on timing. Scoring needs less, since the steps before it have had most of its code compiled. */
const SETTLING_MS = { step: 80, scoring: 15 };

/** Returns the bytes that a run needs. If they do not fit, throws an error that names the setting to lower. */
export function checkFit({ learner, settings }: Run, lab: Lab, memory: number): number {
  const { batch } = valuesFor(trainingSettings, settings);
  const weights = 4 * learner.weightCount;
  const largest = 4 * learner.floatsPerExample * Math.max(batch, learner.smallestBatch);
  const [forWeights, forBatch] = [COPIES_OF_WEIGHTS * weights, COPIES_OF_LARGEST * largest];
  const { total, tensor } = device().capacity;
  const bytes = forWeights + forBatch;
  if (bytes <= Math.min(total, memory) && Math.max(weights, largest) <= tensor) return bytes;
  const lower = forWeights > forBatch ? 'weights' : batch > learner.smallestBatch ? 'batch' : 'scoring';
  const place = bytes > memory && memory < total ? "in this machine's memory" : 'on this backend';
  throw new InputError(
    `This run needs about ${(bytes / 1e9).toFixed(1)} GB, which does not fit ${place}. Lower ${lab.settingsToLower(lower)}.`,
  );
}

/** The least of a few timings, since the first ones pay for compiling, and any may have to wait for a core. */
export async function quickest(action: () => Promise<unknown>, settlingMs = SETTLING_MS.step): Promise<number> {
  const began = performance.now();
  const hasHad = (ms: number): boolean => performance.now() - began >= ms;
  const isEnough = (done: number): boolean => (done >= 6 && hasHad(settlingMs)) || (done >= 2 && hasHad(600));
  let least = Infinity;
  for (let done = 0; !isEnough(done); done++) {
    const start = performance.now();
    await action();
    least = Math.min(least, performance.now() - start);
  }
  return least / 1000;
}

/** Times a real step and some real scoring, on the last task, where histories are longest. */
export async function measureTiming(run: Run): Promise<Timing> {
  const { train, test } = run.tasks[run.tasks.length - 1];
  const size = valuesFor(trainingSettings, run.settings).batch;
  const inBatches = (ids: Ids): Ids => run.learner.regroup?.(ids, new Random('timing')) ?? ids;
  const batch = inBatches(train).subarray(0, size);
  const { ids = new Uint32Array(), epochs = 0 } = run.pretraining ?? {};
  const pretrainingSteps = (epochs * ids.length) / size;
  const sample = inBatches(test).subarray(0, 2 * Math.max(batch.length >> 1, run.learner.smallestBatch));
  const state = startRun(run);
  const step = (examples = batch): Promise<unknown> => {
    const loss = trainStep(run, state, examples);
    return loss.data().finally(() => loss.dispose());
  };
  try {
    await growFor(run, state, run.tasks.length - 1);
    const trained = run.settings.epochs === 0 ? 0 : await quickest(step);
    const scored = await quickest(() => finish(run.learner.evaluate(state.weights, sample)), SETTLING_MS.scoring);
    const pretraining =
      pretrainingSteps < STEPS_WORTH_TIMING
        ? 0
        : pretrainingSteps * (await quickest(() => step(new Random('timing').sample(ids, size))));
    return { trained: trained / batch.length, scored: scored / sample.length, pretraining };
  } finally {
    release(state);
  }
}
