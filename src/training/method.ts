import type { Tensor } from '@tensorflow/tfjs';
import type { Ids } from '../core/arrays';
import type { Classifier, Variation } from '../core/classifier';
import type { Flat, Learner, Task, Term, Triples } from '../core/learner';
import type { Random } from '../core/random';
import type { Settings, ValuesOf } from '../core/settings';
import type { Work } from '../core/work';

/** A strategy has one method of each kind at most, and they act in this order. */
export const KINDS = ['penalty', 'memory', 'merge', 'gating'] as const;

/** What a method may need that only some labs have, and what that says of the method. */
export const NEEDS = {
  triples: "reads the subjects, relations and objects of a graph's events",
  anchors: "aligns an event's intent and reaction vectors (emr and r-emr leave alignment out)",
  logits:
    "stores logits, so its answers must be a fixed list (an open world's grow, and a social event's are drawn anew)",
  inputs: 'generates its examples, which must be vectors of numbers',
  classes: 'answers by the nearest mean of all the classes, which needs a classifier with scenario=class',
  tasks: 'chooses hidden units by the task, which only a classifier with scenario=task is told',
};
export type Need = keyof typeof NEEDS;

export interface Context<S extends Settings = Settings, Kept = unknown> {
  learner: Learner;
  /** The task being learned, or just learned, and how many came before it. */
  task: Task;
  tasksBefore: number;
  triples?: Triples;
  weights: Flat;
  batchSize: number;
  settings: ValuesOf<S>;
  /** What this method last returned from `beforeTask`, `afterStep`, `settle` or `consolidate`. */
  kept: Kept;
  /** A generator of its own for each purpose and each step. */
  random(purpose: string): Random;
  /** A generator that is the same all through a task. */
  taskRandom(purpose: string): Random;
}

export interface Cost {
  /** Added to each epoch's pool. */
  extraExamples?: number;
  /** Gradients taken in each step, besides the usual one. */
  extraGradients?: number;
  /** Passes over the task's examples when consolidating, or their equal in time. */
  extraPasses?: number;
  /** Steps of training when consolidating, or their equal in time. */
  extraSteps?: number;
}

/** What one step of training did. */
export interface StepTaken {
  /** Of the loss, before any method steered it. */
  gradient: Flat;
  /** Δθ: the weights after the step, minus those before it. */
  change: Flat;
}

/**
 * A method against forgetting: the seam between a strategy and the loop. It knows no model.
 * All that it remembers is `kept`, which may nest numbers, typed arrays and tensors.
 * Its hooks on epochs and steps start with the second task, or with the first if it has `beforeTask`.
 */
export interface Method<S extends Settings = Settings, Kept = unknown> {
  name: string;
  title: string;
  kind: (typeof KINDS)[number];
  /** What it does, in a line, with its formula. */
  summary: string;
  citation: string;
  settings: S;
  needs?: Need;
  /** Whether exports should name the Fisher estimator. */
  usesFisher?: boolean;
  /** Whether, used alone, it keeps the whole learning rate under the paper's schedule. */
  keepsRate?: boolean;
  /** Before each task but the first: the weights to start it from. */
  restart?(at: Context<S, Kept>): Flat;
  /** Before each task, the first included: what to keep now. */
  beforeTask?(at: Context<S, Kept | undefined>): Kept;
  /** After each task: what to carry on. Tensors that it no longer returns are freed for it. */
  consolidate(at: Context<S, Kept | undefined>): Kept | Work<Kept>;
  /** Each epoch: the examples to train on. */
  pool?(ids: Ids, at: Context<S, Kept>): Ids;
  /** Each step: the terms of the loss. */
  terms?(terms: Term[], at: Context<S, Kept>): Term[];
  /** Each step: the gradient to follow. Penalties steer before memories do. */
  steer?(gradient: Flat, at: Context<S, Kept>): Flat;
  /** After each step: what to keep now. If an earlier epoch's weights go on, so does what was kept then. */
  afterStep?(step: StepTaken, at: Context<S, Kept>): Kept;
  /** When a task has been trained, and before it is scored: the weights to go on with, and what to keep now. */
  settle?(at: Context<S, Kept>): Work<{ weights: Flat; kept: Kept }>;
  /** Whenever a classifier is trained or scored: how it works differently. */
  vary?(at: Context<S, Kept>): Variation;
  /** After each task, for the page: some inputs such as it makes up. */
  samples?(count: number, at: Context<S, Kept>): Tensor;
  /** The past examples that it holds. */
  stored?(kept: Kept): Ids;
  /** What the work comes to, for the progress bar and the time estimate. Without it, the method is taken to be free. */
  cost?(settings: ValuesOf<S>, pastExamples: number): Cost;
}

/** A method's fields that are not hooks. */
export const DESCRIBED = [
  'name',
  'title',
  'kind',
  'summary',
  'citation',
  'settings',
  'needs',
  'usesFisher',
  'keepsRate',
] as const;

/** For a method that needs `inputs`, `classes` or `tasks`, and so runs only where there is one. */
export const classifierOf = ({ classifier }: Learner): Classifier => classifier as Classifier;

/** TypeScript cannot infer `Kept` from a function that also takes it, so there these two take it untyped. */
interface InferredMethod<S extends Settings, Kept, Earlier> extends Omit<
  Method<S, Kept>,
  'beforeTask' | 'consolidate'
> {
  beforeTask?(at: Context<S, Earlier>): Kept;
  consolidate(at: Context<S, Earlier>): Kept | Work<Kept>;
}

/** Infers a method's settings, and what it keeps from `consolidate`, which must come before the hooks that read that. */
export function defineMethod<const S extends Settings, Kept, _Inferred>(
  // oxlint-disable-next-line typescript/no-explicit-any
  method: InferredMethod<S, Kept, any>,
): Method<S, Kept>;
/** With the types of its settings and of what it keeps given. */
export function defineMethod<const S extends Settings, Kept>(method: Method<S, Kept>): Method<S, Kept>;
export function defineMethod(method: Method): Method {
  return method;
}
