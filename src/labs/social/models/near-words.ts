import { alongAxes, leadingAxes } from '../../../clustering/axes';
import { smallest } from '../../../clustering/distances';
import { addScaled, centroid, flatten, rowsOf, toUnit, type Vector } from '../../../clustering/vectors';
import { readBack, upload } from '../../../compute/kernel';
import { linear } from '../../../compute/kernels/linear';
import { chunks } from '../../../core/arrays';
import { Random } from '../../../core/random';
import type { Work } from '../../../core/work';
import { tfIdf } from '../data/categories';
import type { SocialEvent } from '../data/dataset';
import type { NearWords } from '../data/rewording';
import { areForms } from '../data/words';

const MOST_NEAR = 40;
/** In a small vocabulary, fewer words are truly near. */
const WORDS_FOR_EACH_NEAR = 150;
/** Room for the word's own forms, which are left out. */
const FORMS = 8;
const WORDS_AT_ONCE = 256;
const AXES = { count: 64, rounds: 5 };

/** Word vectors with no pretrained model, by latent semantic analysis: words are near if their events have the same answers. */
export async function* vectorsByUse(events: SocialEvent[], words: string[]): Work<Vector[]> {
  const { rows, width, columns } = tfIdf(
    events.map(({ text, intents, reactions }) => [text, ...intents, ...reactions].join(' ')),
  );
  const count = Math.min(AXES.count, width);
  const axes = yield* leadingAxes(rows, { ...AXES, width, count }, new Random('near words'));
  // A word is the sum of its events. The last row, of zeros, is for a word that is in none.
  const sums = rowsOf(new Float32Array((width + 1) * count), count);
  for (const row of rows) {
    const event = alongAxes(row, axes);
    for (let i = 0; i < row.columns.length; i++) addScaled(sums[row.columns[i]], event, row.values[i]);
  }
  return words.map((word) => toUnit(sums[columns.get(word) ?? width]));
}

/** By the cosine of the words' vectors, less their mean. */
export async function* nearWords(words: string[], vectors: Vector[]): Work<NearWords> {
  const middle = centroid(vectors);
  const units = vectors.map((vector) => toUnit(vector.map((value, j) => value - middle[j])));
  const count = Math.min(MOST_NEAR, Math.ceil(words.length / WORDS_FOR_EACH_NEAR));
  const opposites = upload(
    flatten(units).map((value) => -value),
    [words.length, middle.length],
  );
  const near: NearWords = new Map();
  try {
    for (const block of chunks(units, WORDS_AT_ONCE)) {
      const costs = await readBack(() => linear(upload(flatten(block), [block.length, middle.length]), opposites));
      for (const row of rowsOf(costs, words.length)) {
        const word = words[near.size];
        const nearest = smallest(new Float64Array(row), count + FORMS).map((place) => words[place]);
        near.set(word, nearest.filter((other) => !areForms(word, other)).slice(0, count));
      }
      yield { stage: 'Finding near words', share: near.size / words.length };
    }
    return near;
  } finally {
    opposites.dispose();
  }
}
