import * as tf from '@tensorflow/tfjs';
import { flatten, rowsOf } from '../../../clustering/vectors';
import { constant, readBack, upload } from '../../../compute/kernel';
import { sideBySide } from '../../../compute/kernels/blocks';
import { dropout } from '../../../compute/kernels/dropout';
import { embed } from '../../../compute/kernels/embedding';
import { rank } from '../../../compute/kernels/rank';
import { crossEntropy, sampleLabels } from '../../../compute/kernels/softmax';
import { keepAll, layOut, type Named } from '../../../compute/parameters';
import { device } from '../../../compute/program';
import { chunks, ensure, evenBatches, mean, range, type Ids } from '../../../core/arrays';
import type { Flat, Learner, Scores, Term } from '../../../core/learner';
import type { Random } from '../../../core/random';
import type { Work } from '../../../core/work';
import { otherAnswers, type Filter } from './filter';
import type { Scorer } from './model';
import { bothQueries, pick, queriesFor, relationRows, type End, type Queries } from './queries';

export const RANKING_METRICS = { mrr: 'MRR', hits1: 'Hits@1', hits3: 'Hits@3', hits10: 'Hits@10' };

const QUERIES_SCORED_AT_ONCE = 512;
/** Whole batches of one time would learn a little less well. */
const EVENTS_OF_ONE_TIME = 32;

export interface RankingLearner extends Learner {
  /** The rank of each event's true object, or subject. It is NaN where its score is not finite. */
  ranks(weights: Flat, events: Ids, end?: End): Work<Float32Array>;
  /** Every entity's score as the object of one event. */
  logitsFor(weights: Flat, event: number): Promise<Float32Array>;
}

export function scoresOf(ranks: Float32Array): Scores {
  const found = Float64Array.from(ranks);
  const hits = (cut: number): number => mean(found.map((value) => Number(value <= cut)));
  return { mrr: mean(found.map((value) => 1 / value)), hits1: hits(1), hits3: hits(3), hits10: hits(10) };
}

function inRunsOfOneTime({ times }: Queries, events: Ids, random: Random): Ids {
  const byTime = new Map<number, number[]>();
  for (const event of events) ensure(byTime, times[2 * event], () => []).push(event);
  const runs = [...byTime.values()].flatMap((own) => chunks(own, EVENTS_OF_ONE_TIME));
  return Uint32Array.from([...random.shuffled(range(runs.length))].flatMap((run) => runs[run]));
}

/** Trains any scorer by cross-entropy on both queries of each event, and evaluates it by the ranks of true objects. */
export function rankingLearner(
  queries: Queries,
  scorer: Scorer,
  settings: { dropout: number; filter: Filter },
): RankingLearner {
  const layout = layOut(scorer.parameters);
  const arrange = (ids: Ids): Ids => scorer.arrange?.(ids) ?? ids;
  const leftOut = otherAnswers(queries, settings.filter);

  function embeddingRows(events: Ids): Record<string, Int32Array> {
    const asked = queriesFor(events);
    return { s: pick(queries.subjects, asked), r: relationRows(queries, asked), o: pick(queries.answers, asked) };
  }

  /** An event's features are its embeddings, [e_s : e_r : e_o]. */
  const featuresOf = ({ embeddings }: Named, events: Ids): tf.Tensor =>
    sideBySide(...Object.values(embeddingRows(events)).map((rows) => embed(embeddings, rows)));

  /** Some events' stored logits, as a row for each of their queries. */
  function inRows(events: Ids, stored: Float32Array[], asked: Ids): tf.Tensor {
    const rows = new Map(Array.from(events, (event, i) => [event, rowsOf(stored[i], queries.entityCount)]));
    const values = flatten(Array.from(asked, (query) => (rows.get(query >> 1) as Float32Array[])[query & 1]));
    return upload(values, [asked.length, queries.entityCount]);
  }

  function termLoss(named: Named, term: Term, random: Random): tf.Tensor {
    const { ids, target, weight, teacher, teacherLogits, onLogits, onFeatures } = term;
    const scale = weight / ids.length;
    const old = teacher && layout.named(constant(teacher));
    if (onFeatures)
      return onFeatures({ features: featuresOf(named, ids), teacher: old && featuresOf(old, ids), scale });
    const asked = arrange(bothQueries(ids));
    const drop = (x: tf.Tensor): tf.Tensor => dropout(x, settings.dropout, random.uint32());
    const logits = scorer.logits(named, asked, target === 'sampled' ? keepAll : drop, random);
    const uniforms = target === 'sampled' && Float32Array.from(asked, () => random.float());
    const labels = uniforms ? sampleLabels(logits, uniforms) : upload(pick(queries.answers, asked));
    if (!onLogits) return crossEntropy(logits, labels, scale);
    const examples = asked.map((query) => query >> 1);
    const earlier = teacherLogits ? inRows(ids, teacherLogits, asked) : old && scorer.logits(old, asked, keepAll);
    return onLogits({ logits, labels, examples, teacher: earlier, scale });
  }

  async function* ranks(weights: Flat, events: Ids, end?: End): Work<Float32Array> {
    const keyOf = (query: number): number => scorer.keyOf?.(query) ?? query;
    const alike = new Map<number, number[]>();
    for (const query of queriesFor(events, end)) ensure(alike, keyOf(query), () => []).push(query);
    const distinct = arrange(Uint32Array.from(alike.values(), ([first]) => first));
    const named = layout.named(weights);
    const [pieces, order]: [tf.Tensor[], number[]] = [[], []];
    try {
      for (const batch of evenBatches(distinct, QUERIES_SCORED_AT_ONCE)) {
        const rowOf: number[] = [];
        batch.forEach((first, row) =>
          alike.get(keyOf(first))?.forEach((query) => (order.push(query), rowOf.push(row))),
        );
        const asked = Uint32Array.from(order.slice(-rowOf.length));
        const answers = pick(queries.answers, asked);
        pieces.push(
          tf.tidy(() => rank(scorer.logits(named, batch, keepAll), Int32Array.from(rowOf), answers, leftOut(asked))),
        );
        await device().flush();
        yield;
      }
      const found = new Map<number, number>();
      let place = 0;
      for (const piece of await Promise.all(pieces.map((tensor) => tensor.data()))) {
        for (const value of piece) found.set(order[place++] >> 1, value || NaN);
      }
      await device().flush();
      return Float32Array.from(events, (event) => found.get(event) as number);
    } finally {
      tf.dispose([named, pieces]);
    }
  }

  return {
    metrics: Object.keys(RANKING_METRICS),
    watched: ['mrr'],
    queriesPerExample: 2,
    weightCount: layout.weightCount,
    shapes: layout.shapes,
    floatsPerExample: 2 * Math.max(queries.entityCount, scorer.floatsPerQuery ?? 0),
    smallestBatch: QUERIES_SCORED_AT_ONCE / 2,
    initialWeights: layout.initialWeights,
    ranks,
    regroup: scorer.sharesTimes ? (ids, random) => inRunsOfOneTime(queries, ids, random) : undefined,

    gradient(weights, terms, random) {
      const { value, grad } = tf.valueAndGrad((flat) => {
        const named = layout.named(flat);
        return terms.map((term) => termLoss(named, term, random)).reduce((total, loss) => tf.add(total, loss));
      })(weights);
      return { loss: value, gradient: grad };
    },

    async *evaluate(weights, ids) {
      return scoresOf(yield* ranks(weights, ids));
    },

    async *logits(weights, ids) {
      const found = new Map(Array.from(ids, (event) => [event, new Float32Array(2 * queries.entityCount)]));
      for (const batch of evenBatches(arrange(bothQueries(ids)), QUERIES_SCORED_AT_ONCE)) {
        yield;
        const rows = rowsOf(
          await readBack(() => scorer.logits(layout.named(weights), batch, keepAll)),
          queries.entityCount,
        );
        batch.forEach((query, i) => found.get(query >> 1)?.set(rows[i], (query & 1) * queries.entityCount));
      }
      return Array.from(ids, (event) => found.get(event) as Float32Array);
    },

    logitsFor: (weights, event) =>
      readBack(() => scorer.logits(layout.named(weights), Uint32Array.of(2 * event), keepAll)),

    async represent(weights, ids, view = 'so') {
      const [byRole, parts] = [embeddingRows(ids), view.length];
      const rows = new Uint32Array(ids.length * parts).map((_, i) => byRole[view[i % parts]][Math.floor(i / parts)]);
      const table = await readBack(() => layout.named(weights).embeddings);
      return { table, width: scorer.parameters.embeddings.shape[1], parts, rows };
    },
  };
}
