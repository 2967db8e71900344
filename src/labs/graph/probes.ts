import { distinctPoints, smallest } from '../../clustering/distances';
import { NOISE } from '../../clustering/hdbscan';
import { centre, project, type Spot } from '../../clustering/projection';
import { commonest, ensure, range } from '../../core/arrays';
import { Random } from '../../core/random';
import { valuesFor } from '../../core/settings';
import { finish } from '../../core/work';
import type { RunSpec } from '../../experiment/runs';
import { clusterExamples, clusterSettings } from '../../methods/memory/cer';
import type { Snapshot } from '../../results/record';
import { summedLosses, type Losses } from '../../runtime/losses';
import { withWeights } from '../../runtime/with-weights';
import { nearestNames } from './data/names';
import { allQueries } from './predictor';
import { eventInWords, type GraphProblem } from './problem';

/** Events that are the same point are one mark. */
export interface Mark {
  spot: Spot;
  cluster: number;
  events: number;
  kept: number;
  words: string;
}

/** The position of each embedding row in each role. The next task's picture starts from these. */
type SpotsByRow = Map<string, Spot>;

export interface Picture {
  marks: Mark[];
  /** How many marks there would be, if all were drawn. */
  distinct: number;
  events: number;
  clusters: number;
  noise: number;
  kept: number;
  positions: SpotsByRow;
}

/** A test event. */
export interface Fact {
  event: number;
  /** Subject, relation and true object. */
  words: string[];
  taskName: string;
}

export interface Answer {
  rank: number;
  /** The model's first answers. */
  top: string[];
}

export type Suggestions = Record<'entities' | 'relations', string[]>;

const MOST_SUGGESTED = 20;
const FACTS_FOUND = 30;
const TOP_ANSWERS = 3;
const MOST_MARKS = 800;

/** The training events of a snapshot's task: their clusters, and which of them the memory kept. */
function picture(
  { stream, learner }: GraphProblem,
  spec: RunSpec,
  snapshot: Snapshot,
  previous: SpotsByRow = new Map(),
): Promise<Picture> {
  const { train } = stream.tasks[snapshot.task - 1];
  const settings = valuesFor(clusterSettings, spec.settings);
  const random = new Random(spec.seed, 'picture', snapshot.task);
  const stored = new Set(snapshot.stored);

  return withWeights(snapshot, async (weights) => {
    const { points, clustering } = await finish(clusterExamples(learner, weights, train, settings));
    const drawn = [...random.sample(range(points.count), MOST_MARKS)].map((point) => points.copies[point]);
    const events = Uint32Array.from(drawn, ([first]) => train[first]);
    const shown = await learner.represent(weights, events, settings.representation);
    const roles = drawn.map((_, mark) =>
      Array.from({ length: shown.parts }, (_, part) => `${part}:${shown.rows[mark * shown.parts + part]}`),
    );
    const earlier = roles.map((own) => own.map((role) => previous.get(role)).filter((spot) => spot !== undefined));
    const guides = earlier.map((known) => (known.length > 0 ? centre(known) : undefined));
    const spots = project(distinctPoints(shown), guides, random);

    const seen = new Map<string, Spot[]>();
    roles.forEach((own, mark) => own.forEach((role) => ensure(seen, role, () => []).push(spots[mark])));
    return {
      marks: drawn.map((copies, mark) => {
        const kept = copies.filter((copy) => stored.has(train[copy]));
        const words = eventInWords(stream, train[kept[0] ?? copies[0]]).join(' · ');
        const cluster = clustering.labels[copies[0]];
        return { spot: spots[mark], cluster, events: copies.length, kept: kept.length, words };
      }),
      distinct: points.count,
      events: train.length,
      clusters: clustering.exemplars.length,
      noise: clustering.labels.filter((label) => label === NOISE).length,
      kept: train.filter((id) => stored.has(id)).length,
      positions: new Map([...previous, ...[...seen].map(([role, places]) => [role, centre(places)] as const)]),
    };
  });
}

/** Test facts that contain some words: the earliest task's first, then the commonest. Their scores play no part. */
function findFacts({ stream }: GraphProblem, search: string): Fact[] {
  const bare = (text: string): string => text.toLowerCase().replaceAll('_', ' ');
  const wanted = bare(search).split(/[\s·?]+/);
  const found: Fact[] = [];
  for (const { name, test } of stream.tasks) {
    const copies = new Map<string, number[]>();
    for (const event of test) ensure(copies, eventInWords(stream, event).join(' '), () => []).push(event);
    const matches = [...copies].filter(([text]) => wanted.every((word) => bare(text).includes(word)));
    for (const [, events] of matches.sort(([, a], [, b]) => b.length - a.length).slice(0, FACTS_FOUND - found.length)) {
      // Its middle occurrence has a typical history; the first would have none.
      const event = events.sort((a, b) => a - b)[events.length >> 1];
      found.push({ event, words: eventInWords(stream, event), taskName: name });
    }
    if (found.length === FACTS_FOUND) break;
  }
  return found;
}

/** The model's answers to a test event after each task. */
async function ask({ stream, learner }: GraphProblem, snapshots: Snapshot[], event: number): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const snapshot of snapshots) {
    await withWeights(snapshot, async (weights) => {
      const [rank] = await finish(learner.ranks(weights, Uint32Array.of(event)));
      const costs = Float64Array.from(await learner.logitsFor(weights, event), (logit) => -logit);
      answers.push({ rank, top: smallest(costs, TOP_ANSWERS).map((entity) => stream.entityNames[entity]) });
    });
  }
  return answers;
}

/** A fact is right if its true answer is ranked first. */
async function losses({ stream, learner }: GraphProblem, learned: Snapshot, latest: Snapshot): Promise<Losses> {
  const { test } = stream.tasks[learned.task - 1];
  const ranksAt = (snapshot: Snapshot): Promise<Float32Array> =>
    withWeights(snapshot, (weights) => finish(learner.ranks(weights, test)));
  const [then, now] = [await ranksAt(learned), await ranksAt(latest)];
  const wordsOf = (event: number): string => eventInWords(stream, event).join(' · ');
  const outcomes = Array.from(test, (event, i) => ({ words: wordsOf(event), then: then[i], now: now[i] }));
  return summedLosses(outcomes, (rank) => rank === 1);
}

/** Names to offer for a query so far. With nothing typed, they are the busiest entities, and that entity's commonest relations. */
function suggest(problem: GraphProblem, typed: { entity: string; relation: string; isObject: boolean }): Suggestions {
  const [{ entityNames, relationNames }, past] = [problem.stream, allQueries(problem).past()];
  const idleness = Float64Array.from(entityNames, (_, entity) => past.starts[entity] - past.starts[entity + 1]);
  const entities = typed.entity
    ? nearestNames(entityNames, typed.entity, MOST_SUGGESTED)
    : smallest(idleness, MOST_SUGGESTED).map((entity) => entityNames[entity]);
  const entity = entityNames.indexOf(entities[0]);
  const own = commonest(past.relations.subarray(past.starts[entity], past.starts[entity + 1])).flatMap(
    (relation) => relationNames[relation - (typed.isObject ? relationNames.length : 0)] ?? [],
  );
  const relations = typed.relation
    ? nearestNames(relationNames, typed.relation, MOST_SUGGESTED)
    : [...own, ...relationNames];
  return { entities, relations: [...new Set(relations)].slice(0, MOST_SUGGESTED) };
}

const probes = { picture, findFacts, ask, losses, suggest };
export default probes;
export type GraphProbes = typeof probes;
