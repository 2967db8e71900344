// A variational autoencoder with one hidden layer each way (Kingma and Welling, "Auto-Encoding Variational Bayes").
import * as tf from '@tensorflow/tfjs';
import { upload } from '../../compute/kernel';
import { layer } from '../../compute/kernels/layer';
import { denseLayers, layOut, type Named } from '../../compute/parameters';
import type { Classifier } from '../../core/classifier';
import type { Flat } from '../../core/learner';
import type { Random } from '../../core/random';
import { binaryCrossEntropy } from './binary-cross-entropy';

/** The standard deviation of an input that is no pixel, given the code. */
const NOISE = 0.1;

export interface Vae {
  initialWeights(random: Random): Float32Array;
  /** Each part is some inputs and their weight. The loss is Σ weight · mean of [−log p(x | z) + KL(q(z | x) ‖ N(0, I))]. */
  gradient(weights: Flat, parts: [tf.Tensor, number][], random: Random): { loss: tf.Tensor; gradient: Flat };
  /** What it decodes from random codes. */
  sample(weights: Flat, count: number, random: Random): tf.Tensor;
}

export function vae(inputs: Pick<Classifier, 'inputWidth' | 'arePixels'>, hidden: number, latent: number): Vae {
  const { inputWidth, arePixels } = inputs;
  const layout = layOut(
    denseLayers({
      encoder: [inputWidth, hidden],
      mean: [hidden, latent],
      logVariance: [hidden, latent],
      decoder: [latent, hidden],
      output: [hidden, inputWidth],
    }),
  );
  const through = (w: Named, name: string, x: tf.Tensor, activation?: 'relu'): tf.Tensor =>
    layer(x, w[name], w[`${name}Bias`], activation);
  const decode = (w: Named, codes: tf.Tensor): tf.Tensor => through(w, 'output', through(w, 'decoder', codes, 'relu'));
  const noise = (count: number, random: Random): tf.Tensor => upload(random.normals(count * latent), [count, latent]);

  function summedLoss(w: Named, x: tf.Tensor, random: Random): tf.Tensor {
    const encoded = through(w, 'encoder', x, 'relu');
    const [mean, logVariance] = [through(w, 'mean', encoded), through(w, 'logVariance', encoded)];
    const spread = tf.exp(tf.mul(logVariance, 0.5));
    const output = decode(w, tf.add(mean, tf.mul(spread, noise(x.shape[0], random))));
    const error = arePixels
      ? binaryCrossEntropy(output, x)
      : tf.mul(tf.sum(tf.squaredDifference(output, x)), 0.5 / NOISE ** 2);
    const divergence = tf.sub(tf.add(tf.square(mean), tf.square(spread)), tf.add(logVariance, 1));
    return tf.add(error, tf.mul(tf.sum(divergence), 0.5));
  }

  return {
    initialWeights: layout.initialWeights,
    gradient(weights, parts, random) {
      const { value, grad } = tf.valueAndGrad((flat) => {
        const w = layout.named(flat);
        return tf.addN(parts.map(([x, weight]) => tf.mul(summedLoss(w, x, random), weight / x.shape[0])));
      })(weights);
      return { loss: value, gradient: grad };
    },
    sample(weights, count, random) {
      const output = decode(layout.named(weights), noise(count, random));
      return arePixels ? tf.sigmoid(output) : output;
    },
  };
}
