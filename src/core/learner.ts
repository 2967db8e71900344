import type { Tensor } from '@tensorflow/tfjs';
import type { Ids } from './arrays';
import type { Classifier, Inputs } from './classifier';
import type { Random } from './random';
import type { Work } from './work';

/** Every trainable weight of a model in one tensor, or anything else of that shape. */
export type Flat = Tensor;

/** The shape of each parameter, in the order in which they lie in the flat weights. */
export type Shapes = Record<string, number[]>;

/** The model's answers to some examples. An example may have several rows, and a model several such heads. */
export interface Logits {
  /** [rows, classes] */
  logits: Tensor;
  /** The true class of each row. */
  labels: Tensor;
  /** The example of each row. */
  examples: Ids;
  /** The same logits under the term's `teacher` weights, with dropout off, or its `teacherLogits`. */
  teacher?: Tensor;
  /** What to multiply the sum over the rows by. It holds the term's weight, and makes the sum a mean. */
  scale: number;
}

/** The model's vectors for some examples. */
export interface Features extends Pick<Logits, 'teacher' | 'scale'> {
  /** [examples, width], in the order of the term's `ids`. */
  features: Tensor;
}

/** A term of the loss: `weight` times the mean loss of some examples. That is cross-entropy, unless it has its own. */
export interface Term {
  ids: Ids;
  weight: number;
  /** `sampled` draws the labels from the model itself, with dropout off, for the Fisher information. */
  target?: 'labels' | 'sampled';
  /** Other weights, such as the previous task's, to run the same examples through. No gradient flows into them. */
  teacher?: Flat;
  /** Or the logits that the examples once had, as the Learner's `logits` gave them. */
  teacherLogits?: Float32Array[];
  /** If a classifier has a head for each task, the task to answer as, in place of each example's own. */
  head?: number;
  /** For a classifier, examples that are not in the dataset, in place of `ids`. */
  generated?: Inputs & { labels: Tensor };
  onLogits?(outputs: Logits): Tensor;
  onFeatures?(outputs: Features): Tensor;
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
  /** Those of the last task's weights. Without them, the weights are exported as one tensor. */
  readonly shapes?: Shapes;
  /** How many floats the largest tensor of a step holds, for each example in the batch. */
  readonly floatsPerExample: number;
  /** Scoring needs as much memory as a batch of this size. */
  readonly smallestBatch: number;
  initialWeights(random: Random): Float32Array;
  /** An epoch's shuffled examples in another random order, in which batches are quicker. */
  regroup?(ids: Ids, random: Random): Ids;
  gradient(weights: Flat, terms: Term[], random: Random): { loss: Tensor; gradient: Flat };
  evaluate(weights: Flat, ids: Ids): Work<Scores>;
  /** What memories cluster and the page projects. A view that it does not know gives its usual one. */
  represent(weights: Flat, ids: Ids, view?: string): Promise<Points>;
  /** What a task, counted from 0, adds to weights of this size, if anything. */
  growth?(size: number, task: number, random: Random): Growth | undefined;
  /** If it grows and takes only its last weights, the Learner for weights of an earlier size. */
  sized?(size: number): Learner;
  /** Each example's features, read back, for alignment to aim at later. */
  anchors?(weights: Flat, ids: Ids): Work<Float32Array[]>;
  /** Each example's logits, read back, with its rows end to end. */
  logits?(weights: Flat, ids: Ids): Work<Float32Array[]>;
  /** The exact diagonal Fisher information, where that is cheap. Without it, it is estimated. */
  fisher?(weights: Flat, ids: Ids): Work<Flat>;
  readonly classifier?: Classifier<Learner>;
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
export interface DownstreamScore {
  test: string;
  model: 'trained' | 'plain' | 'chance';
  /** Or a correlation, if the test's name says so. */
  accuracy: number;
  cases: number;
}

/** The ranks of some events' true objects, and of their subjects if those are asked for too. */
export interface Ranks {
  ranks: Float32Array;
  subjectRanks?: Float32Array;
}
