// What the model answers: on test examples, and on a drawing.
import { concatIds, mean, range } from '../../../core/arrays';
import type { Snapshot } from '../../../results/record';
import { summedLosses, type Losses } from '../../../runtime/losses';
import type { Shape } from '../data/pictures';
import { drawStrokes, type Stroke } from '../data/strokes';
import { answerIn } from '../models/learner';
import type { ClassProblem } from '../problem';
import {
  answersAt,
  classOf,
  headName,
  outputName,
  scoresAt,
  shown,
  spreadOver,
  testedSoFar,
  type Shown,
} from './asking';

export interface WallRow {
  task: string;
  tiles: { id: number; shown: Shown; truth: string; answer: string; isWrong: boolean }[];
}

const ROWS = { usual: 5, most: 10 };
const MOST_CONFUSED = 400;
const MOST_LOSSES = 2000;

/** A row for each task, or more if tasks are few. Those of tasks not met yet are empty. */
export async function wall(problem: ClassProblem, snapshot: Snapshot, across: number): Promise<WallRow[]> {
  const { stream, answers } = problem;
  const each = range(Math.max(1, Math.floor(ROWS.usual / stream.tasks.length)));
  const tasks = spreadOver([...stream.tasks.keys()], ROWS.most).flatMap((task) => Array.from(each, () => task));
  const rows = tasks.map((task, row) => {
    const first = across * (row % each.length);
    return stream.tasks[task].test.subarray(first, task < snapshot.task ? first + across : 0);
  });
  const given = await answersAt(problem, snapshot, concatIds(rows));
  return tasks.map((task, row) => ({
    task: stream.tasks[task].name,
    tiles: Array.from(rows[row], (id) => {
      const output = given.shift() as number;
      const [truth, answer] = [classOf(problem, id), outputName(problem, task, output)];
      return { id, shown: shown(problem, id), truth, answer, isWrong: output !== answers.outputOf(id) };
    }),
  }));
}

export interface Confusion {
  classes: string[];
  answers: string[];
  /** [class][answer] */
  counts: number[][];
}

/** Its rows and columns are those of the whole run, so that it keeps its shape from task to task. */
export async function confusion(problem: ClassProblem, snapshot: Snapshot): Promise<Confusion> {
  const { stream, data } = problem;
  const classes = [...new Set(stream.tasks.flatMap((task) => task.classes))].map((label) => data.classes[label]);
  const answers = [...new Set(problem.answers.names.flat())];
  const counts = classes.map(() => answers.map(() => 0));
  const ids = testedSoFar(problem, snapshot, MOST_CONFUSED);
  (await answersAt(problem, snapshot, ids)).forEach((output, i) => {
    counts[classes.indexOf(classOf(problem, ids[i]))][
      answers.indexOf(headName(problem.answers, stream.taskOf(ids[i]), output))
    ]++;
  });
  return { classes, answers, counts };
}

export async function losses(problem: ClassProblem, learned: Snapshot, latest: Snapshot): Promise<Losses> {
  const task = learned.task - 1;
  const ids = problem.stream.tasks[task].test.subarray(0, MOST_LOSSES);
  const [before, after] = [await answersAt(problem, learned, ids), await answersAt(problem, latest, ids)];
  const outcomes = Array.from(ids, (id, i) => {
    const [then, now] = [before[i], after[i]].map((output) => Number(output === problem.answers.outputOf(id)));
    return { words: `${classOf(problem, id)} is now taken for ${outputName(problem, task, after[i])}`, then, now };
  });
  return summedLosses(outcomes, (isRight) => isRight === 1);
}

/** The answer after each task to some strokes, which are made a picture like the data's, and one of `task`. */
export async function drawing(
  problem: ClassProblem,
  snapshots: Snapshot[],
  strokes: Stroke[],
  task: number,
): Promise<string[]> {
  const { vectors, stream } = problem;
  const shape = vectors.shape as Shape;
  const isOnWhite = mean(vectors.of(stream.tasks[0].train.subarray(0, 100))) > 0.5;
  const ink = drawStrokes(strokes, shape);
  const values = new Float32Array(vectors.width).map((_, i) =>
    Math.abs(Number(isOnWhite) - ink[Math.floor(i / shape.channels)] / 255),
  );
  const answers: string[] = [];
  for (const snapshot of snapshots) {
    const [scores] = await scoresAt(problem, snapshot, vectors.inTask(values, task), Int32Array.of(task));
    answers.push(outputName(problem, task, answerIn(scores)));
  }
  return answers;
}
