import { distinctPoints, smallest } from '../../clustering/distances';
import { NOISE } from '../../clustering/hdbscan';
import { project, type Spot } from '../../clustering/projection';
import { clusterExamples, clusterSettings } from '../../continual/memory/clustered';
import { mean, range } from '../../core/arrays';
import { Random } from '../../core/random';
import { valuesFor } from '../../core/settings';
import { finish } from '../../core/work';
import { eventInWords, type GraphProblem } from '../../labs/temporal-graph';
import type { Snapshot } from '../record';
import type { RunSpec } from '../runs';
import { withWeights } from './with-weights';

/** Events that are the same point are one mark. */
export interface Mark {
  spot: Spot;
  cluster: number;
  events: number;
  kept: number;
  words: string;
}

/** Where each embedding row lay in each role, which guides the next task's picture. */
export type Landmarks = Map<string, Spot>;

export interface Picture {
  marks: Mark[];
  /** How many marks there would be, if all were drawn. */
  distinct: number;
  events: number;
  clusters: number;
  noise: number;
  kept: number;
  landmarks: Landmarks;
}

export interface Answer {
  /** Subject, relation and true object. */
  words: string[];
  afterEachTask: { rank: number; favourite: string }[];
}

const MOST_MARKS = 800;

const middle = (spots: Spot[]): Spot => [mean(spots.map(([x]) => x)), mean(spots.map(([, y]) => y))];

/** The training events of a snapshot's task: their clusters, and which of them the memory kept. */
export function picture(
  { stream, learner }: GraphProblem,
  spec: RunSpec,
  snapshot: Snapshot,
  previous: Landmarks = new Map(),
): Promise<Picture> {
  const { train } = stream.tasks[snapshot.task - 1];
  const settings = valuesFor(clusterSettings, spec.settings);
  const random = new Random(spec.seed, 'picture', snapshot.task);
  const stored = new Set(snapshot.stored);

  return withWeights(snapshot, async (weights) => {
    const { points, clustering } = await finish(clusterExamples(learner, weights, train, settings));
    const drawn = [...random.sample(range(points.count), MOST_MARKS)].map((point) => points.copies[point]);
    const shown = await learner.represent(
      weights,
      Uint32Array.from(drawn, ([first]) => train[first]),
      settings.representation,
    );
    const roles = drawn.map((_, mark) =>
      Array.from({ length: shown.parts }, (_, part) => `${part}:${shown.rows[mark * shown.parts + part]}`),
    );
    const guides = roles.map((own) => own.map((role) => previous.get(role)).filter((spot) => spot !== undefined));
    const spots = project(
      distinctPoints(shown),
      guides.map((known) => (known.length > 0 ? middle(known) : undefined)),
      random,
    );

    const seen = new Map<string, Spot[]>();
    roles.forEach((own, mark) => own.forEach((role) => seen.set(role, [...(seen.get(role) ?? []), spots[mark]])));
    return {
      marks: drawn.map((copies, mark) => {
        const kept = copies.filter((copy) => stored.has(train[copy]));
        const words = eventInWords(stream, train[kept[0] ?? copies[0]]).join(' · ');
        return {
          spot: spots[mark],
          cluster: clustering.labels[copies[0]],
          events: copies.length,
          kept: kept.length,
          words,
        };
      }),
      distinct: points.count,
      events: train.length,
      clusters: clustering.exemplars.length,
      noise: clustering.labels.filter((label) => label === NOISE).length,
      kept: train.filter((id) => stored.has(id)).length,
      landmarks: new Map([...previous, ...[...seen].map(([role, places]) => [role, middle(places)] as const)]),
    };
  });
}

/** Follows a test event of the first task through a run. Facts are taken commonest first, never by how they fared. */
export async function ask({ stream, learner }: GraphProblem, snapshots: Snapshot[], place: number): Promise<Answer> {
  const facts = new Map<string, number[]>();
  for (const event of stream.tasks[0].test) {
    const fact = [stream.subjects[event], stream.relations[event], stream.objects[event]].join();
    facts.set(fact, [...(facts.get(fact) ?? []), event]);
  }
  const events = [...facts.values()].sort((a, b) => b.length - a.length)[place % facts.size];
  // Its middle occurrence has a typical history; the first would have none.
  const event = events.sort((a, b) => a - b)[events.length >> 1];
  const afterEachTask: Answer['afterEachTask'] = [];
  for (const snapshot of snapshots) {
    await withWeights(snapshot, async (weights) => {
      const [rank] = await finish(learner.ranks(weights, Uint32Array.of(event)));
      const [best] = smallest(
        Float64Array.from(await learner.logitsFor(weights, event), (logit) => -logit),
        1,
      );
      afterEachTask.push({ rank, favourite: stream.entityNames[best] });
    });
  }
  return { words: eventInWords(stream, event), afterEachTask };
}
