import { InputError } from './errors';

const limits = {
  inputBytes: { most: 2e9, words: '2 GB of input after unpacking' },
  lineBytes: { most: 1e6, words: '1 MB a line' },
  events: { most: 20e6, words: '20 million events' },
  entities: { most: 500_000, words: '500,000 entities' },
  relations: { most: 500_000, words: '500,000 relations' },
  tasks: { most: 200, words: '200 tasks' },
  runs: { most: 10_000, words: '10,000 runs an experiment' },
  experimentBytes: { most: 1e6, words: '1 MB an experiment file' },
  pluginBytes: { most: 200e3, words: "200 kB a plug-in's file" },
};

export type Limit = keyof typeof limits;

export class LimitError extends InputError {}

export function limitOf(limit: Limit): number {
  return limits[limit].most;
}

/** `culprit` is what went over: a file, a line or a setting. */
export function checkLimit(limit: Limit, amount: number, culprit: string): void {
  if (amount > limits[limit].most) throw new LimitError(`${culprit} goes over the limit of ${limits[limit].words}.`);
}
