// The exact diagonal Fisher information:  F = mean over x of Σ_c p_c (∂ log p_c / ∂θ)²
// One example's gradient of a dense layer is aδᵀ, for its input a and the gradient δ at its sums. So the squares of
// a whole batch sum to (a²)ᵀ(δ²), and one backward pass for each class is enough.
import * as tf from '@tensorflow/tfjs';
import { rowsOf } from '../../../clustering/vectors';
import { upload } from '../../../compute/kernel';
import { sideBySide } from '../../../compute/kernels/blocks';
import { sparseProduct, wherePositive } from '../../../compute/kernels/layer';
import { columnSums } from '../../../compute/kernels/linear';
import type { Named } from '../../../compute/parameters';
import { sum } from '../../../core/arrays';
import type { Perceptron } from './perceptron';

/** Smaller values add nothing that single precision can hold, and their squares would be slow denormals. */
const NEGLIGIBLE = 1e-10;

function softmax(logits: Float32Array): number[] {
  const peak = Math.max(...logits);
  const powers = Array.from(logits, (logit) => Math.fround(Math.exp(logit - peak)));
  const total = sum(powers);
  return powers.map((power) => power / total);
}

/** F, summed over a batch and flat. `logits` are the batch's own, read back. Call it within `tidy`. */
export function summedFisher(
  { layers, heads, outputs }: Perceptron,
  weights: Named,
  activities: tf.Tensor[],
  logits: Float32Array,
  tasks: Int32Array,
): tf.Tensor {
  const probabilities = rowsOf(logits, outputs).map(softmax);

  /** √p_c · ∂ log p_c / ∂logits = √p_c · (e_c − p), in the columns of each example's head. */
  function atOutput(answer: number): tf.Tensor {
    const deltas = new Float32Array(tasks.length * heads * outputs);
    probabilities.forEach((p, row) => {
      const start = (row * heads + (heads > 1 ? tasks[row] : 0)) * outputs;
      for (let j = 0; j < outputs; j++) {
        const delta = Math.sqrt(p[answer]) * (Number(j === answer) - p[j]);
        if (!(Math.abs(delta) < NEGLIGIBLE)) deltas[start + j] = delta;
      }
    });
    return upload(deltas, [tasks.length, heads * outputs]);
  }

  let squares: tf.Tensor[] = [];
  for (let answer = 0; answer < outputs; answer++) {
    const before = squares;
    squares = tf.tidy(() => {
      const deltas = [atOutput(answer)];
      for (let i = layers.length - 1; i > 0; i--)
        deltas.unshift(wherePositive(sparseProduct(deltas[0], weights[layers[i]], 'b'), activities[i]));
      return deltas.map((delta, i) => tf.add(before[i] ?? 0, tf.mul(delta, delta)));
    });
    tf.dispose(before);
  }
  const pieces = squares.flatMap((square, i) => [
    sparseProduct(tf.mul(activities[i], activities[i]), square, 'a'),
    columnSums(square),
  ]);
  return tf.reshape(sideBySide(...pieces.map((piece) => tf.reshape(piece, [1, -1]))), [-1]);
}
