// A graph whose entities and relations are not known in advance: each gets its rows with the first task that has it.
import * as tf from '@tensorflow/tfjs';
import { layOut } from '../../../compute/parameters';
import { concatIds, range, type Ids } from '../../../core/arrays';
import type { Flat, Term } from '../../../core/learner';
import type { Settings } from '../../../core/settings';
import type { Work } from '../../../core/work';
import { pickEvents } from '../data/graph';
import { eventsOf, type Counts, type Stream } from '../data/stream';
import type { Scorer } from './model';
import { indexQueries, type End, type Queries } from './queries';
import type { RankingLearner } from './ranking-learner';

export const worldSettings = {
  world: {
    label: 'World',
    help: 'Whether all entities have rows from the start. Open and split also score known and new entities apart.',
    default: 'closed',
    choices: { closed: 'Closed', split: 'Closed, scores split', open: 'Open' },
  },
} satisfies Settings;

export type World = keyof typeof worldSettings.world.choices;

/** How many have rows once each task has begun. They are numbered by first appearance, so those are the lowest ids. */
export function countsByTask(stream: Stream, world: World): Counts[] {
  const { tasks, subjects, relations, objects, entityNames, relationNames, beforeUpdates } = stream;
  const [own, ...updated] = [...beforeUpdates, { entities: entityNames.length, relations: relationNames.length }];
  let seen = { entities: 0, relations: 0 };
  const earlier = tasks.slice(0, -1 - updated.length).map((task) => {
    if (world !== 'open') return own;
    for (const id of eventsOf(task))
      seen = {
        entities: Math.max(seen.entities, subjects[id] + 1, objects[id] + 1),
        relations: Math.max(seen.relations, relations[id] + 1),
      };
    return seen;
  });
  return [...earlier, own, ...updated];
}

type Shapes = Scorer['parameters'];

/** Where the weights of a smaller model lie in a larger one. New rows follow the old, and embeddings are three such blocks. */
function placesIn(from: Shapes, to: Shapes, before: Counts, after: Counts): Ids {
  const spans: Ids[] = [];
  let start = 0;
  for (const [name, { shape }] of Object.entries(to)) {
    const width = tf.util.sizeFromShape(shape.slice(1));
    const blocks =
      name === 'embeddings'
        ? (['entities', 'relations', 'relations'] as const).map((kind) => [before[kind], after[kind]])
        : [[from[name].shape[0], shape[0]]];
    for (const [oldRows, rows] of blocks) {
      spans.push(range(oldRows * width).map((i) => start + i));
      start += rows * width;
    }
  }
  return concatIds(spans);
}

/** The closed world of the entities and relations seen by some task. `placeOf` maps the stream's events into it, or to −1. */
interface ClosedWorld {
  learner: RankingLearner;
  events: Ids;
  placeOf: Int32Array;
}

/** The number of weights shows how much has been seen, so this Learner needs no state of the run. */
export function openWorld(
  stream: Stream,
  seen: Counts[],
  scorerFor: (queries: Queries) => Scorer,
  learnerFor: (queries: Queries) => RankingLearner,
): RankingLearner {
  const whole = indexQueries(stream);
  const parameters = seen.map(
    ({ entities, relations }) =>
      scorerFor({ ...whole, entityCount: entities, relationCount: 2 * relations }).parameters,
  );
  const sizes = parameters.map((own) => layOut(own).weightCount);

  function worldAt({ entities, relations }: Counts): ClosedWorld {
    const events = range(stream.times.length).filter(
      (id) => Math.max(stream.subjects[id], stream.objects[id]) < entities && stream.relations[id] < relations,
    );
    const placeOf = new Int32Array(stream.times.length).fill(-1);
    events.forEach((id, place) => (placeOf[id] = place));
    const known = indexQueries({
      ...stream,
      ...pickEvents(stream, events),
      entityNames: stream.entityNames.slice(0, entities),
      relationNames: stream.relationNames.slice(0, relations),
      tasks: stream.tasks.map((task) => ({ ...task, train: placed(task.train, placeOf) })),
    });
    return { learner: learnerFor(known), events, placeOf };
  }
  const placed = (ids: Ids, placeOf: Int32Array): Ids => ids.filter((id) => placeOf[id] >= 0).map((id) => placeOf[id]);

  let latest: ClosedWorld | undefined;
  const worldOf = ({ size }: Flat): ClosedWorld =>
    (latest = latest?.learner.weightCount === size ? latest : worldAt(seen[sizes.indexOf(size)]));

  /** An event with an unseen entity or relation has rank Infinity. */
  async function* ranks(weights: Flat, ids: Ids, end?: End): Work<Float32Array> {
    const { learner, placeOf } = worldOf(weights);
    const found = yield* learner.ranks(weights, placed(ids, placeOf), end);
    let next = 0;
    return Float32Array.from(ids, (id) => (placeOf[id] < 0 ? Infinity : found[next++]));
  }

  return {
    ...learnerFor(whole),
    ranks,
    logits: undefined,
    initialWeights: layOut(parameters[0]).initialWeights,
    growth(size, task, random) {
      const from = sizes.indexOf(size);
      if (sizes[task] === size) return undefined;
      const places = placesIn(parameters[from], parameters[task], seen[from], seen[task]);
      return { places, fresh: layOut(parameters[task]).initialWeights(random) };
    },
    gradient(weights, terms, random) {
      const { learner, events, placeOf } = worldOf(weights);
      const own = terms.map(({ ids, onLogits, ...rest }): Term => ({
        ...rest,
        ids: placed(ids, placeOf),
        onLogits:
          onLogits && ((outputs) => onLogits({ ...outputs, examples: outputs.examples.map((place) => events[place]) })),
      }));
      return learner.gradient(weights, own, random);
    },
    async logitsFor(weights, event) {
      const { learner, placeOf } = worldOf(weights);
      return placeOf[event] < 0 ? new Float32Array() : learner.logitsFor(weights, placeOf[event]);
    },
    represent(weights, ids, view) {
      const { learner, placeOf } = worldOf(weights);
      return learner.represent(weights, placed(ids, placeOf), view);
    },
  };
}
