import * as tf from '@tensorflow/tfjs';
import { bestOf, flatten, rowsOf, type Vector } from '../../../../clustering/vectors';
import { readBack, upload } from '../../../../compute/kernel';
import { linear } from '../../../../compute/kernels/linear';
import { adam } from '../../../../compute/kernels/optimiser';
import { crossEntropy } from '../../../../compute/kernels/softmax';
import { layOut } from '../../../../compute/parameters';
import { device } from '../../../../compute/program';
import { chunks, mean, range } from '../../../../core/arrays';
import type { Random } from '../../../../core/random';
import type { Work } from '../../../../core/work';

/** One vector, to be put in one of two classes; or a vector for each answer, of which one is to be chosen. */
export interface Case {
  inputs: Vector[];
  right: number;
}

const HIDDEN = 128;
const BATCH = 64;
const EPOCHS = 12;
const ADAM = { learningRate: 1e-3, clipNorm: 0, weightDecay: 0 };
const HELD_OUT_SHARE = 0.1;

/** Gives each column mean 0 and variance 1 on the training cases, so that no encoder gains by its scale. */
function standardiser(rows: Vector[]): (row: Vector) => Vector {
  const means = rows[0].map((_, j) => mean(rows.map((row) => row[j])));
  const spreads = means.map(
    (centre, j) => Math.sqrt(mean(rows.map((row) => (row[j] - centre) * (row[j] - centre)))) || 1,
  );
  return (row) => row.map((value, j) => (value - means[j]) / spreads[j]);
}

/**
 * Trains W₂ tanh(W₁x + b) by cross-entropy, and returns its accuracy on the test cases. The epoch is chosen on a
 * held-out tenth of the training cases.
 */
export async function* headAccuracy(train: Case[], test: Case[], random: Random): Work<number> {
  const standardise = standardiser(train.flatMap(({ inputs }) => inputs));
  const [learned, tested] = [train, test].map((cases) =>
    cases.map(({ inputs, right }) => ({ inputs: inputs.map(standardise), right })),
  );
  const heldOut = learned.splice(0, Math.floor(HELD_OUT_SHARE * learned.length));
  const [{ inputs: shape }] = learned;
  const [width, outputs] = [shape[0].length, shape.length > 1 ? 1 : 2];
  const layout = layOut({
    hidden: { shape: [HIDDEN, width], bound: 1 / Math.sqrt(width) },
    hiddenBias: { shape: [HIDDEN], bound: 0 },
    output: { shape: [outputs, HIDDEN], bound: 1 / Math.sqrt(HIDDEN) },
    outputBias: { shape: [outputs], bound: 0 },
  });

  function logits(weights: tf.Tensor, cases: Case[]): tf.Tensor {
    const w = layout.named(weights);
    const x = upload(flatten(cases.flatMap(({ inputs }) => inputs)), [cases.length * shape.length, width]);
    return tf.reshape(linear(tf.tanh(linear(x, w.hidden, w.hiddenBias)), w.output, w.outputBias), [cases.length, -1]);
  }

  async function accuracy(weights: tf.Tensor, cases: Case[]): Promise<number> {
    const verdicts: number[] = [];
    for (const batch of chunks(cases, 16 * BATCH)) {
      const scores = rowsOf(await readBack(() => logits(weights, batch)), outputs * shape.length);
      verdicts.push(...scores.map((own, i) => Number(bestOf(own.length, (choice) => own[choice]) === batch[i].right)));
    }
    return mean(verdicts);
  }

  const zeros = (): tf.Tensor => tf.zeros([layout.weightCount]);
  let state = { weights: upload(layout.initialWeights(random)), moments: { mean: zeros(), variance: zeros() } };
  let [step, best, result] = [0, -1, NaN];
  try {
    for (let epoch = 0; epoch < EPOCHS; epoch++) {
      const shuffled = Array.from(random.shuffled(range(learned.length)), (i) => learned[i]);
      for (const batch of chunks(shuffled, BATCH)) {
        const before = state;
        state = tf.tidy(() => {
          const labels = upload(Int32Array.from(batch, ({ right }) => right));
          const gradientAt = tf.grad((flat) => crossEntropy(logits(flat, batch), labels, 1 / batch.length));
          const next = adam(before.weights, gradientAt(before.weights), before.moments, { ...ADAM, step: ++step });
          return { weights: next.weights, moments: { ...next.moments } };
        });
        tf.dispose(before);
        await device().flush();
        yield;
      }
      const score = heldOut.length > 0 ? await accuracy(state.weights, heldOut) : epoch;
      if (score > best) [best, result] = [score, await accuracy(state.weights, tested)];
    }
    return result;
  } finally {
    tf.dispose(state);
  }
}
