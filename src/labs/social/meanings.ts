// What a model makes of events: their likeliest answers, and how alike it finds them.
import { dot, type Vector } from '../../clustering/vectors';
import { commonest, mean } from '../../core/arrays';
import { crc } from '../../core/checksum';
import { learnerFor } from '../../core/growth';
import type { TrainedModel } from '../../core/prediction';
import { finish } from '../../core/work';
import { likeliest } from '../../experiment/predict';
import type { Snapshot } from '../../results/record';
import { withWeights } from '../../runtime/with-weights';
import { wordsOf } from './data/words';
import { cosinesOf, verdictsOn } from './models/downstream/similarity';
import { VIEW_OF } from './models/loss';
import { neighbourFinder } from './models/neighbours';
import type { View } from './models/network';
import type { SocialProblem } from './problem';

export interface Guesses {
  /** For each text, the words that the model has no embedding for. */
  unknown: string[][];
  /** Each text's likeliest answers, the likeliest first; and the cosine of two texts' h_C. */
  afterEachTask: { intents: string[][]; reactions: string[][]; similarity?: number }[];
  /** The cosine of two texts under the encoder before any training. */
  plainSimilarity?: number;
}

const ANSWERS_A_DOMAIN = 200;
const ANSWERS_SHOWN = 3;
const MOST_ANSWER_SETS = 100;
const MOST_CASES = 200;

/** A fine-tuned BERT takes seconds over the answers, and they stay the same while a person types. */
const answerSets = new WeakMap<SocialProblem, Map<string, Vector[]>>();

export const vectorsAt = (
  { learner }: SocialProblem,
  snapshot: TrainedModel,
  view: View,
  texts: string[],
): Promise<Vector[]> =>
  withWeights(snapshot, (weights) => finish(learnerFor(learner, weights.size).vectors(weights, view, texts)));

/** Of each two consecutive texts. With no snapshot, they are the plain encoder's. */
async function cosinesAt(problem: SocialProblem, snapshot: Snapshot | undefined, texts: string[]): Promise<number[]> {
  return cosinesOf(
    await (snapshot ? vectorsAt(problem, snapshot, 'combined', texts) : finish(problem.plain('mean', texts))),
  );
}

/** The answers to choose from are each domain's commonest, the same after every task. */
export async function likeliestAnswers(
  problem: SocialProblem,
  snapshot: TrainedModel,
  side: 'intents' | 'reactions',
  texts: string[],
  top = ANSWERS_SHOWN,
): Promise<{ answer: string; probability: number }[][]> {
  const { examples, pools } = problem.stream;
  const common = pools.flatMap((ids) =>
    commonest([...ids].flatMap((id) => examples[id][side])).slice(0, ANSWERS_A_DOMAIN),
  );
  const answers = [...new Set(common)];
  const sets = answerSets.get(problem) ?? new Map<string, Vector[]>();
  answerSets.set(problem, sets);
  if (sets.size > MOST_ANSWER_SETS) sets.clear();
  const { buffer, byteOffset, byteLength } = snapshot.weights;
  const key = `${side} ${crc(new Uint8Array(buffer, byteOffset, byteLength))}`;
  const vectors = sets.get(key) ?? (await vectorsAt(problem, snapshot, VIEW_OF[side], answers));
  sets.set(key, vectors);
  return (await vectorsAt(problem, snapshot, VIEW_OF[side], texts)).map((event) => {
    const logits = vectors.map((answer) => dot(event, answer) / problem.temperature);
    return likeliest(logits, top).map(({ place, probability }) => ({ answer: answers[place], probability }));
  });
}

export async function guess(problem: SocialProblem, snapshots: Snapshot[], texts: string[]): Promise<Guesses> {
  const unknown = texts.map((text) => problem.learner.encoder.unknownWords?.(text) ?? []);
  // Any two texts with no known word would be exactly alike.
  const areComparable = texts.length === 2 && texts.every((text, i) => wordsOf(text).length > unknown[i].length);
  const similarityAt = async (snapshot?: Snapshot): Promise<number | undefined> =>
    areComparable ? (await cosinesAt(problem, snapshot, texts))[0] : undefined;
  const afterEachTask: Guesses['afterEachTask'] = [];
  for (const snapshot of snapshots) {
    const on = async (side: 'intents' | 'reactions'): Promise<string[][]> =>
      (await likeliestAnswers(problem, snapshot, side, texts)).map((found) => found.map(({ answer }) => answer));
    afterEachTask.push({
      intents: await on('intents'),
      reactions: await on('reactions'),
      similarity: await similarityAt(snapshot),
    });
  }
  return { unknown, afterEachTask, plainSimilarity: await similarityAt() };
}

/** The share of the pre-training events that are nearer to their paraphrase than to the event that shares most of their words. */
export async function meaningOverWords(problem: SocialProblem, snapshot?: Snapshot): Promise<number> {
  const { examples, pairs, pools } = problem.stream;
  const neighboursOf = neighbourFinder(examples, pools);
  const texts = [...pairs.subarray(0, MOST_CASES)].flatMap((id) => {
    const [{ text, paraphrases }, lookAlike] = [examples[id], neighboursOf(id).at(0)];
    return lookAlike ? [text, paraphrases[0], text, lookAlike.text] : [];
  });
  return mean(verdictsOn(await cosinesAt(problem, snapshot, texts)));
}
