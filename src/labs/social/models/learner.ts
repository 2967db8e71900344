import * as tf from '@tensorflow/tfjs';
import { dot, flatten, rowsOf, type Vector } from '../../../clustering/vectors';
import { constant, readBack } from '../../../compute/kernel';
import { dropout } from '../../../compute/kernels/dropout';
import { keepAll, layOut, type Named } from '../../../compute/parameters';
import { device } from '../../../compute/program';
import { chunks, ensure, mean, range, startsOf, type Ids } from '../../../core/arrays';
import { InputError } from '../../../core/errors';
import type { Flat, Learner, Scores } from '../../../core/learner';
import { asPartOf, finish, type Work } from '../../../core/work';
import type { Corpus } from '../data/corpus';
import { candidatesFor } from './candidates';
import { partsOf, VIEW_OF } from './loss';
import { eventNetwork, VIEWS, type Pooling, type View } from './network';
import type { TokenEncoder } from './token-encoder';

export const EVENT_METRICS = { intent_accuracy: 'Intent accuracy', reaction_accuracy: 'Reaction accuracy' };
export const SIDE_OF = { intent_accuracy: 'intents', reaction_accuracy: 'reactions' } as const;

/** One of the network's vectors, or the encoder's alone: the mean of its states, or the first. */
type Readout = View | 'mean' | 'first';

export interface EventLearner extends Learner {
  encoder: TokenEncoder;
  /** For any texts, met before or not. With a `stage`, it reports its progress under that name. */
  vectors(weights: Flat, readout: Readout, texts: string[], stage?: string): Work<Vector[]>;
}

interface EventSettings {
  dim: number;
  pooling: Pooling;
  dropout: number;
  betaE: number;
  temperature: number;
  mined: number;
}

const TEXTS_AT_ONCE = 128;
const TEXTS_LOADED_AT_ONCE = 16 * TEXTS_AT_ONCE;
const TOKENS_A_TEXT = 8;

export function eventLearner(
  corpus: Corpus,
  encoder: TokenEncoder,
  settings: EventSettings,
  seed: number,
): EventLearner {
  const { examples } = corpus;
  const network = eventNetwork(encoder, settings.dim, settings.pooling);
  const layout = layOut(network.parameters);
  const candidates = candidatesFor(corpus, settings.mined, seed);
  const textsAt = (ids: Ids): string[] => Array.from(ids, (id) => examples[id].text);
  const metrics = (Object.keys(SIDE_OF) as (keyof typeof SIDE_OF)[]).filter((metric) =>
    corpus.tasks.some(({ test }) => test.some((id) => candidates.question(id, SIDE_OF[metric]))),
  );
  if (metrics.length === 0) {
    throw new InputError(
      'The four-way test needs a domain with 4 distinct intents or reactions at least, and none has.',
    );
  }

  async function* vectors(weights: Flat, readout: Readout, texts: string[], stage?: string): Work<Vector[]> {
    const distinct = [...new Set(texts)];
    const found = new Map<string, Vector>();
    const progress = (): Parameters<typeof asPartOf>[0] => stage && { stage, share: found.size / distinct.length };
    const read = (w: Named, batch: string[]): tf.Tensor =>
      readout === 'mean' || readout === 'first'
        ? network.plain(w, batch, readout)
        : network.vectors(w, [{ view: readout, texts: batch }], keepAll)[0];
    const named = layout.named(weights);
    try {
      for (const block of chunks(distinct, TEXTS_LOADED_AT_ONCE)) {
        const release = encoder.load && (yield* asPartOf(progress(), encoder.load(block)));
        for (const batch of chunks(block, TEXTS_AT_ONCE)) {
          const values = await readBack(() => read(named, batch));
          rowsOf(values, values.length / batch.length).forEach((vector, i) => found.set(batch[i], vector));
          await device().flush();
          yield progress();
        }
        release?.();
      }
    } finally {
      tf.dispose(named);
    }
    return texts.map((text) => found.get(text) as Vector);
  }

  return {
    encoder,
    vectors,
    metrics,
    watched: metrics,
    queriesPerExample: 3,
    weightCount: layout.weightCount,
    shapes: layout.shapes,
    initialWeights: layout.initialWeights,
    // An example brings itself and each side's candidates, and replay doubles the batch. `checkFit` multiplies by 6.
    floatsPerExample: (2 * (7 + 3 * settings.mined) * TOKENS_A_TEXT * encoder.floatsPerToken) / 6,
    smallestBatch: 1,

    gradient(weights, terms, random) {
      const parts = terms.flatMap((term) =>
        partsOf(term, examples, candidates, settings, random).map((part) => ({ ...part, teacher: term.teacher })),
      );
      if (parts.length === 0) return { loss: tf.scalar(0), gradient: tf.zerosLike(weights) };
      const isSampled = terms.some(({ target }) => target === 'sampled');
      const drop = isSampled ? keepAll : (x: tf.Tensor): tf.Tensor => dropout(x, settings.dropout, random.uint32());
      // The alignment maps are trained only by steps that have a loss on the features.
      const aligns = terms.some(({ onFeatures }) => onFeatures);
      const requests = parts.flatMap((part) => part.requests);
      const byTeacher = new Map<Flat, tf.Tensor[]>();
      const teacherVectors = (teacher: Flat): tf.Tensor[] =>
        ensure(byTeacher, teacher, () => network.vectors(layout.named(constant(teacher)), requests, keepAll, aligns));
      const { value, grad } = tf.valueAndGrad((flat) => {
        const found = network.vectors(layout.named(flat), requests, drop, aligns);
        const starts = startsOf(parts.map((part) => part.requests.length));
        const own = (all: tf.Tensor[], part: number): tf.Tensor[] => all.slice(starts[part], starts[part + 1]);
        return parts
          .map(({ loss, teacher }, i) => loss(own(found, i), teacher && own(teacherVectors(teacher), i)))
          .reduce((total, loss) => tf.add(total, loss));
      })(weights);
      return { loss: value, gradient: grad };
    },

    /** An event is right if its true answer is strictly the nearest of the four. */
    async *evaluate(weights, ids) {
      const scores: Scores = {};
      for (const metric of metrics) {
        const texts = [...ids].flatMap((id) => {
          const choices = candidates.question(id, SIDE_OF[metric]);
          return choices ? [examples[id].text, ...choices] : [];
        });
        if (texts.length === 0) continue;
        const margins = chunks(yield* vectors(weights, VIEW_OF[SIDE_OF[metric]], texts), 5).map(
          ([event, truth, ...others]) => dot(event, truth) - Math.max(...others.map((other) => dot(event, other))),
        );
        scores[metric] = mean(margins.map((margin) => (Number.isNaN(margin) ? NaN : Number(margin > 0))));
      }
      return scores;
    },

    async represent(weights, ids, view) {
      const found = await finish(vectors(weights, VIEWS.find((known) => known === view) ?? 'combined', textsAt(ids)));
      return { table: flatten(found), width: settings.dim, parts: 1, rows: range(ids.length) };
    },

    async *anchors(weights, ids) {
      const views: Vector[][] = [];
      for (const view of VIEWS) views.push(yield* vectors(weights, view, textsAt(ids)));
      return Array.from(ids, (_, i) => flatten(views.map((found) => found[i])));
    },
  };
}
