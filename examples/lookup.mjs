// A model of a graph: RE-NET without its history.
import { defineModel } from 'forgetting-lab';
import { dim, dropout, embed, embeddingTable, linear, pick, relationRows, sideBySide } from 'forgetting-lab/parts';

export default defineModel({
  name: 'lookup',
  title: 'Lookup',
  summary: 'A linear layer scores every entity from [e_s : e_r].',
  settings: { dim, dropout },
  build: (queries, { dim: d }) => ({
    parameters: {
      embeddings: embeddingTable(queries, d),
      decoder: { shape: [queries.entityCount, 2 * d], bound: 1 / Math.sqrt(2 * d) },
    },
    logits(weights, ids, drop) {
      const subject = embed(weights.embeddings, pick(queries.subjects, ids));
      const relation = embed(weights.embeddings, relationRows(queries, ids));
      return linear(drop(sideBySide(subject, relation)), weights.decoder);
    },
  }),
});
