import * as tf from '@tensorflow/tfjs';
import type { Flat } from '../core/learner';
import type { Snapshot } from '../results/record';

export async function withWeights<T>(
  { weights }: Pick<Snapshot, 'weights'>,
  use: (weights: Flat) => Promise<T>,
): Promise<T> {
  const tensor = tf.tensor1d(weights);
  return use(tensor).finally(() => tensor.dispose());
}
