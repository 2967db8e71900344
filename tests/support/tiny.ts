import { ensure, range } from '../../src/core/arrays';
import { valuesFor } from '../../src/core/settings';
import { finish } from '../../src/core/work';
import { strategyOf } from '../../src/experiment/strategies';
import { pickEvents } from '../../src/labs/graph/data/graph';
import { simulateEvents } from '../../src/labs/graph/data/simulated';
import { indexQueries } from '../../src/labs/graph/models/queries';
import { rankingLearner } from '../../src/labs/graph/models/ranking-learner';
import renet from '../../src/labs/graph/models/renet';
import { createGraphProblem } from '../../src/labs/graph/problem';
import { runToEnd, startRun } from '../../src/training/loop';
import { saveState } from '../../src/training/state';
import { release } from '../../src/training/tensor-tree';
import '../../src/labs';
import fixture from '../fixtures/renet.json';

export const TINY = {
  tasks: 3,
  dim: 6,
  history: 2,
  dropout: 0.1,
  epochs: 2,
  batch: 32,
  learningRate: 0.03,
  buffer: 40,
  curvePoints: 2,
};

/** A twelfth of the simulated world's first months. */
export function tinyWorld(months = 3) {
  const world = simulateEvents(months, 0.9);
  return {
    ...world,
    ...pickEvents(
      world,
      range(world.times.length).filter((row) => row % 12 === 0),
    ),
  };
}

const worlds = new Map();

export function tinyRun(strategy, changes = {}, seed = 0) {
  const settings = { ...TINY, ...changes };
  const world = ensure(worlds, settings.tasks, () => tinyWorld(settings.tasks));
  const { stream, learner } = createGraphProblem(world, settings, seed);
  return { learner, tasks: stream.tasks, triples: stream, methods: strategyOf(strategy).methods, settings, seed };
}

/** The final state, as plain data. */
export async function ending(run, state = startRun(run)) {
  await finish(runToEnd(run, state));
  const saved = await saveState(state);
  release(state);
  return { ...saved.state, measurements: state.measurements };
}

/** The queries of a fixture, whose events are each a time, a subject, a relation and an object. */
export function queriesOf({ events, entities, relations }, rest) {
  const column = (index, Type) => Type.from(events, (event) => event[index]);
  return indexQueries({
    times: column(0, Float64Array),
    subjects: column(1, Uint32Array),
    relations: column(2, Uint32Array),
    objects: column(3, Uint32Array),
    entityNames: Array(entities),
    relationNames: Array(relations),
    ...rest,
  });
}

/** The made-up problem that PyTorch worked on. */
export function fixtureProblem(filter = 'raw', shortcuts = 'off') {
  const [train, test] = [fixture.train, fixture.test].map((ids) => Uint32Array.from(ids));
  const task = { name: 'only', train, valid: test, test };
  const queries = queriesOf(fixture, { tasks: [task] });
  const scorer = renet.build(queries, valuesFor(renet.settings, { ...fixture.settings, shortcuts }));
  return { task, learner: rankingLearner(queries, scorer, { dropout: 0, filter }) };
}
