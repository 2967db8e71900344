// "CURE: An Efficient Clustering Algorithm for Large Databases" (Guha, Rastogi and Shim, 1998), without its removal of outliers.
import { chunks } from '../core/arrays';
import type { Work } from '../core/work';
import { bestOf, centroid, squaredDistance, type Vector } from './vectors';

export interface Cluster {
  members: number[];
  representatives: Vector[];
}

export const REPRESENTATIVES = 10;
const SHRINK = 0.3;
/** The first pass takes this many points at a time, and leaves a third as many clusters. */
const PART = 500;
const REDUCTION = 3;

/** The member farthest from the mean, then each time the one farthest from those chosen; all moved toward the mean. */
function representativesOf(members: Vector[]): Vector[] {
  const mean = centroid(members);
  let gaps = members.map((member) => squaredDistance(member, mean));
  const scattered: Vector[] = [];
  do {
    const next = members[bestOf(members.length, (i) => gaps[i])];
    gaps = members.map((member, i) =>
      Math.min(squaredDistance(member, next), scattered.length > 0 ? gaps[i] : Infinity),
    );
    scattered.push(next);
  } while (scattered.length < REPRESENTATIVES && gaps.some((gap) => gap > 0));
  return scattered.map((point) => point.map((value, j) => value + SHRINK * (mean[j] - value)));
}

function gapBetween(a: Cluster, b: Cluster): number {
  let least = Infinity;
  for (const one of a.representatives)
    for (const other of b.representatives) least = Math.min(least, squaredDistance(one, other));
  return least;
}

/** Merges the two clusters whose representatives are closest, until `count` are left. */
async function* agglomerate(points: Vector[], start: Cluster[], count: number): Work<Cluster[]> {
  const clusters: (Cluster | undefined)[] = [...start];
  // gaps[i][j] is for j < i, and is infinite once either is gone.
  const gaps: Float64Array[] = [];
  for (const [i, cluster] of start.entries()) {
    gaps.push(new Float64Array(i).map((_, j) => gapBetween(cluster, start[j])));
    yield;
  }
  for (let left = start.length; left > count; left--) {
    let [gone, kept, least] = [0, 0, Infinity];
    gaps.forEach((row, i) => {
      for (let j = 0; j < i; j++) if (row[j] < least) [gone, kept, least] = [i, j, row[j]];
    });
    const members = [kept, gone].flatMap((i) => (clusters[i] as Cluster).members);
    const merged = { members, representatives: representativesOf(members.map((member) => points[member])) };
    [clusters[kept], clusters[gone]] = [merged, undefined];
    clusters.forEach((other, i) => {
      if (i !== gone) gaps[Math.max(i, gone)][Math.min(i, gone)] = Infinity;
      if (other && i !== kept) gaps[Math.max(i, kept)][Math.min(i, kept)] = gapBetween(merged, other);
    });
    yield;
  }
  return clusters.filter((cluster) => cluster !== undefined);
}

/** In two passes: within each part of the points, which must be in random order, and then among all that is left. */
export async function* cure(points: Vector[], count: number): Work<Cluster[]> {
  const alone = points.map((point, i) => ({ members: [i], representatives: [point] }));
  const partial: Cluster[] = [];
  for (const part of chunks(alone, PART)) {
    const share = Math.max(1 / REDUCTION, count / points.length);
    partial.push(...(yield* agglomerate(points, part, Math.ceil(share * part.length))));
  }
  return yield* agglomerate(points, partial, count);
}
