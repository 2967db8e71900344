import { range, type Ids } from '../core/arrays';
import type { Work } from '../core/work';
import type { DistinctPoints } from './distances';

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
    if (points.copies[point].length > k) continue;
    const { nearest, squared } = points.nearestTo(point, k + 1);
    let others = -1;
    for (const neighbour of nearest) {
      cores[point] = squared[neighbour];
      if ((others += points.copies[neighbour].length) >= k) break;
    }
    if (point % POINTS_BETWEEN_YIELDS === 0) yield;
  }
  return cores;
}

/** For each point outside the tree: its shortest edge to it, squared, and that edge's other end. */
interface Frontier {
  reach: Float64Array;
  via: Int32Array;
  cores: Float64Array;
}

/** Updates each outside point's shortest edge for the tree's newest point, and returns the index of the nearest. */
function relax({ reach, via, cores }: Frontier, newest: number, outside: Ids, squared: Float64Array): number {
  let [nearest, least] = [0, Infinity];
  for (let place = 0; place < outside.length; place++) {
    const point = outside[place];
    if (squared[place] < reach[point]) {
      const mutual = Math.max(squared[place], cores[point], cores[newest]);
      if (mutual < reach[point]) via[point] = newest;
      reach[point] = Math.min(mutual, reach[point]);
    }
    if (reach[point] < least) {
      least = reach[point];
      nearest = place;
    }
  }
  return nearest;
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
  const outside = range(count);
  const frontier = { reach: new Float64Array(count).fill(Infinity), via: new Int32Array(count), cores };
  for (let inside = 1; inside < count; inside++) {
    const [newest, rest] = [outside[inside - 1], outside.subarray(inside)];
    const nearest = relax(frontier, newest, rest, points.squaredFrom(newest, rest));
    // Shifting, and not swapping, keeps the rest in order, so that ties go to the lower index.
    const joined = rest[nearest];
    rest.copyWithin(1, 0, nearest)[0] = joined;
    const distance = Math.sqrt(frontier.reach[joined]);
    edges.push({ from: copies[frontier.via[joined]][0], to: copies[joined][0], distance });
    if (inside % POINTS_BETWEEN_YIELDS === 0) yield;
  }
  return edges;
}
