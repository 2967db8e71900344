// A model that an update makes larger, as new words or new classes do.
import { concatIds, range, type Ids } from './arrays';
import type { Learner, Shapes } from './learner';

const sizeOf = (shape: number[]): number => shape.reduce((size, length) => size * length, 1);

/** Where a tensor's values lie in a larger one that has it in its first corner. */
function cornerOf([rows = 1, ...from]: number[], [, ...to]: number[]): Ids {
  const [row, step] = [from.length > 0 ? cornerOf(from, to) : range(1), sizeOf(to)];
  return range(rows * row.length).map((i) => Math.floor(i / row.length) * step + row[i % row.length]);
}

function placesIn(from: Shapes, to: Shapes): Ids {
  let end = 0;
  return concatIds(
    Object.entries(to).map(([name, shape]) => {
      const start = (end += sizeOf(shape)) - sizeOf(shape);
      return cornerOf(from[name], shape).map((place) => start + place);
    }),
  );
}

/** `stages` has a Learner for the dataset's own tasks, and one for each update. They differ only in their shapes. */
export function growing<Own extends Learner>(
  stages: Own[],
  tasks: number,
  shapesOf = (stage: Own): Shapes => stage.shapes as Shapes,
): Own {
  const [first, last] = [stages[0], stages[stages.length - 1]];
  if (first.weightCount === last.weightCount) return last;
  const sized = (size: number): Own => stages.findLast(({ weightCount }) => weightCount === size) as Own;
  return {
    ...last,
    sized,
    initialWeights: (random) => first.initialWeights(random),
    growth(size, task, random) {
      const next = stages[Math.max(0, task - tasks + stages.length)];
      if (next.weightCount === size) return undefined;
      return { places: placesIn(shapesOf(sized(size)), shapesOf(next)), fresh: next.initialWeights(random) };
    },
  };
}

/** The Learner to use with these weights. */
export const learnerFor = <Own extends Learner>(learner: Own, size: number): Own =>
  (learner.sized?.(size) as Own | undefined) ?? learner;
