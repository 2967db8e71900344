// DER++:  L(B) + a · mean of (z − z*)² over B_M + b · L(B_M)
// B_M is a batch from the buffer, z the model's logits on it, and z* the logits that were stored with its examples.

import * as tf from '@tensorflow/tfjs';
import { crossEntropy } from '../../compute/kernels/softmax';
import { concatIds, range } from '../../core/arrays';
import { InputError } from '../../core/errors';
import type { Logits } from '../../core/learner';
import type { Settings } from '../../core/settings';
import { bytesInWords } from '../../core/text';
import { defineMethod } from '../../training/method';
import { admitAtRandom, type ReplayBuffer } from '../shared/buffer';
import { buffer } from '../shared/settings';

const weight = { default: 0.5, min: 0, max: 1e6, sweep: [0, 0.1, 0.5, 1] };
const settings = {
  buffer,
  derLogits: { label: 'DER++ logits', help: 'The weight of the squared error to the stored logits.', ...weight },
  derLabels: { label: 'DER++ labels', help: "The weight of cross-entropy on the stored examples' labels.", ...weight },
} satisfies Settings;

/** A graph has a logit for every entity, and each checkpoint holds a copy of them all. */
const MOST_BYTES = 400e6;

/** `logits` are those of the buffer's examples, in their order. */
export default defineMethod<typeof settings, { buffer: ReplayBuffer; logits: Float32Array[] }>({
  name: 'derpp',
  title: 'DER++',
  kind: 'memory',
  summary:
    'Dark experience replay: stored examples keep the logits that they had, and both those and the labels are replayed.',
  citation: 'Buzzega et al. (2020), "Dark Experience for General Continual Learning: a Strong, Simple Baseline"',
  needs: 'logits',
  settings,

  async *consolidate(at) {
    const { learner, weights, kept } = at;
    if (!learner.logits) throw new InputError('DER++ needs a model whose logits can be stored.');
    const next = admitAtRandom({ ...at, kept: kept?.buffer });
    const [stored, newcomers] = [concatIds(next), next[next.length - 1]];
    const [one] = yield* learner.logits(weights, at.task.train.subarray(0, 1));
    const bytes = stored.length * one.byteLength;
    if (bytes > MOST_BYTES)
      throw new InputError(`DER++ would store ${bytesInWords(bytes)} of logits, which is too much. Lower buffer.`);
    const all = [...(kept?.logits ?? []), ...(yield* learner.logits(weights, newcomers))];
    const places = new Map(Array.from(concatIds([...(kept?.buffer ?? []), newcomers]), (id, place) => [id, place]));
    return { buffer: next, logits: Array.from(stored, (id) => all[places.get(id) as number]) };
  },

  terms(terms, { kept, random, settings: { derLogits, derLabels } }) {
    const stored = concatIds(kept.buffer);
    const places = random('replay batch').sample(range(stored.length), terms[0].ids.length);
    const onLogits = ({ logits, labels, teacher = logits, scale }: Logits): tf.Tensor => {
      const error = tf.sum(tf.mean(tf.squaredDifference(logits, teacher), 1));
      return tf.add(tf.mul(error, derLogits * scale), crossEntropy(logits, labels, derLabels * scale));
    };
    const teacherLogits = Array.from(places, (place) => kept.logits[place]);
    return [...terms, { ids: places.map((place) => stored[place]), weight: 1, teacherLogits, onLogits }];
  },
  stored: (kept) => concatIds(kept.buffer),
  cost: (values, past) => ({ extraGradients: Math.min(1, values.buffer, past) }),
});
