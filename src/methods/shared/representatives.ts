// What DR-EMR keeps of a task, and what it gives up for it.
import { cure, REPRESENTATIVES } from '../../clustering/cure';
import { kMeans } from '../../clustering/kmeans';
import { bestOf, dot, squaredDistance, vectorsOf, type Vector } from '../../clustering/vectors';
import { concatIds, type Ids } from '../../core/arrays';
import type { Settings } from '../../core/settings';
import type { Work } from '../../core/work';
import type { Context } from '../../training/method';
import { admit, shareOf, takeInTurns, type ReplayBuffer } from './buffer';
import { buffer } from './settings';

export const representativeSettings = {
  buffer,
  sampler: {
    label: 'Sampler',
    help: "How DR-EMR finds a task's representative events.",
    default: 'cure',
    choices: { cure: 'CURE', kmeans: 'k-means' },
  },
  replacement: {
    label: 'Replacement',
    help: 'Which stored event gives way to a new one when the memory is full.',
    default: 'similar',
    choices: { similar: 'The most similar', equal: 'Equal shares for tasks' },
  },
} satisfies Settings;

type Consolidating = Context<typeof representativeSettings, ReplayBuffer | undefined>;

const SAMPLE = 2500;

/** For each target in turn, the nearest point that no earlier target took. */
export function nearestUnused(targets: Vector[], points: Vector[]): number[] {
  const used = new Set<number>();
  for (const target of targets)
    used.add(bestOf(points.length, (i) => (used.has(i) ? -Infinity : -squaredDistance(target, points[i]))));
  return [...used];
}

/** Each of `count` newcomers puts out the stored vector whose dot product with it is largest. It gives those put out. */
export function mostSimilar(newcomers: Vector[], stored: Vector[], count: number): Set<number> {
  const gone = new Set<number>();
  for (const newcomer of newcomers.slice(newcomers.length - count))
    gone.add(bestOf(stored.length, (i) => (gone.has(i) ? -Infinity : dot(newcomer, stored[i]))));
  return gone;
}

async function vectorsAt({ learner, weights }: Consolidating, ids: Ids): Promise<Vector[]> {
  return vectorsOf(await learner.represent(weights, ids));
}

async function* choose(at: Consolidating, size: number): Work<Ids> {
  if (size === 0 || size >= at.task.train.length) return at.task.train.slice(0, size);
  yield 'Clustering';
  const sample = at.random('sample').sample(at.task.train, Math.max(SAMPLE, size));
  const points = await vectorsAt(at, sample);
  const targets =
    at.settings.sampler === 'kmeans'
      ? (yield* kMeans(points, size, at.random('centres'))).centres
      : takeInTurns(
          (yield* cure(points, Math.ceil(size / REPRESENTATIVES))).map(({ representatives }) => representatives),
          size,
        );
  // A cluster of fewer than ten has fewer representatives, so random examples make up the rest. The sample is in random order.
  const places = new Set([...nearestUnused(targets, points), ...sample.keys()]);
  return Uint32Array.from([...places].slice(0, size), (place) => sample[place]);
}

export async function* admitRepresentatives(at: Consolidating): Work<ReplayBuffer> {
  const newcomers = yield* choose(at, shareOf(at));
  if (at.settings.replacement === 'equal') return admit(newcomers, at);
  const before = at.kept ?? [];
  const stored = concatIds(before);
  const excess = stored.length + newcomers.length - at.settings.buffer;
  if (excess <= 0) return [...before, newcomers];
  const places = mostSimilar(await vectorsAt(at, newcomers), await vectorsAt(at, stored), excess);
  const gone = new Set([...places].map((place) => stored[place]));
  return [...before.map((members) => members.filter((id) => !gone.has(id))), newcomers];
}
