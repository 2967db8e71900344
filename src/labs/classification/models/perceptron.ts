// The network: hidden ReLU layers, and then the outputs of every head side by side.
import * as tf from '@tensorflow/tfjs';
import { flatten } from '../../../clustering/vectors';
import { upload } from '../../../compute/kernel';
import { embed } from '../../../compute/kernels/embedding';
import { layer } from '../../../compute/kernels/layer';
import { denseLayers, layOut, type Named, type WeightLayout } from '../../../compute/parameters';
import type { Inputs, Variation } from '../../../core/classifier';
import type { Settings, ValuesOf } from '../../../core/settings';

export const perceptronSettings = {
  layers: {
    label: 'Layers',
    help: 'Hidden ReLU layers.',
    default: 2,
    min: 1,
    max: 12,
    whole: true,
    sweep: [1, 2, 3, 4],
  },
  width: {
    label: 'Width',
    help: 'Units in each hidden layer.',
    default: 400,
    min: 1,
    max: 8192,
    whole: true,
    sweep: [16, 32, 64, 128, 256],
  },
} satisfies Settings;

export interface Perceptron extends WeightLayout {
  /** The names of the layers' weights, the output's last. */
  layers: string[];
  hiddenUnits: number[];
  heads: number;
  outputs: number;
  /** The inputs, and then each hidden layer's activity. */
  activities(weights: Named, inputs: Inputs, masks: Variation['masks']): tf.Tensor[];
  /** [examples, outputs], each row from the head of its task. */
  logits(weights: Named, features: tf.Tensor, tasks: Int32Array): tf.Tensor;
}

/** The logit of an output that a head lacks. Its probability is 0 at any usual temperature. */
const ABSENT = -1e4;

/** `headSizes` has the number of outputs in each head. */
export function perceptron(
  inputWidth: number,
  headSizes: number[],
  { layers, width }: ValuesOf<typeof perceptronSettings>,
): Perceptron {
  const [heads, outputs] = [headSizes.length, Math.max(...headSizes)];
  const hidden = Array.from({ length: layers }, (_, i) => `hidden${i + 1}`);
  const sizes = hidden.map((name, i): [string, [number, number]] => [name, [i === 0 ? inputWidth : width, width]]);
  return {
    ...layOut(denseLayers({ ...Object.fromEntries(sizes), output: [width, heads * outputs] })),
    layers: [...hidden, 'output'],
    hiddenUnits: hidden.map(() => width),
    heads,
    outputs,

    activities(weights, { values, tasks }, masks) {
      const all = [values];
      for (const [i, name] of hidden.entries()) {
        const active = layer(all[i], weights[name], weights[`${name}Bias`], 'relu');
        const rows = masks && Array.from(tasks, (task) => masks[task].subarray(i * width, (i + 1) * width));
        all.push(rows ? tf.mul(active, upload(flatten(rows), active.shape)) : active);
      }
      return all;
    },

    logits(weights, features, tasks) {
      const all = layer(features, weights.output, weights.outputBias);
      if (heads === 1) return all;
      const own = embed(
        tf.reshape(all, [-1, outputs]),
        tasks.map((task, row) => row * heads + task),
      );
      if (headSizes.every((size) => size === outputs)) return own;
      const present = new Float32Array(own.size).map((_, i) =>
        Number(i % outputs < headSizes[tasks[Math.floor(i / outputs)]]),
      );
      const shifts = present.map((isPresent) => (isPresent ? 0 : ABSENT));
      return tf.add(tf.mul(own, upload(present, own.shape)), upload(shifts, own.shape));
    },
  };
}
