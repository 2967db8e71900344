// Decayed counts of what links one query's subject to other entities: their own events, and paths of two steps.
import { LAST, MONTHS, SPANS, WEEKS } from '../past';
import { inverseOf, type Queries } from '../queries';

/** Where each group of an entity's sums begins, and how many there are. As plain numbers, they are compiled in. */
export const ANY = 0;
export const SAME = 5;
const INVERSE = 10;
const RECENCY = 15;
export const PATHS = 17;
export const SUMS = 22;

/** These bound the work of a query, however busy an entity has been. */
const MOST_EVENTS = { ofSubject: 4096, ofBridge: 128 };

/** It is used again for each query, since the sums of few entities are not 0. */
export class Sums {
  /** [entities, SUMS] */
  readonly values: Float32Array;
  /** `ANY` and `SAME`, summed over all the partners. */
  readonly totals = new Float32Array(2 * SPANS);
  /** The first `count` have sums: the subject's partners, and then those that only a path reaches. */
  readonly reached: Int32Array;
  count = 0;
  /** The place of each partner's latest event, and for each place from `from` on, that of the one before. Or −1. */
  readonly latest: Int32Array;
  readonly older = new Int32Array(MOST_EVENTS.ofSubject);
  from = 0;
  private readonly isReached: Uint8Array;
  private readonly counts = new Float32Array(SPANS);

  constructor(private readonly queries: Queries) {
    this.values = new Float32Array(queries.entityCount * SUMS);
    this.reached = new Int32Array(queries.entityCount);
    this.latest = new Int32Array(queries.entityCount).fill(-1);
    this.isReached = new Uint8Array(queries.entityCount);
  }

  /** Starts anew, with the subject's own events. */
  countPartners(subject: number, relation: number, step: number): void {
    const { values, totals, reached, latest, older, isReached } = this;
    for (let i = 0; i < this.count; i++) {
      for (let at = reached[i] * SUMS, end = at + SUMS; at < end; at++) values[at] = 0;
      latest[reached[i]] = -1;
      isReached[reached[i]] = 0;
    }
    const past = this.queries.past();
    const { partners, relations, steps, weights } = past;
    const [to, inverse] = [past.endOf(subject, step), inverseOf(this.queries, relation)];
    const from = (this.from = Math.max(past.starts[subject], to - MOST_EVENTS.ofSubject));
    let count = 0;
    for (let place = from; place < to; place++) {
      const partner = partners[place];
      const age = step - 1 - steps[place];
      const at = partner * SUMS;
      if (!isReached[partner]) reached[count++] = partner;
      isReached[partner] = 1;
      older[place - from] = latest[partner];
      latest[partner] = place;
      values[at + RECENCY] = 1 / (age + 1);
      for (let k = 0; k < SPANS; k++) values[at + ANY + k] += weights[age * SPANS + k];
      if (relations[place] === relation) values[at + RECENCY + 1] = 1 / (age + 1);
      else if (relations[place] !== inverse) continue;
      const group = at + (relations[place] === relation ? SAME : INVERSE);
      for (let k = 0; k < SPANS; k++) values[group + k] += weights[age * SPANS + k];
    }
    this.count = count;
    totals.fill(0);
    for (let i = 0; i < count; i++) for (let k = 0; k < 2 * SPANS; k++) totals[k] += values[reached[i] * SUMS + k];
  }

  /** Adds the paths through one partner. Each weighs the bridge's share of the subject's past, times its end's of the bridge's. */
  countPaths(subject: number, bridge: number, relation: number, step: number): void {
    const { values, totals, reached, isReached, counts } = this;
    const past = this.queries.past();
    const { partners, relations, steps, weights } = past;
    const shareOf = (sum: number): number => (10 * values[bridge * SUMS + sum]) / (totals[sum] + 0.01);
    past.count(bridge, step, counts, 0);
    const lately = shareOf(ANY + WEEKS) / (counts[WEEKS] + 0.01);
    const usually = shareOf(ANY + MONTHS) / (counts[MONTHS] + 0.01);
    const justNow = values[bridge * SUMS + ANY + LAST] / (1 + counts[LAST]);
    const fromSame = shareOf(SAME + MONTHS) / (counts[WEEKS] + 0.01);
    past.countIn(bridge, relation, step, counts, 0);
    const toSame = shareOf(ANY + MONTHS) / (counts[MONTHS] + 0.5);
    const to = past.endOf(bridge, step);
    for (let place = Math.max(past.starts[bridge], to - MOST_EVENTS.ofBridge); place < to; place++) {
      const other = partners[place];
      if (other === subject) continue;
      if (!isReached[other]) reached[this.count++] = other;
      isReached[other] = 1;
      const at = other * SUMS + PATHS;
      const age = (step - 1 - steps[place]) * SPANS;
      values[at] += lately * weights[age + WEEKS];
      values[at + 1] += usually * weights[age + MONTHS];
      values[at + 2] += justNow * weights[age + LAST];
      values[at + 3] += fromSame * weights[age + WEEKS];
      if (relations[place] === relation) values[at + 4] += toSame * weights[age + MONTHS];
    }
  }
}
