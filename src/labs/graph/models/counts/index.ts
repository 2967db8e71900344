// logit(o) = an embedding score of (s, r, o) + a linear function of how busy o has been + a small network on the counts
// that link s to o. The last term is computed only for the candidates that the past suggests.
import * as tf from '@tensorflow/tfjs';
import { upload } from '../../../../compute/kernel';
import { sideBySide } from '../../../../compute/kernels/blocks';
import { embed, embedSum } from '../../../../compute/kernels/embedding';
import { addEntries } from '../../../../compute/kernels/entries';
import { rectifiedSum } from '../../../../compute/kernels/layer';
import { linear } from '../../../../compute/kernels/linear';
import { dim, dropout } from '../../../../compute/parameters';
import { range, type Ids } from '../../../../core/arrays';
import { defineModel, embeddingTable } from '../model';
import { SPANS } from '../past';
import { pick, relationRows, type Queries } from '../queries';
import { CandidateFinder, FEATURES, MOST_CANDIDATES, rowOf, ROWS_A_RELATION, squash } from './candidates';

/** Every entity's decayed counts at each distinct time of some queries: [times × entities, half-lives]. */
function busyAt(queries: Queries, ids: Ids): { counts: tf.Tensor; rowOf: Int32Array; rows: number } {
  const [past, { entityCount }] = [queries.past(), queries];
  const steps = Int32Array.from(ids, (query) => past.stepAt(queries.times[query]));
  const distinct = [...new Set(steps)];
  const counts = new Float32Array(distinct.length * entityCount * SPANS);
  distinct.forEach((step, row) => {
    for (let entity = 0; entity < entityCount; entity++)
      past.count(entity, step, counts, (row * entityCount + entity) * SPANS);
  });
  return {
    counts: upload(squash(counts), [distinct.length * entityCount, SPANS]),
    rowOf: steps.map((step) => distinct.indexOf(step)),
    rows: distinct.length,
  };
}

export default defineModel({
  name: 'counts',
  title: 'Counts',
  summary: 'Reads decayed counts of the past beside its embeddings. What lies in the counts cannot be forgotten.',
  settings: {
    dim,
    dropout,
    countUnits: {
      label: 'Count units',
      help: 'Units in each of the two hidden layers that read the counts.',
      default: 64,
      min: 1,
      max: 512,
      whole: true,
    },
  },
  build(queries, { dim: d, countUnits: units }) {
    const { entityCount, relationCount } = queries;
    const everyEntity = Int32Array.from(range(entityCount));
    const dense = (outputs: number, inputs: number): { shape: number[]; bound: number } => ({
      shape: [outputs, inputs],
      bound: 1 / Math.sqrt(inputs),
    });
    let finder: CandidateFinder | undefined;
    return {
      parameters: {
        embeddings: { ...embeddingTable(queries, d), bound: 0.17 },
        mix: dense(d, 5 * d),
        mixBias: { shape: [d], bound: 0 },
        busy: dense(1, SPANS),
        first: dense(units, FEATURES),
        firstBias: { shape: [units], bound: 0.1 },
        links: { shape: [relationCount * ROWS_A_RELATION, units], bound: 0.02 },
        second: dense(units, units),
        secondBias: { shape: [units], bound: 0.1 },
        output: { shape: [1, units], bound: 0.17 },
        outputByRelation: { shape: [relationCount, units], bound: 0.02 },
      },
      floatsPerQuery: Math.max(2 * MOST_CANDIDATES * Math.max(units, FEATURES), (entityCount * SPANS) / 2),
      sharesTimes: true,
      arrange: (ids) => ids.toSorted(),
      logits(w, ids, drop) {
        const { entries, ...found } = (finder ??= new CandidateFinder(queries)).find(ids);

        const subject = embed(w.embeddings, pick(queries.subjects, ids));
        const relation = embed(w.embeddings, relationRows(queries, ids));
        const partners = found.shares.map((shares) => embedSum(w.embeddings, entries, shares));
        const query = linear(
          drop(sideBySide(subject, relation, tf.mul(subject, relation), ...partners)),
          w.mix,
          w.mixBias,
        );
        const logits = linear(drop(query), embed(w.embeddings, everyEntity));

        const busy = busyAt(queries, ids);
        const table = tf.reshape(linear(busy.counts, w.busy), [busy.rows, entityCount]);

        const features = upload(found.features, [entries.ids.length, FEATURES]);
        const first = rectifiedSum(
          linear(features, w.first, w.firstBias),
          embedSum(w.links, found.links, found.linkWeights),
        );
        const keys = rectifiedSum(first, linear(first, w.second, w.secondBias));
        const asked = pick(queries.relations, ids).map((own) => rowOf(queries, own));
        const output = tf.add(embed(w.outputByRelation, asked), w.output);
        return addEntries(logits, { table, rowOf: busy.rowOf }, { keys, queries: output, entries });
      },
    };
  },
});
