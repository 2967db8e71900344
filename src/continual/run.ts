import { concatIds, type Ids } from '../core/arrays';
import type { Flat, Learner, Task, Trial, Triples } from '../core/learner';
import { Random } from '../core/random';
import { valuesFor, type Settings, type SettingValues } from '../core/settings';
import type { Work } from '../core/work';
import type { Context, Method } from './method';
import type { RunState } from './state';

export const trainingSettings = {
  epochs: { label: 'Epochs', help: 'Passes over each task.', default: 20, min: 0, max: 1000, whole: true },
  batch: { label: 'Batch', help: 'Examples in a training step.', default: 256, min: 1, max: 16_384, whole: true },
  learningRate: { label: 'Learning rate', help: "Adam's step size.", default: 0.001, min: 0, max: Infinity },
  schedule: {
    label: 'Rate schedule',
    help: "The paper's is a tenth of the rate after the first task, except with EWC alone.",
    default: 'constant',
    choices: { constant: 'Constant', paper: "The paper's" },
  },
  clipNorm: {
    label: 'Gradient clip',
    help: "The gradient's largest norm; 0 for no limit.",
    default: 1,
    min: 0,
    max: 1e6,
  },
  weightDecay: {
    label: 'Weight decay',
    help: 'L2 on all weights, added after clipping.',
    default: 1e-5,
    min: 0,
    max: 1,
  },
  keepEpoch: {
    label: 'Epoch kept',
    help: 'Whose weights go on to the next task.',
    default: 'best',
    choices: { best: 'Best on validation', last: 'Last' },
  },
  curvePoints: {
    label: 'Curve points',
    help: 'Measurements within each task; they do not affect training.',
    default: 10,
    min: 0,
    max: 200,
    whole: true,
  },
} satisfies Settings;

/** All that a run is a function of. */
export interface Run {
  learner: Learner;
  tasks: Task[];
  triples?: Triples;
  /** Examples to learn before the first task. */
  pretraining?: { ids: Ids; epochs: number };
  /** Tests for the weights that the last task leaves. */
  examine?: (weights: Flat) => Work<Trial[]>;
  methods: Method[];
  settings: SettingValues;
  seed: number;
}

export function contextFor(run: Run, state: RunState, method: Method): Context {
  const { task, epoch, batch } = state;
  return {
    learner: run.learner,
    task: run.tasks[task],
    tasksBefore: task,
    triples: run.triples,
    weights: state.weights,
    batchSize: valuesFor(trainingSettings, run.settings).batch,
    settings: valuesFor(method.settings, state.tuned ? { ...run.settings, lambda: state.tuned.lambda } : run.settings),
    kept: state.kept[method.name],
    // The key leaves the method's name out, so that variants of one method meet the same chance and compare in pairs.
    random: (purpose) => new Random(run.seed, method.kind, purpose, task, epoch, batch),
    taskRandom: (purpose) => new Random(run.seed, method.kind, purpose, task),
  };
}

/** Passes a value through one hook of each method that has a past to protect. */
export function through<T>(
  run: Run,
  state: RunState,
  value: T,
  hook: (method: Method, value: T, at: Context) => T | undefined,
): T {
  if (state.task === 0) return value;
  return run.methods.reduce(
    (current, method) => hook(method, current, contextFor(run, state, method)) ?? current,
    value,
  );
}

export function storedExamples({ methods }: Run, { kept }: RunState): Ids {
  return concatIds(
    methods.flatMap((method) => (method.name in kept ? (method.stored?.(kept[method.name]) ?? []) : [])),
  );
}
