// Clustered replay: task t trains on D_t ∪ M. Of a task's s places in M, HDBSCAN's cluster Cᵢ gets up to
// ⌈s·|Cᵢ| / Σ|C|⌉, and fills them with the members that are nearest to its exemplars.

import { distinctPoints, type DistinctPoints } from '../../clustering/distances';
import { hdbscan, NOISE, type Clustering } from '../../clustering/hdbscan';
import { concatIds, type Ids } from '../../core/arrays';
import type { Flat, Learner } from '../../core/learner';
import type { Settings } from '../../core/settings';
import type { Work } from '../../core/work';
import { defineMethod } from '../../training/method';
import { admit, replay, shareOf, takeInTurns, type ReplayBuffer } from '../shared/buffer';
import { HISTORY_REPEATS } from '../shared/citations';
import { buffer } from '../shared/settings';

export const clusterSettings = {
  representation: {
    label: 'Clustered by',
    help: 'The embeddings that stand for an event when it is clustered.',
    default: 'so',
    choices: { so: 'Subject and object', sr: 'Subject and relation', sro: 'All three' },
  },
  smallestCluster: {
    label: 'Smallest cluster',
    help: 'The fewest examples that HDBSCAN calls a cluster.',
    default: 5,
    min: 2,
    max: 1000,
    whole: true,
  },
} satisfies Settings;

/** The page calls this too, on the same weights, so the clusters that it shows are the ones that were used. */
export async function* clusterExamples(
  learner: Learner,
  weights: Flat,
  ids: Ids,
  { representation, smallestCluster }: { representation: string; smallestCluster: number },
): Work<{ points: DistinctPoints; clustering: Clustering }> {
  yield 'Clustering';
  const points = distinctPoints(await learner.represent(weights, ids, representation));
  return { points, clustering: yield* hdbscan(points, smallestCluster) };
}

/** Each cluster's members, nearest to one of its exemplars first. */
export async function* rankMembers(points: DistinctPoints, { labels, exemplars }: Clustering): Work<number[][]> {
  const clusters = exemplars.map((): number[] => []);
  labels.forEach((label, point) => label !== NOISE && clusters[label].push(point));
  const nearness = new Float64Array(labels.length).fill(Infinity);
  for (const [label, members] of clusters.entries()) {
    const among = Uint32Array.from(members, (member) => points.distinctOf[member]);
    for (const exemplar of new Set(exemplars[label].map((point) => points.distinctOf[point]))) {
      const squared = points.squaredFrom(exemplar, among);
      members.forEach((member, i) => (nearness[member] = Math.min(nearness[member], squared[i])));
    }
    members.sort((a, b) => nearness[a] - nearness[b]);
    yield;
  }
  return clusters;
}

const settings = { buffer, ...clusterSettings };

export default defineMethod<typeof settings, ReplayBuffer>({
  name: 'cer',
  title: 'Clustered replay',
  kind: 'memory',
  summary: "Replay that keeps the examples nearest to the exemplars of each task's HDBSCAN clusters.",
  citation: HISTORY_REPEATS,
  settings,
  async *consolidate(at) {
    const [size, { train }] = [shareOf(at), at.task];
    if (size === 0 || size >= train.length) return admit(train.slice(0, size), at);
    const { points, clustering } = yield* clusterExamples(at.learner, at.weights, train, at.settings);
    const chosen = Uint32Array.from(takeInTurns(yield* rankMembers(points, clustering), size), (point) => train[point]);
    // Where too few events are in clusters, random ones make up the rest.
    const taken = new Set(chosen);
    const spare = train.filter((id) => !taken.has(id));
    return admit(concatIds([chosen, at.random('shortfall').sample(spare, size - chosen.length)]), at);
  },
  ...replay,
  cost: ({ buffer }, past) => ({ extraExamples: Math.min(buffer, past), extraPasses: 1 }),
});
