// λ = auto: before each task, the firmest hold that still lets the task be learned. It follows the framework of
// "A Continual Learning Survey: Defying Forgetting in Classification Tasks" (De Lange et al., 2021).
import * as tf from '@tensorflow/tfjs';
import { device } from '../compute/program';
import { AUTO, valuesFor, type Settings, type SettingValues } from '../core/settings';
import type { Work } from '../core/work';
import { trainingSettings, type Run } from './run';
import { commit, release, type RunState } from './state';
import { batchesOf, trainStep } from './step';

export const autoSettings = {
  lambdaStart: {
    label: 'Auto starts at',
    help: 'Where λ = auto begins its search.',
    default: 10,
    min: 0.001,
    max: 1e6,
  },
} satisfies Settings;

export const LAMBDA_METRIC = 'lambda';

/** The values tried. */
const LADDER = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000, 10_000];
/** Of the validation score that the task gets with no hold at all. */
export const SHARE_KEPT = 0.98;
/** Of the task's epochs, for a trial. */
const SHARE_TRIED = 0.4;
/** The one with no hold, the last task's λ, and a neighbour or two. */
export const USUAL_TRIALS = 3.5;

export const trialEpochs = (settings: SettingValues): number =>
  settings.lambda === AUTO ? Math.ceil(SHARE_TRIED * valuesFor(trainingSettings, settings).epochs) : 0;

/** Walks from the rung nearest to `start` to the highest that passes, or to the lowest if none does. */
export async function* firmest(start: number, passes: (lambda: number) => Work<boolean>): Work<number> {
  const gaps = LADDER.map((rung) => Math.abs(Math.log(rung / start)));
  let rung = gaps.indexOf(Math.min(...gaps));
  if (yield* passes(LADDER[rung])) {
    while (rung + 1 < LADDER.length && (yield* passes(LADDER[rung + 1]))) rung++;
    return LADDER[rung];
  }
  for (const lambda of LADDER.slice(1, rung).reverse()) if (yield* passes(lambda)) return lambda;
  return LADDER[0];
}

/** The current task's validation score after a short training, which is then thrown away. */
async function* tryOut(run: Run, state: RunState, lambda: number): Work<number> {
  const trial: RunState = {
    ...state,
    weights: tf.clone(state.weights),
    tuned: { task: state.task, lambda },
    measurements: [],
  };
  try {
    for (; trial.epoch < trialEpochs(run.settings); trial.epoch++, trial.batch = 0) {
      for (const batch of batchesOf(run, trial)) {
        yield 'Choosing λ';
        trainStep(run, trial, batch).dispose();
        await device().flush();
      }
    }
    return (yield* run.learner.evaluate(trial.weights, run.tasks[state.task].valid))[run.learner.metrics[0]];
  } finally {
    release([trial.weights, trial.adam]);
  }
}

export async function* chooseLambda(run: Run, state: RunState): Work {
  const { task, tuned, steps } = state;
  if (run.settings.lambda !== AUTO || task === 0 || tuned?.task === task) return;
  const start = tuned?.lambda ?? valuesFor(autoSettings, run.settings).lambdaStart;
  const bar = SHARE_KEPT * (yield* tryOut(run, state, 0));
  async function* passes(candidate: number): Work<boolean> {
    return (yield* tryOut(run, state, candidate)) >= bar;
  }
  // A task with no validation score has nothing to say.
  const lambda = Number.isNaN(bar) ? start : yield* firmest(start, passes);
  commit(state, { tuned: { task, lambda } }, [
    { step: steps, position: task, onTask: task + 1, metric: LAMBDA_METRIC, value: lambda },
  ]);
}
