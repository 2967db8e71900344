// The tests that need no training: they go by the cosine of two events' vectors.
import { dot, toUnit, type Vector } from '../../../../clustering/vectors';
import { chunks, mean, sum } from '../../../../core/arrays';
import type { Work } from '../../../../core/work';
import type { Rating, TestSets } from '../../data/dataset';
import { CHANGED_VERBS } from './changed-verbs';
import type { Result, TestedModel } from './tested-model';

type Cosines = Record<'trained' | 'plain', number[]>;

/** The cosine of each two consecutive vectors. */
export const cosinesOf = (vectors: Vector[]): number[] => chunks(vectors.map(toUnit), 2).map(([a, b]) => dot(a, b));

/** A case is right if its first pair has the strictly higher cosine. */
export const verdictsOn = (cosines: number[]): number[] =>
  chunks(cosines, 2).map(([alike, unlike]) => Number(alike > unlike));

async function* cosinesFor(model: TestedModel, texts: string[]): Work<Cosines> {
  const trained = cosinesOf(yield* model.trained('combined', texts));
  return { trained, plain: cosinesOf(yield* model.plain('mean', texts)) };
}

function result(
  part: string,
  cosines: Cosines,
  score: (own: number[]) => number,
  chance: number,
  cases: number,
): Result {
  return { part, trained: score(cosines.trained), plain: score(cosines.plain), chance, cases };
}

/** Spearman's ρ. Ties share the mean of their ranks, and it is 0 if either side is all ties. */
function rankCorrelation(one: number[], other: number[]): number {
  const [x, y] = [one, other].map((values) => values.map((value) => sum(values.map((own) => Math.sign(value - own)))));
  const product = (a: number[], b: number[]): number => sum(a.map((value, i) => value * b[i]));
  return product(x, y) / (Math.sqrt(product(x, x) * product(y, y)) || 1);
}

const ratedTexts = (ratings: Rating[]): string[] => ratings.flatMap(({ texts }) => texts);

function correlation(cosines: Cosines, ratings: Rating[]): Result {
  const rated = ratings.map(({ rating }) => rating);
  return result('transitive-correlation', cosines, (own) => rankCorrelation(own, rated), 0, ratings.length);
}

/** All the cases; then its two sets apart, the lab's own cases, and the ratings, as checks on how it got there. */
export async function* hardSimilarity(
  model: TestedModel,
  { similarity, extension = [], ratings }: TestSets,
): Work<Result[]> {
  const extended = new Set(extension.map(String));
  const all = [...similarity, ...CHANGED_VERBS];
  const cosines = yield* cosinesFor(model, all.flat());
  const among = (part: string, places: number[]): Result => {
    const accuracy = (own: number[]): number => {
      const verdicts = verdictsOn(own);
      return mean(places.map((place) => verdicts[place]));
    };
    return result(part, cosines, accuracy, 0.5, places.length);
  };
  const given = [...similarity.keys()];
  const [original, later] = [false, true].map((is) => given.filter((i) => extended.has(String(similarity[i])) === is));
  const hasBoth = original.length > 0 && later.length > 0;
  return [
    among('hard-similarity', given),
    ...(hasBoth ? [among('hard-similarity-original', original), among('hard-similarity-extended', later)] : []),
    among('changed-verbs', [...all.keys()].slice(similarity.length)),
    ...(ratings ? [correlation(yield* cosinesFor(model, ratedTexts(ratings)), ratings)] : []),
  ];
}

/** Of any two pairs that people rated differently, how often the cosines put them in the same order. */
export async function* transitive(model: TestedModel, { ratings = [] }: TestSets): Work<Result[]> {
  const cosines = yield* cosinesFor(model, ratedTexts(ratings));
  const agreement = (own: number[]): number =>
    mean(
      ratings.flatMap(({ rating }, i) =>
        ratings.flatMap((other, j) => (rating > other.rating ? [(1 + Math.sign(own[i] - own[j])) / 2] : [])),
      ),
    );
  return [result('transitive', cosines, agreement, 0.5, ratings.length), correlation(cosines, ratings)];
}
