import type { Ids } from '../../../core/arrays';
import type { Task } from '../../../core/learner';
import { Random } from '../../../core/random';
import type { Settings, ValuesOf } from '../../../core/settings';

export const splitSettings = {
  splitBy: {
    label: 'Split',
    help: 'At random, as in the paper; by time, so that each task is tested on its last events; or into periods, to forecast.',
    default: 'chance',
    choices: { chance: 'At random', time: 'By time', periods: 'Into periods' },
  },
  trainShare: {
    label: 'Training share',
    help: 'The share of each task to train on. Validation and test halve the rest.',
    default: 0.5,
    min: 0.05,
    max: 0.95,
  },
} satisfies Settings;

/** Each part is left in random order, so that a prefix of it is a fair sample. Too few events give undefined. */
export function splitWindow(
  ids: Ids,
  times: Float64Array,
  { trainShare, splitBy }: ValuesOf<typeof splitSettings>,
  [seed, window]: [seed: number, window: number],
): Omit<Task, 'name'> | undefined {
  const random = new Random(seed, 'split', window);
  const order = random.shuffled(ids);
  if (splitBy === 'time') order.sort((a, b) => times[a] - times[b]);
  const [trainEnd, validEnd] = [trainShare, (1 + trainShare) / 2].map((share) => Math.floor(ids.length * share));
  const parts = [order.slice(0, trainEnd), order.slice(trainEnd, validEnd), order.slice(validEnd)];
  const [train, valid, test] = parts.map((part) => (splitBy === 'time' ? random.shuffled(part) : part));
  return parts.every(({ length }) => length > 0) ? { train, valid, test } : undefined;
}
