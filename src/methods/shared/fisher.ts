import * as tf from '@tensorflow/tfjs';
import { addSquares } from '../../compute/kernels/optimiser';
import { device } from '../../compute/program';
import { evenBatches } from '../../core/arrays';
import type { Flat } from '../../core/learner';
import type { Work } from '../../core/work';
import type { Context } from '../../training/method';

/** Every export carries this name, or the lab's own, because libraries differ on what they call the Fisher information. */
export const FISHER_ESTIMATOR = 'sampled-labels-squared-batch-sum';

const QUERIES_A_BATCH = 128;

/**
 * The diagonal Fisher information: the mean, over the task's training queries, of one query's squared gradient.
 * With labels drawn from the model, those gradients are independent and have mean zero. So the square of a batch's
 * sum is an unbiased estimate of the sum of their squares, at the price of one ordinary backward pass.
 */
export async function* fisher(at: Pick<Context, 'learner' | 'weights' | 'task' | 'random'>): Work<Flat> {
  const { learner, weights, task } = at;
  if (learner.fisher) return yield* learner.fisher(weights, task.train);
  const random = at.random('fisher');
  let total = tf.zerosLike(weights);
  try {
    for (const ids of evenBatches(random.shuffled(task.train), QUERIES_A_BATCH / learner.queriesPerExample)) {
      yield 'Estimating Fisher';
      const before = total;
      total = tf.tidy(() => {
        const { gradient } = learner.gradient(weights, [{ ids, target: 'sampled', weight: ids.length }], random);
        return addSquares(before, gradient);
      });
      before.dispose();
      await device().flush();
    }
    return tf.div(total, task.train.length * learner.queriesPerExample);
  } finally {
    total.dispose();
  }
}
