import * as tf from '@tensorflow/tfjs';

/** −Σ [y log σ(z) + (1 − y) log(1 − σ(z))] = Σ [log(1 + eᶻ) − yz], over every logit z and its target y. */
export const binaryCrossEntropy = (logits: tf.Tensor, targets: tf.Tensor): tf.Tensor =>
  tf.sum(tf.sub(tf.softplus(logits), tf.mul(logits, targets)));
