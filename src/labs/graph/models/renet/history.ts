import type { Bags } from '../../../../compute/kernels/embedding';
import type { Packing } from '../../../../compute/kernels/gru';
import { groupByKey, type Ids } from '../../../../core/arrays';
import type { Queries } from '../queries';

function historyLengths({ pastStart, pastEnd }: Queries, ids: Ids, history: number): Ids {
  return ids.map((query) => Math.min(history, pastEnd[query] - pastStart[query]));
}

/** The same for queries with the same subject, relation and moments before them, and for no others. */
export function historyKey({ pastStart, pastEnd, subjects, relations, relationCount }: Queries, query: number): number {
  return pastEnd[query] > pastStart[query] ? -pastEnd[query] : subjects[query] * relationCount + relations[query];
}

export function longestHistoryFirst(queries: Queries, ids: Ids, history: number): Ids {
  const shortfalls = historyLengths(queries, ids, history).map((length) => history - length);
  const { order } = groupByKey(shortfalls, history + 1);
  return ids.map((_, i) => ids[order[i]]);
}

/**
 * The last `history` moments of each query, packed for the GRU. The queries must come longest first.
 * A moment is three bags of embedding rows: its objects, the subject and the relation.
 */
export function packHistories(queries: Queries, ids: Ids, history: number): { bags: Bags; packing: Packing } {
  const { moments, pastEnd, subjects, relations, entityCount } = queries;
  const lengths = historyLengths(queries, ids, history);
  let rowCount = 0;
  let entryCount = 0;
  for (let i = 0; i < ids.length; i++) {
    const end = pastEnd[ids[i]];
    rowCount += lengths[i];
    entryCount += 2 * lengths[i] + moments.starts[end] - moments.starts[end - lengths[i]];
  }

  const bags = { starts: new Int32Array(3 * rowCount + 1), ids: new Int32Array(entryCount) };
  const stepStarts = new Int32Array(lengths[0] + 1);
  let bag = 0;
  let entry = 0;
  for (let step = 0; step < lengths[0]; step++) {
    for (let i = 0; i < ids.length && step < lengths[i]; i++) {
      const query = ids[i];
      const moment = pastEnd[query] - lengths[i] + step;
      for (let j = moments.starts[moment]; j < moments.starts[moment + 1]; j++) bags.ids[entry++] = moments.ids[j];
      bags.starts[++bag] = entry;
      bags.ids[entry++] = subjects[query];
      bags.starts[++bag] = entry;
      bags.ids[entry++] = entityCount + relations[query];
      bags.starts[++bag] = entry;
    }
    stepStarts[step + 1] = bag / 3;
  }
  return { bags, packing: { sequences: ids.length, starts: stepStarts } };
}
