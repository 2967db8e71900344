import { concatIds, sum, type Ids } from '../../core/arrays';
import type { Context } from '../../training/method';
import { buffer } from './settings';

/** The examples kept from each past task. */
export type ReplayBuffer = Ids[];

type Consolidating = Context<{ buffer: typeof buffer }, ReplayBuffer | undefined>;

/** Each of the t tasks seen holds ⌊|B| / t⌋ places. */
export function shareOf({ settings, tasksBefore }: Consolidating): number {
  return Math.floor(settings.buffer / (tasksBefore + 1));
}

/** Old tasks lose random members to make room for the new one's. */
export function admit(newcomers: Ids, at: Consolidating): ReplayBuffer {
  const random = at.random('evict');
  return [...(at.kept ?? []).map((members) => random.sample(members, shareOf(at))), newcomers];
}

export function admitAtRandom(at: Consolidating): ReplayBuffer {
  return admit(at.random('admit').sample(at.task.train, shareOf(at)), at);
}

/** The hooks of a memory that is shuffled in with the current task. */
export const replay = {
  pool: (ids: Ids, { kept }: { kept: ReplayBuffer }): Ids => concatIds([ids, ...kept]),
  stored: (kept: ReplayBuffer): Ids => concatIds(kept),
};

/** Algorithm 1 of "History Repeats": cluster i may give ⌈s·|Cᵢ| / Σ|C|⌉ members; they give one each in turn, largest first. */
export function takeInTurns<Member>(clusters: Member[][], size: number): Member[] {
  const clustered = sum(clusters.map((members) => members.length));
  const queues = clusters
    .toSorted((a, b) => b.length - a.length)
    .map((members) => members.slice(0, Math.ceil((size * members.length) / clustered)));
  const turns = queues.flatMap((queue) => queue.map((member, turn) => ({ member, turn })));
  return turns
    .sort((a, b) => a.turn - b.turn)
    .slice(0, size)
    .map(({ member }) => member);
}
