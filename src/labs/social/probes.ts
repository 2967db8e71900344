import { principalPlane } from '../../clustering/axes';
import type { Spot } from '../../clustering/projection';
import { squaredDistance } from '../../clustering/vectors';
import { mean } from '../../core/arrays';
import { learnerFor } from '../../core/growth';
import type { Flat } from '../../core/learner';
import { Random } from '../../core/random';
import { finish } from '../../core/work';
import type { Snapshot } from '../../results/record';
import { summedLosses, type Losses } from '../../runtime/losses';
import type { MeasureProbes } from '../../runtime/probes';
import { withWeights } from '../../runtime/with-weights';
import { guess, meaningOverWords, vectorsAt } from './meanings';
import type { View } from './models/network';
import type { SocialProblem } from './problem';

export interface Drift {
  /** Where each event lay when its task was learned, and where it lies now. */
  marks: { then: Spot; now: Spot; cluster: number; kept: boolean; words: string }[];
  clusters: string[];
  /** Among all the task's training events, of which the marks are a sample. */
  kept: number;
  /** The mean distance between the marks' unit vectors then and now, in the full space. */
  moved: number;
}

const MOST_MARKS = 250;

/** The picture is on the two principal axes of where the events first lay. It is linear, so a move in it is a real move. */
async function drift(problem: SocialProblem, learned: Snapshot, latest: Snapshot, view: View): Promise<Drift> {
  const { examples, tasks } = problem.stream;
  const { train, clusters } = tasks[learned.task - 1];
  const drawn = [...train.subarray(0, MOST_MARKS)];
  const texts = drawn.map((id) => examples[id].text);
  const [then, now] = [await vectorsAt(problem, learned, view, texts), await vectorsAt(problem, latest, view, texts)];

  const spotOf = await finish(principalPlane(then, new Random('drift')));
  const stored = new Set(latest.stored);
  return {
    marks: drawn.map((id, i) => ({
      then: spotOf(then[i]),
      now: spotOf(now[i]),
      cluster: clusters.findIndex(({ motive }) => motive === examples[id].motive),
      kept: stored.has(id),
      words: texts[i],
    })),
    clusters: clusters.map(({ words }) => words.join(', ')),
    kept: train.filter((id) => stored.has(id)).length,
    moved: mean(then.map((vector, i) => Math.sqrt(squaredDistance(vector, now[i])))),
  };
}

/** Each social event is scored by itself, which is slow. */
const MOST_EVENTS = 300;

async function losses(
  { stream, learner }: SocialProblem,
  learned: Snapshot,
  latest: Snapshot,
  metric: string,
): Promise<Losses> {
  const test = [...stream.tasks[learned.task - 1].test.subarray(0, MOST_EVENTS)];
  async function scoresAt(weights: Flat): Promise<(number | undefined)[]> {
    const scores: number[] = [];
    for (const id of test)
      scores.push((await finish(learnerFor(learner, weights.size).evaluate(weights, Uint32Array.of(id))))[metric]);
    return scores;
  }
  const [before, after] = [await withWeights(learned, scoresAt), await withWeights(latest, scoresAt)];
  const outcomes = test.flatMap((id, i) => {
    const { text, intents, reactions } = stream.examples[id];
    const [then, now, answers] = [before[i], after[i], metric.startsWith('intent') ? intents : reactions];
    return then === undefined || now === undefined
      ? []
      : [{ words: `${text} · ${answers.slice(0, 3).join('; ')}`, then, now }];
  });
  return summedLosses(outcomes, (score) => score === 1);
}

const measure: MeasureProbes['measure'] = async (given, name, learned, latest) => {
  const problem = given as SocialProblem;
  if (name === 'drift') return (await drift(problem, learned, latest, 'intent')).moved;
  return meaningOverWords(problem, name === 'meaning' ? latest : undefined);
};

const probes = { drift, guess, losses, measure };
export default probes;
export type SocialProbes = typeof probes;
