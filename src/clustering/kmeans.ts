import { sum } from '../core/arrays';
import type { Random } from '../core/random';
import type { Work } from '../core/work';
import { bestOf, centroid, squaredDistance, type Vector } from './vectors';

interface Partition {
  centres: Vector[];
  labels: number[];
  /** The sum of squared distances from points to their centres. */
  inertia: number;
}

const MOST_ROUNDS = 100;
const DRAWS = 4;

export function nearest(point: Vector, centres: Vector[]): number {
  return bestOf(centres.length, (centre) => -squaredDistance(point, centres[centre]));
}

/**
 * Greedy k-means++: a few points are drawn by their squared distance from the centres so far, and the one that helps
 * most is the next. It stops early if every point is at a centre.
 */
async function* seedCentres(points: Vector[], count: number, random: Random): Work<Vector[]> {
  const centres = [random.pick(points)];
  let gaps = points.map((point) => squaredDistance(point, centres[0]));
  while (centres.length < count && sum(gaps) > 0) {
    const draw = random.weighted(gaps);
    const drawn = Array.from({ length: DRAWS }, () => points[draw()]);
    const outcomes = drawn.map((centre) => points.map((point, i) => Math.min(gaps[i], squaredDistance(point, centre))));
    const best = bestOf(DRAWS, (i) => -sum(outcomes[i]));
    centres.push(drawn[best]);
    gaps = outcomes[best];
    yield;
  }
  return centres;
}

/** Lloyd's algorithm. A centre that loses all its points stays where it is. */
export async function* lloyd(points: Vector[], start: Vector[]): Work<Partition> {
  let [centres, labels] = [start, [] as number[]];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    yield;
    const before = labels;
    labels = points.map((point) => nearest(point, centres));
    if (labels.every((label, i) => label === before[i])) break;
    const members = centres.map((): Vector[] => []);
    labels.forEach((label, i) => members[label].push(points[i]));
    centres = centres.map((centre, i) => (members[i].length > 0 ? centroid(members[i]) : centre));
  }
  return { centres, labels, inertia: sum(points.map((point, i) => squaredDistance(point, centres[labels[i]]))) };
}

/** The best of some tries. Returns fewer clusters than `count` if there are fewer distinct points. */
export async function* kMeans(points: Vector[], count: number, random: Random, tries = 1): Work<Partition> {
  const found: Partition[] = [];
  while (found.length < tries) found.push(yield* lloyd(points, yield* seedCentres(points, count, random)));
  return found[bestOf(tries, (i) => -found[i].inertia)];
}
