import type { Bags } from '../../../compute/kernels/embedding';
import { groupByKey, type Ids } from '../../../core/arrays';
import type { Stream } from '../data/stream';
import { indexPast, type Past } from './past';

/**
 * Event e gives two queries: 2e is (s, r, ?), and 2e + 1 is (o, r⁻¹, ?), where r⁻¹ is relation R + r.
 * The arrays are indexed by query.
 */
export interface Queries {
  entityCount: number;
  /** 2R */
  relationCount: number;
  /** The time that a task spans, as a unit that suits any dataset. */
  taskLength: number;
  subjects: Int32Array;
  relations: Int32Array;
  answers: Int32Array;
  times: Float64Array;
  /**
   * What a query may read of its (s, r) before its time: the moments `[pastStart, pastEnd)`, oldest first.
   * In a forecast those are of all events, and otherwise of training events alone.
   */
  pastStart: Int32Array;
  pastEnd: Int32Array;
  /** The objects of each moment, and its time. */
  moments: Bags;
  momentTimes: Float64Array;
  /** All queries, in order of (s, r, time). */
  byPair: Int32Array;
  /** The same events, by entity. They are indexed when first asked for. */
  past(): Past;
}

/** The end of an event that a query asks for. */
export const [OBJECT, SUBJECT] = [0, 1] as const;
export type End = typeof OBJECT | typeof SUBJECT;

export const queriesFor = (events: Ids, end: End = OBJECT): Ids => events.map((event) => 2 * event + end);

export function bothQueries(events: Ids): Ids {
  const queries = new Uint32Array(2 * events.length);
  for (let i = 0; i < queries.length; i++) queries[i] = 2 * events[i >> 1] + (i & 1);
  return queries;
}

export function pick(column: Int32Array, queries: Ids): Int32Array {
  const picked = new Int32Array(queries.length);
  for (let i = 0; i < queries.length; i++) picked[i] = column[queries[i]];
  return picked;
}

/** The embedding rows of some queries' relations, which come after the entities' rows. */
export function relationRows({ relations, entityCount }: Queries, queries: Ids): Int32Array {
  return pick(relations, queries).map((relation) => entityCount + relation);
}

export function indexQueries(stream: Stream): Queries {
  const count = 2 * stream.times.length;
  const [entityCount, relationCount] = [stream.entityNames.length, 2 * stream.relationNames.length];
  const column = (forward: Uint32Array, inverse: Uint32Array, offset = 0): Int32Array =>
    new Int32Array(count).map((_, query) => (query & 1 ? inverse[query >> 1] + offset : forward[query >> 1]));
  const subjects = column(stream.subjects, stream.objects);
  const relations = column(stream.relations, stream.relations, relationCount / 2);
  const answers = column(stream.objects, stream.subjects);
  const times = new Float64Array(count).map((_, query) => stream.times[query >> 1]);

  // Events are in order of time, so two stable sorts put queries in order of (s, r, time).
  const byRelation = groupByKey(relations, relationCount).order;
  const theirSubjects = byRelation.map((query) => subjects[query]);
  const byPair = groupByKey(theirSubjects, entityCount).order.map((i) => byRelation[i]);
  const isRead = new Uint8Array(stream.times.length).fill(Number(stream.isForecast));
  for (const { train } of stream.tasks) for (const event of train) isRead[event] = 1;

  const [pastStart, pastEnd] = [new Int32Array(count), new Int32Array(count)];
  const [starts, ids, momentTimes]: number[][] = [[], [], []];
  let [pairStart, before] = [0, 0];
  byPair.forEach((query, place) => {
    const previous = byPair[place - 1];
    const samePair = subjects[query] === subjects[previous] && relations[query] === relations[previous];
    if (!samePair) pairStart = starts.length;
    if (!samePair || times[query] !== times[previous]) before = starts.length;
    [pastStart[query], pastEnd[query]] = [pairStart, before];
    if (!isRead[query >> 1]) return;
    if (starts.length === before) {
      starts.push(ids.length);
      momentTimes.push(times[query]);
    }
    ids.push(answers[query]);
  });
  starts.push(ids.length);

  let past: Past | undefined;
  const columns = { entityCount, relationCount, subjects, relations, answers, times };
  return {
    ...{ ...columns, taskLength: stream.taskLength, byPair, pastStart, pastEnd },
    moments: { starts: Int32Array.from(starts), ids: Int32Array.from(ids) },
    momentTimes: Float64Array.from(momentTimes),
    past: () => (past ??= indexPast(columns, isRead)),
  };
}

/** (r)⁻¹ is R + r, and (R + r)⁻¹ is r. */
export const inverseOf = ({ relationCount }: Queries, relation: number): number =>
  (relation + relationCount / 2) % relationCount;

/**
 * Any one query, given queries that read every event. Its number is 2: the first event stays, since a model may count
 * time from it.
 */
export function oneQuery(queries: Queries, subject: number, relation: number, time: number): Queries {
  const { byPair, subjects, relations, times, pastStart, pastEnd } = queries;
  const last = byPair.findLast(
    (query) => subjects[query] === subject && relations[query] === relation && times[query] < time,
  );
  // Its own moment follows its past.
  const [start, end] = last === undefined ? [0, 0] : [pastStart[last], pastEnd[last] + 1];
  const withOwn = (column: Int32Array, value: number): Int32Array => Int32Array.of(column[0], column[1], value);
  return {
    ...queries,
    subjects: withOwn(subjects, subject),
    relations: withOwn(relations, relation),
    answers: withOwn(queries.answers, 0),
    times: Float64Array.of(times[0], times[1], time),
    pastStart: withOwn(pastStart, start),
    pastEnd: withOwn(pastEnd, end),
  };
}
