import { concatIds, type Ids } from '../../core/arrays';
import type { Settings } from '../../core/settings';
import type { Context } from '../method';

export const bufferSettings = {
  buffer: {
    label: 'Buffer',
    help: 'How many past events may be kept and replayed.',
    default: 3000,
    min: 0,
    max: 20e6,
    whole: true,
    stops: [0, 25, 50, 100, 150, 200, 300, 400, 500, 750, 1000, 1500, 2000, 3000, 4000, 5000, 7500, 11_000],
  },
} satisfies Settings;

/** The examples kept from each past task. */
export type Buffer = Ids[];

type Consolidating = Context<typeof bufferSettings, Buffer | undefined>;

/** Each of the t tasks seen holds ⌊|B| / t⌋ places. */
export function shareOf({ settings, tasksBefore }: Consolidating): number {
  return Math.floor(settings.buffer / (tasksBefore + 1));
}

/** Old tasks lose random members to make room for the new one's. */
export function admit(newcomers: Ids, at: Consolidating): Buffer {
  const random = at.random('evict');
  return [...(at.kept ?? []).map((members) => random.sample(members, shareOf(at))), newcomers];
}

export function admitAtRandom(at: Consolidating): Buffer {
  return admit(at.random('admit').sample(at.task.train, shareOf(at)), at);
}

/** The hooks of a memory that is shuffled in with the current task. */
export const replay = {
  pool: (ids: Ids, { kept }: { kept: Buffer }): Ids => concatIds([ids, ...kept]),
  stored: (kept: Buffer): Ids => concatIds(kept),
};
