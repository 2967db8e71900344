// Groups events by their intents or reactions.
import { alongAxes, leadingAxes, type SparseRow } from '../../../clustering/axes';
import { kMeans, nearest } from '../../../clustering/kmeans';
import { toUnit } from '../../../clustering/vectors';
import { commonest, ensure, tally } from '../../../core/arrays';
import { Random } from '../../../core/random';
import type { Work } from '../../../core/work';
import { idf, wordsOf } from './words';

const DIMENSIONS = 64;
const ROUNDS = 5;
const TRIES = 3;
/** The centres are found among this many texts, which come in random order. The rest go to the nearest. */
const SAMPLE = 5000;

const STOP_WORDS = new Set(
  `a about an and are as at be been being do for from get has have he her him his i in is it make not of on or other
  others person personx persony s she so some someone something that the their them they to want wanted wants was
  what will with x y you your`.split(/\s+/),
);

export function tfIdf(texts: string[]): { rows: SparseRow[]; width: number; columns: Map<string, number> } {
  const counts = texts.map((text) => tally(wordsOf(text)));
  const textsWith = tally(counts.flatMap((words) => [...words.keys()]));
  const columns = new Map<string, number>();
  const rows = counts.map((words) => ({
    columns: [...words.keys()].map((word) => ensure(columns, word, () => columns.size)),
    values: toUnit(Float32Array.from(words, ([word, count]) => count * idf(textsWith.get(word) ?? 0, texts.length))),
  }));
  return { rows, width: Math.max(1, columns.size), columns };
}

async function* clusterTexts(texts: string[], count: number): Work<number[]> {
  const { rows, width } = tfIdf(texts);
  const random = new Random('categories');
  const axes = yield* leadingAxes(rows, { width, count: Math.min(DIMENSIONS, width), rounds: ROUNDS }, random);
  const points = rows.map((row) => toUnit(alongAxes(row, axes)));
  const { centres } = yield* kMeans(points.slice(0, SAMPLE), count, random, TRIES);
  return points.map((point) => nearest(point, centres));
}

/**
 * Sorts events by their answers into `count` categories at most, numbered from the largest; −1 is for no answer.
 * That few distinct answers are categories already, as Maslow's and Plutchik's are. Free text is clustered.
 */
export async function* categorise(answers: string[][], count: number): Work<number[]> {
  const answered = answers.filter((own) => own.length > 0);
  const isFreeText = new Set(answered.flat()).size > count;
  const texts = answered.map((own) => (isFreeText ? own.join(' ') : own[0]));
  const labels: unknown[] = isFreeText ? yield* clusterTexts(texts, count) : texts;
  const bySize = commonest(labels);
  let next = 0;
  return answers.map((own) => (own.length > 0 ? bySize.indexOf(labels[next++]) : -1));
}

/** Returns a function that names a category by its commonest words, each weighted by the share of its uses that fall there. */
export function namer(answers: string[][], categories: number[]): (category: number) => string[] {
  const words = answers.map((own) => own.flatMap(wordsOf));
  const everywhere = tally(words.flat());
  return (category) => {
    const here = [...tally(words.filter((_, i) => categories[i] === category).flat())];
    const informative = here.filter(([word]) => !STOP_WORDS.has(word));
    const ranked = (informative.length > 0 ? informative : here)
      .map(([word, count]) => ({ word, score: (count * count) / (everywhere.get(word) as number) }))
      .sort((a, b) => b.score - a.score);
    return ranked.slice(0, 3).flatMap(({ word, score }) => (score > ranked[0].score / 50 ? word : []));
  };
}
