// What is inside a run: its memory, the importance of its inputs, and its last hidden layer.
import { principalPlane } from '../../../clustering/axes';
import { orient } from '../../../clustering/projection';
import { rowsOf, vectorsOf } from '../../../clustering/vectors';
import { sum } from '../../../core/arrays';
import { Random } from '../../../core/random';
import { finish } from '../../../core/work';
import type { Snapshot } from '../../../results/record';
import { withWeights } from '../../../runtime/with-weights';
import type { Spot } from '../data/strokes';
import { answerIn } from '../models/learner';
import type { ClassProblem } from '../problem';
import {
  classOf,
  learnerAt,
  numbersInWords,
  outputName,
  scoresAt,
  shown,
  spreadOver,
  testedSoFar,
  type Picture,
  type Shown,
} from './asking';

const MOST_REPLAYED = 60;
const MOST_FOR_FISHER = 500;
const MOST_PROJECTED = 300;

/** Some of the stored examples with their labels, or of the made-up ones with the model's answers, class by class. */
export async function replayed(problem: ClassProblem, snapshot: Snapshot): Promise<{ shown: Shown; label: string }[]> {
  const { data, stream, vectors } = problem;
  const labelOf = (id: number): number => data.labels[stream.rowOf(id)];
  if (!snapshot.samples) {
    const stored = [...snapshot.stored].sort((a, b) => stream.taskOf(a) - stream.taskOf(b) || labelOf(a) - labelOf(b));
    return spreadOver(stored, MOST_REPLAYED).map((id) => ({ shown: shown(problem, id), label: classOf(problem, id) }));
  }
  const samples = rowsOf(snapshot.samples, vectors.width);
  const tasks = Int32Array.from(samples, (_, i) => i % snapshot.task);
  const scores = await scoresAt(problem, snapshot, snapshot.samples, tasks);
  return samples
    .map((values, i) => ({
      shown: vectors.shape ? { ...vectors.shape, values: values.slice() } : numbersInWords(values),
      label: outputName(problem, tasks[i], answerIn(scores[i])),
    }))
    .sort((a, b) => a.label.localeCompare(b.label, 'en', { numeric: true }));
}

export interface Importance {
  /** With the most important input at 1. */
  picture?: Picture;
  inputs: { name: string; value: number }[];
}

/** For each input, the Fisher information of its weights on the snapshot's task. */
export async function importance(problem: ClassProblem, snapshot: Snapshot): Promise<Importance> {
  const { stream, vectors, data } = problem;
  const learner = learnerAt(problem, snapshot);
  const ids = stream.tasks[snapshot.task - 1].train.subarray(0, MOST_FOR_FISHER);
  const fisher = await withWeights(snapshot, (weights) => finish(learner.fisher(weights, ids)));
  const all = await fisher.data<'float32'>().finally(() => fisher.dispose());
  // The first layer's weights come first, input by input.
  const each = learner.classifier.hiddenUnits[0] * (vectors.shape?.channels ?? 1);
  const totals = rowsOf(all.subarray(0, vectors.width * learner.classifier.hiddenUnits[0]), each).map(sum);
  const nameOf = (input: number): string =>
    data.inputs.form === 'numbers' ? data.inputs.columns[input] : `Input ${input + 1}`;
  const most = Math.max(...totals) || 1;
  return {
    picture: vectors.shape && {
      ...vectors.shape,
      channels: 1,
      values: Float32Array.from(totals, (total) => total / most),
    },
    inputs: totals.map((value, input) => ({ name: nameOf(input), value })).sort((a, b) => b.value - a.value),
  };
}

export interface Mark {
  at: Spot;
  label: number;
  name: string;
  isPast: boolean;
}

/** Test examples on the two principal axes of the last hidden layer, turned to match where they lay `before`. */
export async function hidden(problem: ClassProblem, snapshot: Snapshot, before: Spot[] = []): Promise<Mark[]> {
  const { stream, data } = problem;
  const ids = testedSoFar(problem, snapshot, Math.ceil(MOST_PROJECTED / stream.tasks.length));
  const features = vectorsOf(
    await withWeights(snapshot, (weights) => learnerAt(problem, snapshot).represent(weights, ids)),
  );
  const spotOf = await finish(principalPlane(features, new Random('hidden')));
  const spots = features.map(spotOf);
  return (before.length > 0 ? orient(spots, before.slice(0, spots.length)) : spots).map((at, i) => ({
    at,
    label: data.labels[stream.rowOf(ids[i])],
    name: classOf(problem, ids[i]),
    isPast: stream.taskOf(ids[i]) < snapshot.task - 1,
  }));
}
