// Episodic memory replay:  L(B ∪ B_τ),  where B is the batch and B_τ as many stored examples of one random past task τ

import { concatIds, range, type Ids } from '../../core/arrays';
import type { Term } from '../../core/learner';
import type { Settings } from '../../core/settings';
import { defineMethod, type Context } from '../../training/method';
import { admitAtRandom, type ReplayBuffer } from '../shared/buffer';
import { LIFELONG_EVENTS } from '../shared/citations';
import { buffer } from '../shared/settings';

export interface Episodes {
  buffer: ReplayBuffer;
}

/** B_τ, with its task and its places in that task's part of the buffer. It is undefined if the buffer is empty. */
export function drawReplay(
  size: number,
  { kept, random }: Context<Settings, Episodes>,
): { task: number; places: Ids; ids: Ids } | undefined {
  const tasks = [...kept.buffer.keys()].filter((task) => kept.buffer[task].length > 0);
  if (tasks.length === 0) return undefined;
  const task = random('replayed task').pick(tasks);
  const places = random('replay batch').sample(range(kept.buffer[task].length), size);
  return { task, places, ids: places.map((place) => kept.buffer[task][place]) };
}

/** The terms, with more examples in the first. */
export const joined = ([batch, ...others]: Term[], ids: Ids = new Uint32Array()): Term[] => [
  { ...batch, ids: concatIds([batch.ids, ids]) },
  ...others,
];

export default defineMethod<{ buffer: typeof buffer }, Episodes>({
  name: 'emr',
  title: 'Episodic replay',
  kind: 'memory',
  summary: 'EMR: each batch is joined by as many examples from the random memory of one past task.',
  citation: LIFELONG_EVENTS,
  settings: { buffer },
  consolidate: (at) => ({ buffer: admitAtRandom({ ...at, kept: at.kept?.buffer }) }),
  terms: (terms, at) => joined(terms, drawReplay(terms[0].ids.length, at)?.ids),
  stored: (kept) => concatIds(kept.buffer),
  cost: (settings, past) => ({ extraGradients: Math.min(1, settings.buffer, past), extraPasses: 1 }),
});
