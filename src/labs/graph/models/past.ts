// The events that queries may read, indexed by entity. Ages are in steps: each distinct time is one.
import { groupByKey, range } from '../../../core/arrays';

/** The ages at which an event counts half, for each decayed count. */
const HALF_LIVES = [1, 4, 16, 64, Infinity];
export const SPANS = 5;
/** Places among them, named as if a step were a day. */
export const LAST = 0;
export const WEEKS = 2;
export const MONTHS = 3;
export const EVER = 4;

/** Less is taken for 0, since arithmetic on far smaller numbers is slow. */
const LEAST_WEIGHT = 1e-12;

/** Each event is here twice: as (s, r, o) under s, and as (o, r⁻¹, s) under o. */
export interface Past {
  /** How many steps come before a time. */
  stepAt(time: number): number;
  /** Entity e has the places `[starts[e], starts[e + 1])`, oldest first. */
  starts: Int32Array;
  relations: Int32Array;
  partners: Int32Array;
  steps: Int32Array;
  /** The time of each step. */
  times: Float64Array;
  /** The place after an entity's last event before a step. */
  endOf(entity: number, step: number): number;
  /** [ages, half-lives]. An event of the step just before has age 0, and weighs 1. */
  weights: Float32Array;
  /** Writes the decayed counts of an entity's events before a step: of them all, or of those with one relation. */
  count(entity: number, step: number, into: Float32Array, at: number): void;
  countIn(entity: number, relation: number, step: number, into: Float32Array, at: number): void;
}

interface Columns {
  entityCount: number;
  relationCount: number;
  subjects: Int32Array;
  relations: Int32Array;
  answers: Int32Array;
  times: Float64Array;
}

/** The first place in `[from, to)` whose value is not below `value`. */
function firstFrom(sorted: Float64Array, value: number, from = 0, to = sorted.length): number {
  while (from < to) {
    const middle = (from + to) >>> 1;
    if (sorted[middle] < value) from = middle + 1;
    else to = middle;
  }
  return from;
}

function decayTable(steps: number): Float32Array {
  return new Float32Array((steps + 1) * SPANS).map((_, i) => {
    const weight = 0.5 ** (Math.floor(i / SPANS) / HALF_LIVES[i % SPANS]);
    return weight < LEAST_WEIGHT ? 0 : weight;
  });
}

/** Each place's key is its series × `stepCount` + its step. Keys rise within an entity, so a count takes one search. */
function counter(keys: Float64Array, starts: Int32Array, stepCount: number, weights: Float32Array): Past['countIn'] {
  const sums = new Float32Array(keys.length * SPANS).fill(1);
  for (let entity = 0; entity + 1 < starts.length; entity++)
    for (let place = starts[entity] + 1; place < starts[entity + 1]; place++) {
      const age = keys[place] - keys[place - 1];
      if (age > keys[place] % stepCount) continue;
      for (let k = 0; k < SPANS; k++)
        sums[place * SPANS + k] += sums[(place - 1) * SPANS + k] * weights[age * SPANS + k];
    }
  return (entity, series, step, into, at) => {
    const key = series * stepCount + step;
    const last = firstFrom(keys, key, starts[entity], starts[entity + 1]) - 1;
    const age = last < starts[entity] ? step : key - 1 - keys[last];
    for (let k = 0; k < SPANS; k++) into[at + k] = age < step ? sums[last * SPANS + k] * weights[age * SPANS + k] : 0;
  };
}

/** `isRead` has an entry for each event. */
export function indexPast(queries: Columns, isRead: Uint8Array): Past {
  const read = new Int32Array(range(queries.times.length).filter((query) => isRead[query >> 1]));
  const distinct = new Float64Array(read)
    .map((query) => queries.times[query])
    .filter((time, i, all) => time !== all[i - 1]);
  const stepAt = (time: number): number => firstFrom(distinct, time);
  const sortedBy = (column: Int32Array, count: number, ids: Int32Array): { starts: Int32Array; ids: Int32Array } => {
    const { starts, order } = groupByKey(
      ids.map((query) => column[query]),
      count,
    );
    return { starts, ids: order.map((i) => ids[i]) };
  };
  const { starts, ids } = sortedBy(queries.subjects, queries.entityCount, read);
  const byRelation = sortedBy(
    queries.subjects,
    queries.entityCount,
    sortedBy(queries.relations, queries.relationCount, read).ids,
  ).ids;
  const stepOf = (query: number): number => stepAt(queries.times[query]);
  const [steps, stepCount] = [ids.map(stepOf), distinct.length + 1];
  const weights = decayTable(stepCount);
  const stepKeys = new Float64Array(steps);
  const relationKeys = new Float64Array(byRelation).map(
    (query) => queries.relations[query] * stepCount + stepOf(query),
  );
  const [countAll, countIn] = [stepKeys, relationKeys].map((keys) => counter(keys, starts, stepCount, weights));
  return {
    ...{ stepAt, starts, steps, weights, times: distinct },
    relations: ids.map((query) => queries.relations[query]),
    partners: ids.map((query) => queries.answers[query]),
    endOf: (entity, step) => firstFrom(stepKeys, step, starts[entity], starts[entity + 1]),
    count: (entity, step, into, at) => countAll(entity, 0, step, into, at),
    countIn,
  };
}
