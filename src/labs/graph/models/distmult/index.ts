// DistMult, with the sinusoids of "Diachronic Embedding for Temporal Knowledge Graph Completion" (Goel et al., 2020).
// Only the entity that is asked about moves with time, so that one product still scores every answer.
import * as tf from '@tensorflow/tfjs';
import { embed } from '../../../../compute/kernels/embedding';
import { linear } from '../../../../compute/kernels/linear';
import { dim, dropout } from '../../../../compute/parameters';
import { range } from '../../../../core/arrays';
import { defineModel, embeddingTable } from '../model';
import { pick, relationRows } from '../queries';

export default defineModel({
  name: 'distmult',
  title: 'Diachronic DistMult',
  summary: 'Scores ⟨e_s + a_s ⊙ sin(ω_s τ + φ_s), e_r, e_o⟩, with τ counted in tasks. It reads no history.',
  settings: { dim, dropout },
  build(queries, { dim: d }) {
    const { entityCount, times, taskLength } = queries;
    const everyEntity = Int32Array.from(range(entityCount));
    const shape = [entityCount, d];
    return {
      parameters: {
        embeddings: embeddingTable(queries, d),
        amplitude: { shape, bound: 0.1 },
        frequency: { shape, bound: 1 },
        phase: { shape, bound: Math.PI },
      },
      floatsPerQuery: 2 * d,
      logits(w, ids, drop) {
        const subjects = pick(queries.subjects, ids);
        const inTasks = Float32Array.from(ids, (query) => (times[query] - times[0]) / taskLength);
        const time = tf.tensor2d(inTasks, [ids.length, 1]);
        const wave = tf.sin(tf.add(tf.mul(embed(w.frequency, subjects), time), embed(w.phase, subjects)));
        const subject = tf.add(embed(w.embeddings, subjects), tf.mul(embed(w.amplitude, subjects), wave));
        const relation = embed(w.embeddings, relationRows(queries, ids));
        return linear(drop(tf.mul(subject, relation)), embed(w.embeddings, everyEntity));
      },
    };
  },
});
