import { ensure, type Ids } from '../../../core/arrays';
import type { Example } from '../data/corpus';
import { idf, wordsOf } from '../data/words';

const KEPT = 40;
/** A word that more events than this have says little, and would make the search slow. */
const MOST_POSTINGS = 500;

/** Returns a function that finds the examples in the same pool that share the most words. Rare words count for more. */
export function neighbourFinder(examples: Example[], pools: Ids[]): (id: number) => Example[] {
  const wordsIn = (id: number): Set<string> => new Set(wordsOf(examples[id].text));
  const indexes = new Map<number, Map<string, number[]>>();
  const found = new Map<number, Example[]>();

  function index(pool: number): Map<string, number[]> {
    const postings = new Map<string, number[]>();
    for (const id of pools[pool]) for (const word of wordsIn(id)) ensure(postings, word, () => []).push(id);
    return postings;
  }

  function search(id: number): Example[] {
    const { pool } = examples[id];
    const overlaps = new Map<number, number>();
    for (const word of wordsIn(id)) {
      const postings = ensure(indexes, pool, () => index(pool)).get(word) ?? [];
      if (postings.length > MOST_POSTINGS) continue;
      const weight = idf(postings.length, pools[pool].length);
      for (const other of postings) if (other !== id) overlaps.set(other, (overlaps.get(other) ?? 0) + weight);
    }
    return [...overlaps]
      .sort(([, a], [, b]) => b - a)
      .slice(0, KEPT)
      .map(([other]) => examples[other]);
  }

  return (id) => ensure(found, id, () => search(id));
}
