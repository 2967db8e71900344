// RE-NET with mean pooling, from "Recurrent Event Network: Autoregressive Structure Inference over Temporal Knowledge
// Graphs" (Jin et al., 2020), as "History Repeats" uses it.
import { sideBySide } from '../../../../compute/kernels/blocks';
import { sampledLinear } from '../../../../compute/kernels/decoder';
import { embed, embedMean } from '../../../../compute/kernels/embedding';
import { gru } from '../../../../compute/kernels/gru';
import { linear } from '../../../../compute/kernels/linear';
import { dim, dropout } from '../../../../compute/parameters';
import { defineModel, embeddingTable } from '../model';
import { pick, relationRows } from '../queries';
import { historyKey, longestHistoryFirst, packHistories } from './history';

export default defineModel({
  name: 'renet',
  title: 'RE-NET',
  summary: 'A GRU reads what (s, r) did lately, and a linear layer scores every entity.',
  settings: {
    dim,
    dropout,
    history: {
      label: 'History',
      help: 'How many earlier moments of (subject, relation) the model reads.',
      default: 10,
      min: 0,
      max: 100,
      whole: true,
    },
    shortcuts: {
      label: 'Shortcuts',
      help: 'Quicker training on a CPU: 8-bit products with relaxed SIMD, and a sampled gradient if there are over 256 entities. Scoring stays exact.',
      default: 'off',
      choices: { off: 'Off', on: 'On' },
      addedLater: true,
    },
  },
  build(queries, { dim: d, history, shortcuts }) {
    const { entityCount } = queries;
    const [gruBound, decoderBound] = [1 / Math.sqrt(d), 1 / Math.sqrt(3 * d)];
    return {
      parameters: {
        embeddings: embeddingTable(queries, d),
        inputWeight: { shape: [3 * d, 3 * d], bound: gruBound },
        hiddenWeight: { shape: [3 * d, d], bound: gruBound },
        inputBias: { shape: [3 * d], bound: gruBound },
        hiddenBias: { shape: [3 * d], bound: gruBound },
        decoderWeight: { shape: [entityCount, 3 * d], bound: decoderBound },
        decoderBias: { shape: [entityCount], bound: decoderBound },
      },
      floatsPerQuery: 4 * d * Math.max(1, history),
      keyOf: (query) => historyKey(queries, query),
      arrange: (ids) => longestHistoryFirst(queries, ids, history),
      logits(w, ids, drop, random) {
        // Scores are always exact.
        const isQuick = shortcuts === 'on' && random !== undefined;
        const { bags, packing } = packHistories(queries, ids, history);
        const x = drop(embedMean(w.embeddings, bags, 3)); // [moments, 3d]: [mean of objects : e_s : e_r]
        const inputs = linear(x, w.inputWeight, w.inputBias, isQuick);
        const h = gru(inputs, w.hiddenWeight, w.hiddenBias, packing, isQuick); // [queries, d]
        const subject = embed(w.embeddings, pick(queries.subjects, ids));
        const relation = embed(w.embeddings, relationRows(queries, ids));
        const decoding = [drop(sideBySide(subject, h, relation)), w.decoderWeight, w.decoderBias] as const;
        return isQuick ? sampledLinear(...decoding, random) : linear(...decoding);
      },
    };
  },
});
