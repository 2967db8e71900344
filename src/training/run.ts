import { concatIds, type Ids } from '../core/arrays';
import type { Variation } from '../core/classifier';
import { learnerFor } from '../core/growth';
import type { DownstreamScore, Flat, Learner, Task, Triples } from '../core/learner';
import { Random } from '../core/random';
import { valuesFor, type SettingValues } from '../core/settings';
import type { Work } from '../core/work';
import type { Context, Method } from './method';
import { trainingSettings } from './settings';
import type { RunState } from './state';

/** Examples that come after a task, by the word that their metrics begin with: `next` gives `next_mrr`. */
export type Forecasts = Record<string, Ids>;

/** All that a run is a function of. */
export interface Run {
  learner: Learner;
  tasks: Task[];
  triples?: Triples;
  /** Examples to learn before the first task. */
  pretraining?: { ids: Ids; epochs: number };
  /** For each task, what else is scored once it has been learned. */
  forecasts?: Forecasts[];
  /** Tests for the weights that the last task leaves. */
  downstream?: (weights: Flat) => Work<DownstreamScore[]>;
  methods: Method[];
  settings: SettingValues;
  /** The key in `settings` of a method's setting, where that may differ from its name. */
  keyOf?: (method: Method, name: string) => string;
  seed: number;
  /** Refuses examples that a method may not train on in a task, which counts from 0. */
  checkExamples?(ids: Ids, task: number): void;
}

/** The values of a method's settings, by its own names for them. */
export function settingsFor({ settings, keyOf }: Pick<Run, 'settings' | 'keyOf'>, method: Method): Context['settings'] {
  return Object.fromEntries(
    Object.entries(method.settings).map(([name, setting]) => [
      name,
      settings[keyOf?.(method, name) ?? name] ?? setting.default,
    ]),
  ) as Context['settings'];
}

export function contextFor(run: Run, state: RunState, method: Method, learner = learnerOf(run, state)): Context {
  const { task, epoch, batch, tuned } = state;
  return {
    learner,
    task: run.tasks[task],
    tasksBefore: task,
    triples: run.triples,
    weights: state.weights,
    batchSize: valuesFor(trainingSettings, run.settings).batch,
    settings: settingsFor(tuned ? { ...run, settings: { ...run.settings, lambda: tuned.lambda } } : run, method),
    kept: state.kept[method.name],
    // The key leaves the method's name out, so that variants of one method get the same draws and compare in pairs.
    random: (purpose) => new Random(run.seed, method.kind, purpose, task, epoch, batch),
    taskRandom: (purpose) => new Random(run.seed, method.kind, purpose, task),
  };
}

/** The methods whose hooks are called now: those that have kept something. */
export const activeMethods = ({ methods }: Run, { kept }: RunState): Method[] =>
  methods.filter(({ name }) => name in kept);

export function variationOf(run: Run, state: RunState): Variation {
  const learner = learnerFor(run.learner, state.weights.size);
  const all = activeMethods(run, state).map((method) => method.vary?.(contextFor(run, state, method, learner)));
  return Object.assign({}, ...all) as Variation;
}

/** The run's Learner, as its methods have varied it. */
export function learnerOf(run: Run, state: RunState): Learner {
  const learner = learnerFor(run.learner, state.weights.size);
  const { classifier } = learner;
  return classifier && run.methods.some(({ vary }) => vary) ? classifier.varied(variationOf(run, state)) : learner;
}

/** Passes a value through one hook of each active method. */
export function through<T>(
  run: Run,
  state: RunState,
  value: T,
  hook: (method: Method, value: T, at: Context) => T | undefined,
): T {
  return activeMethods(run, state).reduce(
    (current, method) => hook(method, current, contextFor(run, state, method)) ?? current,
    value,
  );
}

export function storedExamples(run: Run, state: RunState): Ids {
  return concatIds(activeMethods(run, state).flatMap(({ name, stored }) => stored?.(state.kept[name]) ?? []));
}
