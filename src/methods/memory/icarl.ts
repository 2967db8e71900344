// iCaRL trains on D_t ∪ M by  −Σ_c [y_c log σ(z_c) + (1 − y_c) log(1 − σ(z_c))],
// where y is the label, one-hot, except that for each old class it is the previous model's σ(z_c).
// It answers by the class whose stored examples have the nearest mean of φ, the features scaled to length 1.

import * as tf from '@tensorflow/tfjs';
import { addScaled, bestOf, centroid, dot as vectorDot, rowsOf } from '../../clustering/vectors';
import { readBack, upload } from '../../compute/kernel';
import { embedMean } from '../../compute/kernels/embedding';
import { linear } from '../../compute/kernels/linear';
import { unitRows } from '../../compute/kernels/unit-rows';
import { concatIds, range, startsOf, type Ids } from '../../core/arrays';
import type { Classifier } from '../../core/classifier';
import { InputError } from '../../core/errors';
import type { Flat, Logits } from '../../core/learner';
import type { Work } from '../../core/work';
import { classifierOf, defineMethod } from '../../training/method';
import { binaryCrossEntropy } from '../shared/binary-cross-entropy';
import { buffer } from '../shared/settings';

interface Kept {
  /** M, by class. Each list is in the order of herding, so the start of it is the best shorter one. */
  memory: Ids[];
  /** What the class means are of. While a task is learned, its classes have random examples here. */
  exemplars: Ids[];
  teacher?: Flat;
}

const unitFeatures = (model: Classifier, weights: Flat, ids: Ids): tf.Tensor =>
  unitRows(model.forward(weights, model.inputsOf(ids)).features);

/** Each class's examples among some ids, after those that M has of it, and how many of them a class may keep. */
function candidates(model: Classifier, memory: Ids[], ids: Ids, size: number): { byClass: Ids[]; places: number } {
  const labels = model.labelsOf(ids);
  const byClass = memory.map((held, label) => concatIds([held, ids.filter((_, i) => labels[i] === label)]));
  const classes = byClass.filter(({ length }) => length > 0).length;
  if (size < classes)
    throw new InputError(`iCaRL keeps an example of every class, so buffer must be ${classes} or more.`);
  return { byClass, places: Math.floor(size / classes) };
}

/** The k-th pick is the example that brings the mean of the first k nearest to μ, the mean of all. */
async function* herd(features: tf.Tensor, count: number): Work<number[]> {
  const rows = rowsOf(await features.data<'float32'>(), features.shape[1] as number);
  const [mean, lengths] = [centroid(rows), rows.map((row) => vectorDot(row, row))];
  // It is kμ less the picks so far, and the next pick is the row nearest to it.
  const wanted = mean.slice();
  const picks = new Set<number>();
  while (picks.size < Math.min(count, rows.length)) {
    yield 'Herding';
    const along = await readBack(() => linear(features, upload(wanted.slice(), [1, mean.length])));
    const pick = bestOf(rows.length, (i) => (picks.has(i) ? -Infinity : 2 * along[i] - lengths[i] || 0));
    picks.add(pick);
    addScaled(wanted, rows[pick], -1);
    addScaled(wanted, mean, 1);
  }
  return [...picks];
}

export default defineMethod<{ buffer: typeof buffer }, Kept>({
  name: 'icarl',
  title: 'iCaRL',
  kind: 'memory',
  summary: "Keeps each class's most typical examples, distils the old classes, and answers by the nearest class mean.",
  citation: 'Rebuffi et al. (2017), "iCaRL: Incremental Classifier and Representation Learning"',
  needs: 'classes',
  settings: { buffer },

  beforeTask({ learner, kept, task, settings }) {
    const model = classifierOf(learner);
    // An update may add classes.
    const memory = Array.from({ length: model.outputs }, (_, label) => kept?.memory[label] ?? new Uint32Array());
    const { byClass, places } = candidates(model, memory, task.train, settings.buffer);
    return { ...kept, memory, exemplars: byClass.map((ids) => ids.slice(0, places)) };
  },

  pool: (ids, { kept }) => concatIds([ids, ...kept.memory]),

  terms([batch, ...others], { learner, kept }) {
    const isOld = Float32Array.from(kept.memory, ({ length }) => Number(length > 0));
    const onLogits = ({ logits, examples, teacher, scale }: Logits): tf.Tensor => {
      const truth = new Float32Array(logits.size);
      const labels = classifierOf(learner).labelsOf(examples);
      labels.forEach((label, row) => (truth[row * isOld.length + label] = 1 - isOld[label]));
      const distilled = teacher ? tf.mul(tf.sigmoid(teacher), upload(isOld)) : 0;
      return tf.mul(binaryCrossEntropy(logits, tf.add(upload(truth, logits.shape), distilled)), scale);
    };
    return [{ ...batch, teacher: kept.teacher, onLogits }, ...others];
  },

  async *settle({ learner, weights, kept, task, settings }) {
    const model = classifierOf(learner);
    const { byClass, places } = candidates(model, kept.memory, task.train, settings.buffer);
    const memory = kept.memory.map((ids) => ids.slice(0, places));
    for (const [label, ids] of byClass.entries()) {
      if (ids.length === kept.memory[label].length) continue;
      const features = tf.tidy(() => unitFeatures(model, weights, ids));
      try {
        memory[label] = Uint32Array.from(yield* herd(features, places), (pick) => ids[pick]);
      } finally {
        features.dispose();
      }
    }
    return { weights, kept: { memory, exemplars: memory } };
  },

  consolidate: ({ weights, kept }) => ({ ...(kept as Kept), teacher: weights }),

  vary: ({ learner, kept: { exemplars } }) => ({
    prototypes(weights) {
      const ids = concatIds(exemplars);
      const classes = {
        starts: startsOf(exemplars.map(({ length }) => length)),
        ids: new Int32Array(range(ids.length)),
      };
      return unitRows(embedMean(unitFeatures(classifierOf(learner), weights, ids), classes));
    },
  }),
  stored: ({ memory }) => concatIds(memory),
  cost: (settings, past) => ({ extraExamples: Math.min(settings.buffer, past), extraGradients: 0.4, extraPasses: 2 }),
});
