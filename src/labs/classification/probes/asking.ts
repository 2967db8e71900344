// What the probes have in common: asking a snapshot's model, and showing an example.
import { rowsOf } from '../../../clustering/vectors';
import { readBack, upload } from '../../../compute/kernel';
import { concatIds, type Ids } from '../../../core/arrays';
import { learnerFor } from '../../../core/growth';
import type { TrainedModel } from '../../../core/prediction';
import type { Snapshot } from '../../../results/record';
import { withWeights } from '../../../runtime/with-weights';
import { unpackPicture, type Shape } from '../data/pictures';
import type { Answers } from '../data/scenario';
import { answerIn, type ClassLearner } from '../models/learner';
import type { ClassProblem } from '../problem';

export interface Picture extends Shape {
  /** From 0 to 1. */
  values: Float32Array;
}

/** An example as the page shows it: a picture if it is one, and else in words. */
export type Shown = Picture | string;

const NUMBERS_SHOWN = 4;

/** The model as its methods had varied it. */
export function learnerAt({ learner }: ClassProblem, { weights, masks, prototypes }: TrainedModel): ClassLearner {
  const { classifier } = learnerFor(learner, weights.length);
  const shape = [classifier.outputs, classifier.hiddenUnits[0]];
  return classifier.varied({ masks, prototypes: prototypes && (() => upload(prototypes, shape)) });
}

/** A row of scores for each row of `values`, which is asked about as its task. */
export function scoresAt(
  problem: ClassProblem,
  snapshot: TrainedModel,
  values: Float32Array,
  tasks: Int32Array,
): Promise<Float32Array[]> {
  const learner = learnerAt(problem, snapshot);
  return withWeights(snapshot, async (weights) => {
    const scores = await readBack(() =>
      learner.scores(weights, { values: upload(values, [tasks.length, problem.vectors.width]), tasks }),
    );
    return rowsOf(scores, learner.classifier.outputs);
  });
}

/** The output that the model gives for each example. */
export async function answersAt(problem: ClassProblem, snapshot: Snapshot, ids: Ids): Promise<number[]> {
  const tasks = new Int32Array(ids.map(problem.stream.taskOf));
  return (await scoresAt(problem, snapshot, problem.vectors.of(ids), tasks)).map(answerIn);
}

/** What an output stands for in a task. Where tasks share it, that is the task's own class, if it has one there. */
export function outputName({ answers, stream, data }: ClassProblem, task: number, output: number): string {
  const label = stream.tasks[task].classes.find((own) => answers.outputs[task].get(own) === output);
  return label === undefined ? headName(answers, task, output) : data.classes[label];
}

/** All that an output stands for, in the head that a task uses. */
export const headName = ({ names }: Answers, task: number, output: number): string =>
  names[names.length > 1 ? task : 0][output] ?? '?';

export const classOf = ({ data, stream }: ClassProblem, id: number): string =>
  data.classes[data.labels[stream.rowOf(id)]];

/** The first test examples of each task met so far. They are in random order, and never chosen by their answers. */
export const testedSoFar = ({ stream }: ClassProblem, { task }: Snapshot, each: number): Ids =>
  concatIds(stream.tasks.slice(0, task).map(({ test }) => test.subarray(0, each)));

export const numbersInWords = (values: Float32Array): string =>
  Array.from(values.subarray(0, NUMBERS_SHOWN), (value) => Number(value.toPrecision(5))).join(', ') +
  (values.length > NUMBERS_SHOWN ? '…' : '');

/** A permuted picture is shown as it was before, since nobody could recognise it. */
export function shown({ data: { inputs }, stream, vectors, isPermuted }: ClassProblem, id: number): Shown {
  const row = stream.rowOf(id);
  if (inputs.form === 'texts') return inputs.texts[row];
  if (inputs.form === 'numbers')
    return numbersInWords(inputs.values.subarray(row * vectors.width, (row + 1) * vectors.width));
  const values = isPermuted ? new Float32Array(vectors.width) : vectors.of(Uint32Array.of(id));
  if (isPermuted) unpackPicture(inputs, row, values);
  return { ...inputs.shape, values };
}

/** Up to `count` items, spread evenly over a list. */
export const spreadOver = <Item>(items: Item[], count: number): Item[] =>
  items.length <= count
    ? items
    : Array.from({ length: count }, (_, i) => items[Math.round((i * (items.length - 1)) / (count - 1))]);
