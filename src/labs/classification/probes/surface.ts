// The decision surface of a model with two inputs.
import { bestOf, flatten, rowsOf, squaredDistance } from '../../../clustering/vectors';
import { concatIds, ensure, mean, range, type Ids } from '../../../core/arrays';
import type { Snapshot } from '../../../results/record';
import { REACH } from '../data/points';
import type { Spot } from '../data/strokes';
import { answerIn } from '../models/learner';
import type { ClassProblem } from '../problem';
import { answersAt, scoresAt, spreadOver, testedSoFar } from './asking';

export interface Dot {
  /** From 0 to 1, across and down. */
  at: Spot;
  output: number;
  task: number;
  isWrong?: boolean;
}

export interface Surface {
  /** The grid has this many cells each way. */
  side: number;
  answers: Uint16Array;
  /** From 0 on a boundary to 1 where the model is sure. */
  sureness: Float32Array;
  /** The task being learned, counted from 0. */
  task: number;
  tested: Dot[];
  /** Those that are stored, or made up. */
  replayed: Dot[];
  /** Each task so far, with its accuracy on up to 250 test examples. */
  scores: { name: string; accuracy: number }[];
}

const SIDE = 64;
const [DOTS_A_TASK, MOST_DOTS, MOST_SCORED] = [50, 400, 250];
/** A cosine differs far less between classes than a logit does. */
const COSINE_SCALE = 8;

interface Plane {
  reach: number;
  grid: Float32Array;
  /** By the number of tasks met. */
  owners: Map<number, Int32Array>;
}

const planes = new WeakMap<ClassProblem, Plane>();

function planeOf(problem: ClassProblem): Plane {
  const { vectors, stream, isSimulated } = problem;
  const sample = vectors.of(concatIds(stream.tasks.map(({ test }) => test.subarray(0, DOTS_A_TASK))));
  const reach = isSimulated ? REACH : 1.1 * sample.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  const along = (cell: number): number => reach * ((2 * cell + 1) / SIDE - 1);
  const grid = Float32Array.from(
    [...range(SIDE * SIDE)].flatMap((cell) => [along(cell % SIDE), -along(Math.floor(cell / SIDE))]),
  );
  return { reach, grid, owners: new Map() };
}

/** A model that must be told the task is told, at each place, that of the nearest example. */
function ownersOf({ vectors, stream, learner }: ClassProblem, grid: Float32Array, ids: Ids): Int32Array {
  if (learner.classifier.heads === 1) return new Int32Array(grid.length / 2);
  const points = rowsOf(vectors.of(ids), 2);
  const nearest = (cell: Float32Array): number => bestOf(points.length, (i) => -squaredDistance(cell, points[i]));
  return Int32Array.from(rowsOf(grid, 2), (cell) => stream.taskOf(ids[nearest(cell)]));
}

export async function surface(problem: ClassProblem, snapshot: Snapshot): Promise<Surface> {
  const { vectors, stream, answers: asked } = problem;
  const plane = planes.get(problem) ?? planeOf(problem);
  planes.set(problem, plane);
  const { reach, grid } = plane;
  const placed = ([x, y]: Float32Array): Spot => [(1 + x / reach) / 2, (1 - y / reach) / 2];
  const dotsOf = (ids: Ids): Dot[] =>
    rowsOf(vectors.of(ids), 2).map((point, i) => ({
      at: placed(point),
      output: asked.outputOf(ids[i]),
      task: stream.taskOf(ids[i]),
    }));

  const drawn = testedSoFar(problem, snapshot, Math.min(DOTS_A_TASK, Math.ceil(MOST_DOTS / stream.tasks.length)));
  const owners = ensure(plane.owners, snapshot.task, () => ownersOf(problem, grid, drawn));
  const cells = await scoresAt(problem, snapshot, grid, owners);
  const answers = Uint16Array.from(cells, answerIn);
  const scale = snapshot.prototypes ? COSINE_SCALE : 1;
  const sureness = Float32Array.from(cells, (scores, cell) => {
    const second = bestOf(scores.length, (output) => (output === answers[cell] ? -Infinity : scores[output]));
    return Math.tanh((scale * (scores[answers[cell]] - scores[second])) / 2);
  });

  const scored = testedSoFar(problem, snapshot, MOST_SCORED);
  const given = await answersAt(problem, snapshot, scored);
  const wrong = new Set(scored.filter((id, i) => given[i] !== asked.outputOf(id)));
  const made = rowsOf(snapshot.samples ?? new Float32Array(), 2);
  const madeTasks = ownersOf(problem, flatten(made), drawn);
  const labels = made.length > 0 ? await scoresAt(problem, snapshot, flatten(made), madeTasks) : [];
  return {
    ...{ side: SIDE, answers, sureness, task: snapshot.task - 1 },
    tested: dotsOf(drawn).map((dot, i) => ({ ...dot, isWrong: wrong.has(drawn[i]) })),
    replayed: [
      ...dotsOf(Uint32Array.from(spreadOver([...snapshot.stored], MOST_DOTS))),
      ...made.map((point, i) => ({ at: placed(point), output: answerIn(labels[i]), task: madeTasks[i] })),
    ],
    scores: stream.tasks.slice(0, snapshot.task).map(({ name, test }) => ({
      name,
      accuracy: mean(Array.from(test.subarray(0, MOST_SCORED), (id) => Number(!wrong.has(id)))),
    })),
  };
}
