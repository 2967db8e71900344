// What a Learner offers besides, if its examples are vectors of numbers and its answers a fixed list of classes.
import type { Tensor } from '@tensorflow/tfjs';
import type { Ids } from './arrays';

export interface Inputs {
  /** [examples, inputWidth] */
  values: Tensor;
  /** Each one's task, counted from 0. It chooses the head and the mask. */
  tasks: Int32Array;
}

/** How a method changes the way that a classifier works. */
export interface Variation {
  /** For each task, 1 for each hidden unit that is in use and 0 for the others. */
  masks?: Float32Array[];
  /** [outputs, features]. When the model is scored, it answers by the row whose dot product with the features is largest. */
  prototypes?(weights: Tensor): Tensor;
}

/** `Varied` is the kind of Learner that it belongs to. */
export interface Classifier<Varied = unknown> {
  readonly inputWidth: number;
  /** Whether every input lies between 0 and 1. */
  readonly arePixels: boolean;
  /** In each hidden layer. */
  readonly hiddenUnits: number[];
  /** One for each task if the model is told the task, and else 1. */
  readonly heads: number;
  /** In each head. */
  readonly outputs: number;
  inputsOf(ids: Ids): Inputs;
  /** The output that is right for each example. */
  labelsOf(ids: Ids): Int32Array;
  /** The last hidden layer, and the logits of each example's head. */
  forward(weights: Tensor, inputs: Inputs): { features: Tensor; logits: Tensor };
  varied(variation: Variation): Varied;
}
