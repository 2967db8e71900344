import * as tf from '@tensorflow/tfjs';
import { sum } from '../core/arrays';
import type { Flat, Shapes } from '../core/learner';
import type { Random } from '../core/random';
import type { Setting } from '../core/settings';
import { unflatten } from './kernels/blocks';

/** A weight tensor that starts uniform in ±bound, which may differ from row to row. */
export interface Parameter {
  shape: number[];
  bound: number | ((row: number) => number);
}

export type Named = Record<string, tf.Tensor>;

/** Dropout while training; otherwise `keepAll`. */
export type Drop = (x: tf.Tensor) => tf.Tensor;
export const keepAll: Drop = (x) => x;

export interface WeightLayout {
  weightCount: number;
  shapes: Shapes;
  initialWeights(random: Random): Float32Array;
  named(weights: Flat): Named;
}

/** Lays named parameters end to end in one flat tensor. */
export function layOut(parameters: Record<string, Parameter>): WeightLayout {
  const shapes = Object.fromEntries(Object.entries(parameters).map(([name, { shape }]) => [name, shape]));
  const weightCount = sum(Object.values(shapes).map((shape) => tf.util.sizeFromShape(shape)));
  return {
    weightCount,
    shapes,
    named: (weights) => unflatten(weights, shapes),
    initialWeights(random) {
      const weights = new Float32Array(weightCount);
      let next = 0;
      for (const { shape, bound } of Object.values(parameters)) {
        for (let row = 0; row < shape[0]; row++) {
          const limit = typeof bound === 'number' ? bound : bound(row);
          for (let j = tf.util.sizeFromShape(shape.slice(1)); j > 0; j--)
            weights[next++] = limit * (2 * random.float() - 1);
        }
      }
      return weights;
    },
  };
}

/** For each layer of [inputs, outputs], its weight and its `…Bias`, which start as in PyTorch's `Linear`. */
export function denseLayers(layers: Record<string, [number, number]>): Record<string, Parameter> {
  return Object.fromEntries(
    Object.entries(layers).flatMap(([name, [inputs, outputs]]) => [
      [name, { shape: [inputs, outputs], bound: 1 / Math.sqrt(inputs) }],
      [`${name}Bias`, { shape: [outputs], bound: 1 / Math.sqrt(inputs) }],
    ]),
  );
}

export const dim = {
  label: 'Dimensions',
  help: 'The length of an embedding.',
  default: 100,
  min: 1,
  max: 1024,
  whole: true,
} satisfies Setting;

export const dropout = {
  label: 'Dropout',
  help: 'The share of inputs that are zeroed in training.',
  default: 0.5,
  min: 0,
  max: 0.95,
} satisfies Setting;
