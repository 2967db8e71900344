// λ = auto: before each task, the strongest penalty that still lets the task be learned. It follows the framework of
// "A Continual Learning Survey: Defying Forgetting in Classification Tasks" (De Lange et al., 2021).
import { device } from '../compute/program';
import { AUTO, valuesFor, type Settings, type SettingValues } from '../core/settings';
import type { Work } from '../core/work';
import { learnerOf, type Run } from './run';
import { trainingSettings } from './settings';
import { commit, type RunState } from './state';
import { batchesOf, trainStep } from './step';
import { cloned, release } from './tensor-tree';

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
const CANDIDATES = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000, 10_000];
/** Of the validation score that the task gets with no penalty. */
export const SHARE_KEPT = 0.98;
/** Of the task's epochs, for a trial. */
const SHARE_TRIED = 0.4;
/** The one with no penalty, the last task's λ, and a neighbour or two. */
export const USUAL_TRIALS = 3.5;

export const trialEpochs = (settings: SettingValues): number =>
  settings.lambda === AUTO ? Math.ceil(SHARE_TRIED * valuesFor(trainingSettings, settings).epochs) : 0;

/** Walks from the candidate nearest to `start` to the highest that passes, or to the lowest if none does. */
export async function* strongestPassing(start: number, passes: (lambda: number) => Work<boolean>): Work<number> {
  const gaps = CANDIDATES.map((lambda) => Math.abs(Math.log(lambda / start)));
  let index = gaps.indexOf(Math.min(...gaps));
  if (yield* passes(CANDIDATES[index])) {
    while (index + 1 < CANDIDATES.length && (yield* passes(CANDIDATES[index + 1]))) index++;
    return CANDIDATES[index];
  }
  for (const lambda of CANDIDATES.slice(1, index).reverse()) if (yield* passes(lambda)) return lambda;
  return CANDIDATES[0];
}

/** The current task's validation score after a short training, which is then thrown away. */
async function* tryOut(run: Run, state: RunState, lambda: number): Work<number> {
  const { weights, optimiser, kept } = state;
  const trial: RunState = {
    ...state,
    ...cloned({ weights, optimiser, kept }),
    tuned: { task: state.task, lambda },
    measurements: [],
  };
  try {
    for (; trial.epoch < trialEpochs(run.settings); trial.epoch++, trial.batch = 0) {
      const batches = batchesOf(run, trial);
      for (const batch of batches) {
        yield 'Choosing λ';
        trainStep(
          run,
          trial,
          batch,
          (trial.epoch + trial.batch / batches.length) / trialEpochs(run.settings),
        ).dispose();
        await device().flush();
      }
    }
    const scores = yield* learnerOf(run, trial).evaluate(trial.weights, run.tasks[state.task].valid);
    return scores[run.learner.metrics[0]] ?? NaN;
  } finally {
    release([trial.weights, trial.optimiser, trial.kept]);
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
  // A task with no validation score keeps the last λ.
  const lambda = Number.isNaN(bar) ? start : yield* strongestPassing(start, passes);
  commit(state, { tuned: { task, lambda } }, [
    { step: steps, position: task, onTask: task + 1, metric: LAMBDA_METRIC, value: lambda },
  ]);
}
