import type { Tensor } from '@tensorflow/tfjs';
import type { Ids } from './arrays';
import type { Random } from './random';
import type { Work } from './work';

/** Every trainable weight of a model in one tensor, or anything else of that shape. */
export type Flat = Tensor;

/** `weight` times the mean loss of some examples. */
export interface Term {
  ids: Ids;
  /**
   * The true answers; or, for the Fisher information, answers drawn from the model itself with dropout off;
   * or, for alignment, the vectors that `anchors` once gave for these examples.
   */
  target: 'labels' | 'sampled' | { anchors: Float32Array[] };
  weight: number;
  /** For distillation: other weights, whose answer makes up this share of an example's target. */
  teacher?: { weights: Flat; shareOf(id: number): number };
}

/** How weights are laid out anew when a task brings things that the model has no rows for. */
export interface Growth {
  /** Where each present weight goes. */
  places: Ids;
  /** All the weights as they would start. Only the new ones are used. */
  fresh: Float32Array;
}

/** A metric that none of the examples can be scored on is left out. */
export type Scores = Record<string, number>;

/** Vectors that are each `parts` rows of one table, side by side: [e_s : e_o], say. */
export interface Points {
  table: Float32Array;
  width: number;
  parts: number;
  /** [points, parts] */
  rows: Uint32Array;
}

/** The seam between a model and the continual loop. A Learner holds no weights and knows no strategy. */
export interface Learner {
  /** The first one picks the best epoch. */
  readonly metrics: string[];
  /** Those that are also measured on validation examples, and within tasks. */
  readonly watched: string[];
  /** How many log-likelihoods one example's loss sums. */
  readonly queriesPerExample: number;
  /** At their most, if they grow. */
  readonly weightCount: number;
  /** How many floats the largest tensor of a step holds, for each example in the batch. */
  readonly floatsPerExample: number;
  /** Scoring needs as much memory as a batch of this size. */
  readonly smallestBatch: number;
  initialWeights(random: Random): Float32Array;
  gradient(weights: Flat, terms: Term[], random: Random): { loss: Tensor; gradient: Flat };
  evaluate(weights: Flat, ids: Ids): Work<Scores>;
  /** What memories cluster and the page projects. A view that it does not know gives its usual one. */
  represent(weights: Flat, ids: Ids, view?: string): Promise<Points>;
  /** What a task, counted from 0, adds to weights of this size, if anything. */
  growth?(size: number, task: number, random: Random): Growth | undefined;
  /** The vectors that alignment holds in place, for each example. */
  anchors?(weights: Flat, ids: Ids): Work<Float32Array[]>;
}

export const PARTS = ['train', 'valid', 'test'] as const;

export interface Task {
  name: string;
  train: Ids;
  valid: Ids;
  test: Ids;
}

/** The examples of a graph, by row number, for methods that need more than the numbers. */
export interface Triples {
  subjects: Uint32Array;
  relations: Uint32Array;
  objects: Uint32Array;
}

/** A score on a downstream test, of the trained model or of what it is compared with. */
export interface Trial {
  test: string;
  model: 'trained' | 'plain' | 'chance';
  accuracy: number;
  cases: number;
}
