// Which of a task's test examples were forgotten between learning it and some later task.
import { groupBy } from '../core/arrays';
import type { Problem } from '../experiment/lab';
import type { Snapshot } from '../results/record';

export interface Losses {
  tested: number;
  /** How many were right then and are wrong now, and the other way round. */
  lost: number;
  gained: number;
  /** Those that were lost most often. `now` is the value that `isRight` judged. */
  worst: { words: string; events: number; now: number }[];
}

interface ScoredExample {
  words: string;
  then: number;
  now: number;
}

const LISTED = 15;

/** `isRight` judges a value. Examples in the same words are listed once, by their middle one. */
export function summedLosses(outcomes: ScoredExample[], isRight: (value: number) => boolean): Losses {
  const lost = outcomes.filter(({ then, now }) => isRight(then) && !isRight(now)).sort((a, b) => b.now - a.now);
  return {
    tested: outcomes.length,
    lost: lost.length,
    gained: outcomes.filter(({ then, now }) => !isRight(then) && isRight(now)).length,
    worst: groupBy(lost, ({ words }) => words)
      .sort((a, b) => b.length - a.length)
      .slice(0, LISTED)
      .map((group) => ({ words: group[0].words, now: group[group.length >> 1].now, events: group.length })),
  };
}

/** A lab whose probes have this lets a person click a cell of the matrix. */
export type LossProbes = {
  losses(problem: Problem, learned: Snapshot, latest: Snapshot, metric: string): Promise<Losses>;
};
