import * as tf from '@tensorflow/tfjs';
import { defineModel } from '../model';

export default defineModel({
  name: 'recurrence',
  title: 'Recurrence baseline',
  summary:
    'Is never trained: it ranks objects by how often and how lately they came with (s, r) in earlier training events.',
  untrained: true,
  settings: {
    halfLife: {
      label: 'Half-life',
      help: 'For the recurrence baseline: the age, in tasks, at which an event counts half.',
      default: 1,
      min: 0.001,
      max: 1e6,
    },
  },
  build({ entityCount, relationCount, pastStart, pastEnd, moments, momentTimes, taskLength }, { halfLife }) {
    return {
      parameters: { embeddings: { shape: [entityCount + relationCount, 1], bound: 0 } },
      logits(_, ids) {
        const scores = new Float32Array(ids.length * entityCount);
        ids.forEach((query, row) => {
          // Ages are counted from the latest moment. That changes no ranking, and keeps a stale history from rounding to 0.
          const latest = momentTimes[pastEnd[query] - 1];
          for (let moment = pastStart[query]; moment < pastEnd[query]; moment++) {
            const weight = Math.fround(0.5 ** ((latest - momentTimes[moment]) / (halfLife * taskLength)));
            for (let i = moments.starts[moment]; i < moments.starts[moment + 1]; i++)
              scores[row * entityCount + moments.ids[i]] += weight;
          }
        });
        return tf.tensor2d(scores, [ids.length, entityCount]);
      },
    };
  },
});
