// Probes that suit any lab: whose events a memory holds, and how far the weights have moved.
import { mean, range } from '../core/arrays';
import { learnerFor } from '../core/growth';
import { Random } from '../core/random';
import { finish } from '../core/work';
import type { Problem } from '../experiment/lab';
import { fisher } from '../methods/shared/fisher';
import type { Snapshot } from '../results/record';
import { withWeights } from './with-weights';

const TENTHS = 10;

/** After each task, how many of each task's examples the memory held. */
export function shares({ stream: { tasks } }: Problem, stored: Snapshot['stored'][]): number[][] {
  const owners = new Map(tasks.flatMap(({ train }, task) => Array.from(train, (id) => [id, task] as const)));
  return stored.map((ids) => {
    const counts = tasks.map(() => 0);
    for (const id of ids) counts[owners.get(id) as number]++;
    return counts;
  });
}

/** The mean distance that weights have moved since a task, for each tenth of them by their Fisher information on it, the least first. */
export async function movement({ stream, learner }: Problem, learned: Snapshot, latest: Snapshot): Promise<number[]> {
  const then = learnerFor(learner, learned.weights.length);
  const varied = then.classifier?.varied({ masks: learned.masks }) ?? then;
  const importance = await withWeights(learned, async (weights) => {
    const estimate = await finish(
      fisher({
        learner: varied,
        weights,
        task: stream.tasks[learned.task - 1],
        random: () => new Random('importance'),
      }),
    );
    return estimate.data().finally(() => estimate.dispose());
  });
  const places = learner.growth?.(importance.length, latest.task - 1, new Random())?.places ?? range(importance.length);
  const order = range(importance.length).sort((a, b) => importance[a] - importance[b]);
  const edge = (tenth: number): number => Math.floor((tenth * order.length) / TENTHS);
  return Array.from({ length: TENTHS }, (_, tenth) => {
    const members = order.subarray(edge(tenth), edge(tenth + 1));
    return mean(Float32Array.from(members, (i) => Math.abs(latest.weights[places[i]] - learned.weights[i])));
  });
}
