// HDBSCAN, from "Density-Based Clustering Based on Hierarchical Density Estimates" (Campello, Moulavi and Sander, 2013),
// with the conventions of the `hdbscan` Python package. Density is λ = 1 / distance.
import { sum } from '../core/arrays';
import type { Work } from '../core/work';
import type { DistinctPoints } from './distances';
import { spanningTree, squaredCoreDistances, type Edge } from './spanning-tree';

export const NOISE = -1;

export interface Clustering {
  /** A cluster, or NOISE, for each original point. */
  labels: Int32Array;
  /** For each cluster, the densest points of each of its leaves. */
  exemplars: number[][];
}

/** A node of the single-linkage tree: one point, or two branches that part at density `lambda`. */
type Branch = { size: 1; point: number } | { size: number; lambda: number; halves: [Branch, Branch] };

/** A node of the condensed tree. */
interface Cluster {
  birth: number;
  stability: number;
  children: Cluster[];
  /** The points that fall out of it, each with the density at which it does. */
  shed: { point: number; lambda: number }[];
}

function singleLinkage(edges: Edge[]): Branch {
  const leaders = Array.from({ length: edges.length + 1 }, (_, point) => point);
  const branches = leaders.map((point): Branch => ({ size: 1, point }));
  const leaderOf = (point: number): number => {
    while (leaders[point] !== point) point = leaders[point] = leaders[leaders[point]];
    return point;
  };
  for (const { from, to, distance } of edges.toSorted((a, b) => a.distance - b.distance)) {
    const [a, b] = [leaderOf(from), leaderOf(to)];
    leaders[b] = a;
    const size = branches[a].size + branches[b].size;
    branches[a] = { size, lambda: 1 / distance, halves: [branches[a], branches[b]] };
  }
  return branches[leaderOf(0)];
}

/** A node and all below it, parents first. Trees can be as deep as they have points, so this does not recurse. */
function descendants<Node>(top: Node, childrenOf: (node: Node) => Node[]): Node[] {
  const nodes = [top];
  for (const node of nodes) nodes.push(...childrenOf(node));
  return nodes;
}

function pointsOf(branch: Branch): number[] {
  const below = descendants(branch, (node) => ('halves' in node ? node.halves : []));
  return below.flatMap((node) => ('point' in node ? [node.point] : []));
}

/** A split counts only if both halves are big enough. Otherwise the cluster lives on, and sheds the small ones. */
function condense(tree: Branch, smallestCluster: number): Cluster {
  const bornAt = (birth: number): Cluster => ({ birth, stability: 0, children: [], shed: [] });
  const root = bornAt(0);
  const open: [Branch, Cluster][] = [[tree, root]];
  for (const [branch, cluster] of open) {
    if (!('halves' in branch)) continue;
    const { lambda, halves } = branch;
    const splits = halves.every((half) => half.size >= smallestCluster);
    for (const half of halves) {
      if (!splits && half.size >= smallestCluster) {
        open.push([half, cluster]);
        continue;
      }
      if (lambda > cluster.birth) cluster.stability += (lambda - cluster.birth) * half.size;
      if (splits) open.push([half, (cluster.children[cluster.children.length] = bornAt(lambda))]);
      else for (const point of pointsOf(half)) cluster.shed.push({ point, lambda });
    }
  }
  return root;
}

/** Excess of mass: children replace their parent only if strictly more stable. The root is never a cluster. */
function mostStable(root: Cluster): Cluster[] {
  const best = new Map<Cluster, number>();
  const bestBelow = (cluster: Cluster): number => sum(cluster.children.map((child) => best.get(child) as number));
  for (const cluster of descendants(root, (node) => node.children).reverse()) {
    best.set(cluster, Math.max(cluster.stability, bestBelow(cluster)));
  }
  const replaced = (cluster: Cluster): boolean => cluster === root || bestBelow(cluster) > cluster.stability;
  return descendants(root, (node) => (replaced(node) ? node.children : [])).filter((cluster) => !replaced(cluster));
}

function densest({ shed }: Cluster): number[] {
  const peak = shed.reduce((most, { lambda }) => Math.max(most, lambda), 0);
  return shed.filter(({ lambda }) => lambda === peak).map(({ point }) => point);
}

export async function* hdbscan(points: DistinctPoints, smallestCluster: number): Work<Clustering> {
  const labels = new Int32Array(points.distinctOf.length).fill(NOISE);
  if (labels.length === 0) return { labels, exemplars: [] };
  const cores = yield* squaredCoreDistances(points, smallestCluster);
  const tree = singleLinkage(yield* spanningTree(points, cores));

  const exemplars = mostStable(condense(tree, smallestCluster)).map((cluster, label) => {
    const family = descendants(cluster, (node) => node.children);
    for (const { point } of family.flatMap((node) => node.shed)) labels[point] = label;
    return family.filter((node) => node.children.length === 0).flatMap(densest);
  });
  return { labels, exemplars };
}
