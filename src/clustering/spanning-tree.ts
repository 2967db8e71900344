import type { Work } from '../core/work';
import { smallest, type DistinctPoints } from './distances';

export interface Edge {
  from: number;
  to: number;
  distance: number;
}

const POINTS_BETWEEN_YIELDS = 64;

/** For each distinct point, the squared distance to its kth nearest other point. Its own copies count. */
export async function* squaredCoreDistances(points: DistinctPoints, k: number): Work<Float64Array> {
  const cores = new Float64Array(points.count);
  for (let point = 0; point < points.count; point++) {
    const squared = points.squaredFrom(point);
    let others = -1;
    for (const neighbour of smallest(squared, k + 1)) {
      cores[point] = squared[neighbour];
      if ((others += points.copies[neighbour].length) >= k) break;
    }
    if (point % POINTS_BETWEEN_YIELDS === 0) yield;
  }
  return cores;
}

/**
 * The minimum spanning tree of the original points under mutual reachability, max(core a, core b, distance).
 * Prim's algorithm runs on the distinct points alone: a point's copies hang from it at its core distance,
 * and no edge to them can be shorter.
 */
export async function* spanningTree(points: DistinctPoints, cores: Float64Array): Work<Edge[]> {
  const { count, copies } = points;
  const edges = copies.flatMap(([first, ...rest], point) =>
    rest.map((copy) => ({ from: first, to: copy, distance: Math.sqrt(cores[point]) })),
  );
  const outside = Int32Array.from({ length: count }, (_, point) => point);
  const reach = new Float64Array(count).fill(Infinity);
  const via = new Int32Array(count);
  for (let inside = 1; inside < count; inside++) {
    const newest = outside[inside - 1];
    const squared = points.squaredFrom(newest);
    let nearest = inside;
    for (let place = inside; place < count; place++) {
      const point = outside[place];
      if (squared[point] < reach[point]) {
        const mutual = Math.max(squared[point], cores[point], cores[newest]);
        if (mutual < reach[point]) [reach[point], via[point]] = [mutual, newest];
      }
      if (reach[point] < reach[outside[nearest]]) nearest = place;
    }
    // Shifting, and not swapping, keeps the rest in order, so that ties go to the lower index.
    const joined = outside[nearest];
    outside.copyWithin(inside + 1, inside, nearest)[inside] = joined;
    edges.push({ from: copies[via[joined]][0], to: copies[joined][0], distance: Math.sqrt(reach[joined]) });
    if (inside % POINTS_BETWEEN_YIELDS === 0) yield;
  }
  return edges;
}
