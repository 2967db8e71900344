// The answers that a query's past suggests, and the features of each. docs/forecasting.md lists them.
import { smallest } from '../../../../clustering/distances';
import type { Bags } from '../../../../compute/kernels/embedding';
import type { Ids } from '../../../../core/arrays';
import { EVER, LAST, MONTHS, SPANS, WEEKS } from '../past';
import { inverseOf, type Queries } from '../queries';
import { ANY, PATHS, SAME, Sums, SUMS } from './sums';

const MOST = { partners: 48, bridges: 12, strangers: 24 };
export const MOST_CANDIDATES = MOST.partners + MOST.strangers;

/** A candidate's features are its sums, and then these groups. */
const BUSY = 22;
const IN_RELATION = 27;
const SHARE = 32;
const SAME_SHARE = 37;
const THEIR_SHARE = 42;
const TOTALS = 47;
export const FEATURES = 57;

/** A relation has a row of `links` for being asked, and two for having linked the pair: just now, and over months. */
export const ROWS_A_RELATION = 3;

/** For some queries, end to end. */
export interface Candidates {
  /** Each query's candidates. */
  entries: Bags;
  /** [candidates, FEATURES], in an array that the next call writes over. */
  features: Float32Array;
  /** Each candidate's share of the subject's past, and of that in the query's relation. */
  shares: Float32Array[];
  /** Each candidate's rows of the parameter `links`, and their weights. */
  links: Bags;
  linkWeights: Float32Array;
}

/** Roughly log₂(1 + 10x) / 4: exactly so at powers of two, and straight between them. That is many times quicker. */
export function squash(values: Float32Array): Float32Array {
  const bits = new Int32Array(values.buffer, values.byteOffset, values.length);
  for (let i = 0; i < values.length; i++) values[i] = 1 + 10 * values[i];
  for (let i = 0; i < values.length; i++) values[i] = (bits[i] - 0x3f800000) * 2 ** -25;
  return values;
}

/** A relation lies beside its inverse, so that those of an open world's later tasks follow the earlier ones. */
export const rowOf = ({ relationCount }: Queries, relation: number): number =>
  2 * relation < relationCount ? 2 * relation : 2 * relation - relationCount + 1;

/** Finds the candidates of any queries. */
export class CandidateFinder {
  private readonly sums: Sums;
  private readonly costs: Float64Array;
  /** While a candidate's links are gathered, where each relation's are. */
  private readonly placeOf: Int32Array;
  private features = new Float32Array();

  constructor(private readonly queries: Queries) {
    this.sums = new Sums(queries);
    this.costs = new Float64Array(queries.entityCount);
    this.placeOf = new Int32Array(queries.relationCount);
  }

  find(ids: Ids): Candidates {
    const { queries } = this;
    const most = ids.length * MOST_CANDIDATES;
    if (this.features.length < most * FEATURES) this.features = new Float32Array(most * FEATURES);
    const [starts, entities, linkStarts] = [ids.length + 1, most, most + 1].map((length) => new Int32Array(length));
    const [rows, weights]: number[][] = [[], []];
    let count = 0;
    ids.forEach((query, i) => {
      const [relation, step] = [queries.relations[query], queries.past().stepAt(queries.times[query])];
      for (const entity of this.choose(queries.subjects[query], relation, step)) {
        this.writeFeatures(entity, relation, step, count * FEATURES);
        this.addLinks(entity, relation, step, rows, weights);
        entities[count++] = entity;
        linkStarts[count] = rows.length;
      }
      starts[i + 1] = count;
    });
    const column = (feature: number): Float32Array =>
      new Float32Array(count).map((_, candidate) => this.features[candidate * FEATURES + feature]);
    return {
      entries: { starts, ids: entities.subarray(0, count) },
      shares: [column(SHARE + MONTHS), column(SAME_SHARE + MONTHS)],
      features: squash(this.features.subarray(0, count * FEATURES)),
      links: { starts: linkStarts.subarray(0, count + 1), ids: new Int32Array(rows) },
      linkWeights: squash(new Float32Array(weights)),
    };
  }

  /** The partners that the subject has had most to do with lately, and the strangers that the most paths lead to. */
  private choose(subject: number, relation: number, step: number): number[] {
    const { sums, costs } = this;
    const { values, reached } = sums;
    sums.countPartners(subject, relation, step);
    const met = sums.count;
    for (let i = 0; i < met; i++) {
      const at = reached[i] * SUMS;
      costs[i] = -(values[at + ANY + WEEKS] + 0.2 * values[at + ANY + MONTHS] + 2 * values[at + SAME + MONTHS]);
      costs[i] -= 0.001 * values[at + SAME + EVER];
    }
    const near = smallest(costs.subarray(0, met), MOST.partners).map((i) => reached[i]);
    for (const bridge of near.slice(0, MOST.bridges)) sums.countPaths(subject, bridge, relation, step);
    for (let i = met; i < sums.count; i++) {
      const at = reached[i] * SUMS + PATHS;
      costs[i] = -(values[at] + values[at + 1] + values[at + 4]);
    }
    return near.concat(smallest(costs.subarray(met, sums.count), MOST.strangers).map((i) => reached[met + i]));
  }

  private writeFeatures(entity: number, relation: number, step: number, at: number): void {
    const { features, queries } = this;
    const { values, totals } = this.sums;
    for (let j = 0; j < SUMS; j++) features[at + j] = values[entity * SUMS + j];
    queries.past().count(entity, step, features, at + BUSY);
    queries.past().countIn(entity, inverseOf(queries, relation), step, features, at + IN_RELATION);
    for (let k = 0; k < SPANS; k++) {
      features[at + SHARE + k] = features[at + ANY + k] / (totals[ANY + k] + 0.1);
      features[at + SAME_SHARE + k] = features[at + SAME + k] / (totals[SAME + k] + 0.1);
      features[at + THEIR_SHARE + k] = features[at + ANY + k] / (features[at + BUSY + k] + 0.1);
    }
    for (let k = 0; k < 2 * SPANS; k++) features[at + TOTALS + k] = totals[k];
  }

  private addLinks(entity: number, asked: number, step: number, rows: number[], counts: number[]): void {
    const { queries, placeOf } = this;
    const { latest, older, from } = this.sums;
    const { relations, steps, weights } = queries.past();
    const first = rows.push(rowOf(queries, asked) * ROWS_A_RELATION);
    // This squashes to 1.
    counts.push(1.5);
    for (let place = latest[entity]; place >= 0; place = older[place - from]) {
      const relation = relations[place];
      const row = rowOf(queries, relation) * ROWS_A_RELATION + 1;
      if (placeOf[relation] < first || rows[placeOf[relation]] !== row) {
        placeOf[relation] = rows.push(row, row + 1) - 2;
        counts.push(0, 0);
      }
      const age = (step - 1 - steps[place]) * SPANS;
      counts[placeOf[relation]] += weights[age + LAST];
      counts[placeOf[relation] + 1] += weights[age + MONTHS];
    }
  }
}
