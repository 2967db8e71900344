import * as tf from '@tensorflow/tfjs';
import { bestOf, flatten, rowsOf } from '../../../clustering/vectors';
import { readBack, upload } from '../../../compute/kernel';
import { columnSums, linear } from '../../../compute/kernels/linear';
import type { Named } from '../../../compute/parameters';
import { device } from '../../../compute/program';
import { evenBatches, mean, range, sum, type Ids } from '../../../core/arrays';
import type { Classifier, Inputs, Variation } from '../../../core/classifier';
import type { Flat, Learner, Scores } from '../../../core/learner';
import { finish, type Work } from '../../../core/work';
import { summedFisher } from './fisher';
import { lossOf, type Examples } from './loss';
import type { Perceptron } from './perceptron';

/** The share of the hidden units that no test example of a task turns on. */
export const DEAD_UNITS = 'dead_units';

const AT_ONCE = 512;

export interface ClassLearner extends Learner {
  classifier: Classifier<ClassLearner>;
  fisher: NonNullable<Learner['fisher']>;
  /** [inputs, outputs]. The highest score in a row is the answer. */
  scores(weights: Flat, inputs: Inputs): tf.Tensor;
}

export const answerIn = (scores: Float32Array): number => bestOf(scores.length, (output) => scores[output]);

export function classLearner(
  model: Perceptron,
  examples: Examples,
  { masks, prototypes }: Variation = {},
): ClassLearner {
  const { vectors } = examples;
  const { heads, outputs, hiddenUnits } = model;
  const featureWidth = hiddenUnits[hiddenUnits.length - 1];
  const tasksOf = (ids: Ids): Int32Array => new Int32Array(ids.map(examples.taskOf));
  const labelsOf = (ids: Ids): Int32Array => new Int32Array(ids.map(examples.outputOf));
  const inputsIn = (values: Float32Array, ids: Ids): Inputs => ({
    values: upload(values, [ids.length, vectors.width]),
    tasks: tasksOf(ids),
  });
  const inputsOf = (ids: Ids): Inputs => inputsIn(vectors.of(ids), ids);
  const usedAtOnce = (ids: Ids): Inputs => inputsIn(vectors.briefly(ids), ids);
  const featuresOf = (named: Named, inputs: Inputs): tf.Tensor =>
    model.activities(named, inputs, masks)[hiddenUnits.length];

  function forward(weights: Flat, inputs: Inputs): { features: tf.Tensor; logits: tf.Tensor } {
    const named = model.named(weights);
    const features = featuresOf(named, inputs);
    return { features, logits: model.logits(named, features, inputs.tasks) };
  }

  async function* readRows(weights: Flat, ids: Ids, part: 'features' | 'logits'): Work<Float32Array[]> {
    const rows: Float32Array[] = [];
    for (const batch of evenBatches(ids, AT_ONCE)) {
      yield;
      const values = await readBack(() => forward(weights, usedAtOnce(batch))[part]);
      rows.push(...rowsOf(values, values.length / batch.length));
    }
    return rows;
  }

  return {
    metrics: ['accuracy', DEAD_UNITS],
    watched: ['accuracy'],
    queriesPerExample: 1,
    weightCount: model.weightCount,
    shapes: model.shapes,
    floatsPerExample: Math.max(vectors.width, sum(hiddenUnits), heads * outputs),
    smallestBatch: AT_ONCE,
    initialWeights: model.initialWeights,
    classifier: {
      inputWidth: vectors.width,
      arePixels: vectors.shape !== undefined,
      ...{ hiddenUnits, heads, outputs, inputsOf, labelsOf, forward },
      varied: (variation) => classLearner(model, examples, variation),
    },

    gradient(weights, terms, random) {
      const { value, grad } = tf.valueAndGrad((flat) => lossOf(flat, terms, { model, examples, masks }, random))(
        weights,
      );
      return { loss: value, gradient: grad };
    },

    scores(weights, inputs) {
      const { features, logits } = forward(weights, inputs);
      return prototypes ? linear(features, prototypes(weights)) : logits;
    },

    async *evaluate(weights, ids): Work<Scores> {
      if (ids.length === 0 || examples.hasHead?.(examples.taskOf(ids[0])) === false) return {};
      const [named, means] = tf.tidy(() => [model.named(weights), prototypes?.(weights)] as [Named, tf.Tensor]);
      const activity = new Float32Array(sum(hiddenUnits));
      let right = 0;
      try {
        for (const batch of evenBatches(ids, AT_ONCE)) {
          const found = tf.tidy(() => {
            const inputs = usedAtOnce(batch);
            const hidden = model.activities(named, inputs, masks).slice(1);
            const features = hidden[hidden.length - 1];
            const scores = prototypes ? linear(features, means) : model.logits(named, features, inputs.tasks);
            return [scores, ...hidden.map((layer) => columnSums(layer))];
          });
          const [scores, ...sums] = await Promise.all(found.map((tensor) => tensor.data<'float32'>())).finally(() =>
            tf.dispose(found),
          );
          const labels = labelsOf(batch);
          right += scores.every(Number.isFinite)
            ? rowsOf(scores, outputs).filter((row, i) => answerIn(row) === labels[i]).length
            : NaN;
          flatten(sums).forEach((total, unit) => (activity[unit] += total));
          await device().flush();
          yield;
        }
      } finally {
        tf.dispose([named, means]);
      }
      return { accuracy: right / ids.length, [DEAD_UNITS]: mean(activity.map((total) => Number(total === 0))) };
    },

    logits: (weights, ids) => readRows(weights, ids, 'logits'),

    async represent(weights, ids) {
      const table = flatten(await finish(readRows(weights, ids, 'features')));
      return { table, width: featureWidth, parts: 1, rows: range(ids.length) };
    },

    async *fisher(weights, ids) {
      let total = tf.zerosLike(weights);
      try {
        for (const batch of evenBatches(ids, AT_ONCE)) {
          yield 'Computing Fisher';
          const [before, logits] = [total, await readBack(() => forward(weights, usedAtOnce(batch)).logits)];
          total = tf.tidy(() => {
            const [named, inputs] = [model.named(weights), usedAtOnce(batch)];
            return tf.add(
              before,
              summedFisher(model, named, model.activities(named, inputs, masks), logits, inputs.tasks),
            );
          });
          before.dispose();
          await device().flush();
        }
        return tf.div(total, ids.length);
      } finally {
        total.dispose();
      }
    },
  };
}
