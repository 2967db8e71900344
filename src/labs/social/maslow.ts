import { bestOf, dot, toUnit, type Vector } from '../../clustering/vectors';
import type { Work } from '../../core/work';

/** Maslow's five needs, in words whose vectors are compared with a cluster's. */
const NEEDS = {
  physiological: 'physiological needs: eat, drink, sleep, rest, hunger',
  stability: 'stability: safety, money, order, health, work',
  love: 'love and belonging: friends, family, affection, help',
  esteem: 'esteem: status, respect, praise, winning, success',
  'spiritual growth': 'spiritual growth: curiosity, learning, fun, creativity',
};

export async function* nearestNeeds(texts: string[], encode: (texts: string[]) => Work<Vector[]>): Work<string[]> {
  const vectors = (yield* encode([...Object.values(NEEDS), ...texts])).map(toUnit);
  const needs = vectors.splice(0, Object.keys(NEEDS).length);
  return vectors.map((vector) => Object.keys(NEEDS)[bestOf(needs.length, (need) => dot(vector, needs[need]))]);
}
