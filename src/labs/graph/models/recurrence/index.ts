import * as tf from '@tensorflow/tfjs';
import type { Ids } from '../../../../core/arrays';
import { defineModel } from '../model';
import { MONTHS, SPANS, WEEKS } from '../past';
import type { Queries } from '../queries';

/** What an event in another relation counts for, and then any event of the object's. */
const [ANY_RELATION, ANY_SUBJECT] = [0.02, 1e-6];

function repeating(queries: Queries, ids: Ids, halfLife: number): Float32Array {
  const { entityCount, pastStart, pastEnd, moments, momentTimes, taskLength } = queries;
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
  return scores;
}

function backingOff(queries: Queries, ids: Ids): Float32Array {
  const [past, { entityCount, subjects, relations, times }] = [queries.past(), queries];
  const [scores, counts] = [new Float32Array(ids.length * entityCount), new Float32Array(SPANS)];
  const busy = new Float32Array(entityCount);
  ids.forEach((query, row) => {
    const [subject, step] = [subjects[query], past.stepAt(times[query])];
    if (times[query] !== times[ids[row - 1]])
      for (let entity = 0; entity < entityCount; entity++) {
        past.count(entity, step, counts, 0);
        busy[entity] = ANY_SUBJECT * counts[MONTHS];
      }
    scores.set(busy, row * entityCount);
    for (let place = past.starts[subject], end = past.endOf(subject, step); place < end; place++)
      scores[row * entityCount + past.partners[place]] +=
        past.weights[(step - 1 - past.steps[place]) * SPANS + WEEKS] *
        (Number(past.relations[place] === relations[query]) + ANY_RELATION);
  });
  return scores;
}

export default defineModel({
  name: 'recurrence',
  title: 'Recurrence baseline',
  summary: 'Is never trained: it ranks objects by how often and how lately they came with (s, r) before.',
  untrained: true,
  settings: {
    backOff: {
      label: 'Back-off',
      help: 'For the recurrence baseline: after what (s, r) had, rank what s had in any relation, and then whoever is busy.',
      default: 'off',
      choices: { off: 'Off', on: 'On' },
      addedLater: true,
    },
    halfLife: {
      label: 'Half-life',
      help: 'For the recurrence baseline: the age, in tasks, at which an event counts half.',
      default: 1,
      min: 0.001,
      max: 1e6,
      onlyWith: ['backOff', 'off'],
    },
  },
  build: (queries, { backOff, halfLife }) => ({
    parameters: { embeddings: { shape: [queries.entityCount + queries.relationCount, 1], bound: 0 } },
    // Queries are numbered in order of time, and those of one time share much.
    arrange: (ids) => ids.toSorted(),
    logits: (_, ids) =>
      tf.tensor2d(backOff === 'on' ? backingOff(queries, ids) : repeating(queries, ids, halfLife), [
        ids.length,
        queries.entityCount,
      ]),
  }),
});
