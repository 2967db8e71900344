// Each student's seed comes from their name, if a teacher's link asks for that.
import { checksum } from '../../core/checksum';
import type { Experiment } from '../../experiment/experiment';
import { seedSetting } from '../../experiment/settings';
import type { AnyStep, Head } from '../lessons/schema';

/** The same however a name is spaced or capitalised. */
export const plainName = (name: string): string => name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();

/** "Smith, Zoë" and "zoe smith" have the same. */
export const wordsOf = (name: string): string[] =>
  (
    name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).toSorted();

export const seedOf = (name: string): number => parseInt(checksum(plainName(name)).slice(0, 7), 16);

/** As many seeds as before, counting up from the student's. */
export function withOwnSeeds<Holder extends { experiment: Experiment }>(holder: Holder, own: number): Holder {
  return { ...holder, experiment: { ...holder.experiment, seeds: holder.experiment.seeds.map((_, i) => own + i) } };
}

/** Steps that had the same seed still do, and so still share their runs. */
export function stepWithOwnSeeds<Step extends AnyStep>(head: Head, step: Step, own: number): Step {
  const seeds = step.seeds ?? (step.preset ? undefined : head.seeds) ?? [seedSetting.default];
  return { ...step, seeds: seeds.map((seed) => (seed + own) % 2 ** 32) };
}
