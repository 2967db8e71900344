// What a task's test examples came to, between when it was learned and some later task.
import { groupBy } from '../../core/arrays';
import { finish } from '../../core/work';
import type { SocialProblem } from '../../labs/social-events/problem';
import { eventInWords, type GraphProblem } from '../../labs/temporal-graph';
import type { Snapshot } from '../record';
import { withWeights } from './with-weights';

export interface Losses {
  tested: number;
  /** How many were right then and are wrong now, and the other way round. */
  lost: number;
  gained: number;
  /** Those that were lost most often. A graph's have their rank now. */
  worst: { words: string; events: number; now?: number }[];
}

interface Outcome {
  words: string;
  then: number;
  now: number;
}

const LISTED = 15;
/** Each social event is scored by itself, which is slow. */
const MOST_EVENTS = 300;

/** `isRight` judges a value. Examples in the same words are listed once, by their middle one. */
function summed(outcomes: Outcome[], isRight: (value: number) => boolean): Losses {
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

/** A fact is right if its true answer is ranked first. */
export async function graphLosses(
  { stream, learner }: GraphProblem,
  learned: Snapshot,
  latest: Snapshot,
): Promise<Losses> {
  const { test } = stream.tasks[learned.task - 1];
  const ranksAt = (snapshot: Snapshot): Promise<Float32Array> =>
    withWeights(snapshot, (weights) => finish(learner.ranks(weights, test)));
  const [then, now] = [await ranksAt(learned), await ranksAt(latest)];
  return summed(
    Array.from(test, (event, i) => ({ words: eventInWords(stream, event).join(' · '), then: then[i], now: now[i] })),
    (rank) => rank === 1,
  );
}

export async function socialLosses(
  { stream, learner }: SocialProblem,
  learned: Snapshot,
  latest: Snapshot,
  metric: string,
): Promise<Losses> {
  const test = [...stream.tasks[learned.task - 1].test.subarray(0, MOST_EVENTS)];
  const marksAt = (snapshot: Snapshot): Promise<(number | undefined)[]> =>
    withWeights(snapshot, async (weights) => {
      const marks: number[] = [];
      for (const id of test) marks.push((await finish(learner.evaluate(weights, Uint32Array.of(id))))[metric]);
      return marks;
    });
  const [before, after] = [await marksAt(learned), await marksAt(latest)];
  const outcomes = test.flatMap((id, i) => {
    const { text, intents, reactions } = stream.examples[id];
    const [then, now, answers] = [before[i], after[i], metric.startsWith('intent') ? intents : reactions];
    return then === undefined || now === undefined
      ? []
      : [{ words: `${text} · ${answers.slice(0, 3).join('; ')}`, then, now }];
  });
  const losses = summed(outcomes, (mark) => mark === 1);
  return { ...losses, worst: losses.worst.map(({ words, events }) => ({ words, events })) };
}
