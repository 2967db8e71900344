// The continual loop. It yields often, and changes the state only in whole commits between yields.
import { device } from '../compute/program';
import { evenBatches } from '../core/arrays';
import { Random } from '../core/random';
import { valuesFor } from '../core/settings';
import type { Work } from '../core/work';
import { chooseLambda } from './auto-lambda';
import { checkFinite, curvePoints, evaluate, matrixRow, validationName } from './measure';
import { activeMethods, contextFor, type Run } from './run';
import { trainingSettings } from './settings';
import { commit, grow, initialState, type Cell, type RunState } from './state';
import { batchesOf, trainStep } from './step';
import { release, tidy } from './tensor-tree';

/** Reading the loss makes a GPU wait, so it is not done on every step. */
const STEPS_BETWEEN_LOSSES = 16;

export function startRun({ learner, seed }: Run): RunState {
  return initialState(learner.initialWeights(new Random(seed, 'weights')));
}

/** What goes on to the next task if this epoch is the best: its weights, and the state that changes on every step. */
function carriedOn(
  { methods, settings }: Run,
  { weights, optimiser, kept }: RunState,
): Pick<RunState, 'weights' | 'optimiser' | 'kept'> {
  const stepping = methods.filter(({ name, afterStep }) => afterStep && name in kept);
  return {
    weights,
    optimiser: settings.optimizerState === 'carried' ? optimiser : null,
    kept: Object.fromEntries(stepping.map(({ name }) => [name, kept[name]])),
  };
}

async function* trainEpoch(run: Run, state: RunState): Work {
  const settings = valuesFor(trainingSettings, run.settings);
  const { task, epoch } = state;
  const batches = batchesOf(run, state);
  const shareAt = (batch: number): number => (epoch + batch / batches.length) / settings.epochs;
  const curveSlotAt = (batch: number): number => Math.floor(shareAt(batch) * settings.curvePoints + 1e-9);
  const here = (): { step: number; position: number; onTask: number } => ({
    step: state.steps,
    position: task + shareAt(state.batch),
    onTask: task + 1,
  });

  while (state.batch < batches.length) {
    yield 'Training';
    const isNthStep = settings.scoreEvery > 0 && (epoch * batches.length + state.batch) % settings.scoreEvery === 0;
    const due = isNthStep || curveSlotAt(state.batch) > curveSlotAt(state.batch - 1);
    if (due) commit(state, {}, yield* curvePoints(run, state, state.weights, here().position));
    const before = here();
    const loss = trainStep(run, state, batches[state.batch], shareAt(state.batch));
    try {
      await device().flush();
      if (before.step % STEPS_BETWEEN_LOSSES > 0) continue;
      commit(state, {}, [{ ...before, metric: 'loss', value: checkFinite((await loss.data())[0], state) }]);
    } finally {
      loss.dispose();
    }
  }

  const scores = yield* evaluate(run, state, state.weights, run.tasks[task].valid, run.learner.watched, validationName);
  const score = scores.at(0)?.value ?? epoch;
  const improved = settings.keepEpoch === 'last' || !state.best || score > state.best.score;
  const best = improved ? { score, ...carriedOn(run, state) } : state.best;
  commit(
    state,
    { best, epoch: epoch + 1, batch: 0 },
    scores.map((found) => ({ ...here(), ...found })),
  );
}

export const PRETRAINING = 'Pre-training';

async function* pretrain(run: Run, state: RunState): Work {
  const { ids, epochs } = run.pretraining ?? { ids: new Uint32Array(), epochs: 0 };
  while (state.epoch < epochs) {
    const order = new Random(run.seed, 'pre-training', state.epoch).shuffled(ids);
    const batches = evenBatches(order, valuesFor(trainingSettings, run.settings).batch);
    for (const batch of batches.slice(state.batch)) {
      yield { stage: PRETRAINING, share: (state.epoch + state.batch / batches.length) / epochs };
      trainStep(run, state, batch).dispose();
      await device().flush();
    }
    commit(state, { epoch: state.epoch + 1, batch: 0 });
  }
}

/** Adds the weights that a task needs, if the model grows. */
export async function growFor({ learner, seed }: Run, state: RunState, task: number): Promise<void> {
  const growth = learner.growth?.(state.weights.size, task, new Random(seed, 'weights', task));
  if (growth) await grow(state, growth);
}

function beginTask(run: Run, state: RunState): void {
  if (state.begun === state.task) return;
  for (const method of activeMethods(run, state))
    if (method.restart) commit(state, { weights: tidy(() => method.restart?.(contextFor(run, state, method))) });
  const kept = { ...state.kept };
  for (const method of run.methods)
    if (method.beforeTask) kept[method.name] = tidy(() => method.beforeTask?.(contextFor(run, state, method)));
  commit(state, { kept, begun: state.task });
}

/** The weights that a task ends with: its best epoch's, unless a method settles on others. */
async function* settled(run: Run, state: RunState): Work<Pick<RunState, 'weights' | 'kept'>> {
  const held = [state.weights, state.best, state.kept];
  let ending = { weights: state.best?.weights ?? state.weights, kept: { ...state.kept, ...state.best?.kept } };
  for (const method of activeMethods(run, state)) {
    if (!method.settle) continue;
    const before = ending;
    try {
      const { weights, kept } = yield* method.settle(contextFor(run, { ...state, ...before }, method));
      ending = { weights, kept: { ...before.kept, [method.name]: kept } };
    } finally {
      release(before, ending === before ? held : [held, ending]);
    }
  }
  return ending;
}

/** An update's column, in the rows whose weights are at hand: the last, and the first unless that was pre-trained. */
async function* newColumn(run: Run, state: RunState): Work<Cell[]> {
  const untrained = startRun(run);
  try {
    const first = run.pretraining?.epochs ? [] : yield* matrixRow(run, untrained, untrained.weights, 0, state.task);
    return [...first, ...(yield* matrixRow(run, state, state.weights, state.task, state.task))];
  } finally {
    release(untrained);
  }
}

/** Trains the current task from wherever the state has got to, and scores the weights that it keeps. */
export async function* trainTask(run: Run, state: RunState): Work {
  const settings = valuesFor(trainingSettings, run.settings);
  if (state.phase === 'untrained') {
    yield* pretrain(run, state);
    commit(state, { phase: 'training', epoch: 0, optimiser: null }, yield* matrixRow(run, state, state.weights, 0));
  }
  if (state.phase === 'updated') commit(state, { phase: 'training' }, yield* newColumn(run, state));
  await growFor(run, state, state.task);
  beginTask(run, state);
  yield* chooseLambda(run, state);
  while (state.epoch < settings.epochs) yield* trainEpoch(run, state);

  const { weights, kept } = yield* settled(run, state);
  try {
    const learned = state.task + 1;
    const row = yield* matrixRow(run, { ...state, kept }, weights, learned);
    const isLast = learned === run.tasks.length;
    const hasCurves = settings.curvePoints + settings.scoreEvery > 0;
    const lastPoints = isLast && hasCurves ? yield* curvePoints(run, { ...state, kept }, weights, learned) : [];
    const trials = isLast && run.downstream ? yield* run.downstream(weights) : [];
    const optimiser = state.best?.optimiser ?? null;
    commit(state, { phase: 'consolidating', weights, kept, optimiser, best: null, epoch: 0 }, [
      ...row,
      ...lastPoints,
      ...trials,
    ]);
  } finally {
    release([weights, kept], [state.weights, state.best, state.kept]);
  }
}

/** Lets each method choose what to carry on from the task just learned, and moves to the next. */
export async function* consolidateTask(run: Run, state: RunState): Work {
  const kept: RunState['kept'] = {};
  try {
    for (const method of run.methods) {
      const result = method.consolidate(contextFor(run, state, method));
      kept[method.name] = Symbol.asyncIterator in Object(result) ? yield* result as Work<unknown> : result;
    }
    commit(state, { phase: 'training', task: state.task + 1, kept });
  } finally {
    release(kept, [state.kept, state.weights]);
  }
}

/** Yielded when a task has been scored, and when it has been consolidated. */
export const TASK_LEARNED = 'Learned';
export const TASK_DONE = 'Done';

export async function* runToEnd(run: Run, state: RunState): Work {
  while (state.task < run.tasks.length) {
    if (state.phase !== 'consolidating') yield* trainTask(run, state);
    yield TASK_LEARNED;
    yield* consolidateTask(run, state);
    yield TASK_DONE;
  }
}
