// What a teacher's link may ask of the page. It guides a class and secures nothing, since a link can be edited.
import { checksum } from '../../core/checksum';
import { InputError, quoted } from '../../core/errors';
import { allSettings, seedSetting, type Experiment } from '../experiment';
import type { Lesson } from '../lessons/lesson';
import type { Pairs } from '../link';

export interface Rules {
  hide: string[];
  lock: string[];
  /** Each student's seeds come from the name that they type. */
  hasOwnSeeds: boolean;
}

export const NO_RULES: Rules = { hide: [], lock: [], hasOwnSeeds: false };

/** These and every setting can be locked or hidden. */
export const CONTROLS = {
  lab: 'Which lab',
  data: 'Dataset',
  strategies: 'Strategies',
  seeds: 'Seeds',
  more: 'More settings',
};
/** These can only be hidden. */
export const FURNITURE = {
  lessons: 'Lessons tab',
  studies: 'Studies tab',
  runs: 'Runs tab',
  tabs: 'All the tabs',
  share: 'Share button',
};

/** Whether a control is locked or hidden. */
export function fixes({ hide, lock, hasOwnSeeds }: Rules, control: string): boolean {
  return hide.includes(control) || lock.includes(control) || (control === 'seeds' && hasOwnSeeds);
}

export const fixesValues = ({ hide, lock }: Rules): boolean => [...hide, ...lock].some((name) => !(name in FURNITURE));

/** Takes the rules out of a link's pairs. */
export function splitRules(all: Pairs): { rules: Rules; pairs: Pairs } {
  const listed = (rule: string, known: object): string[] => {
    const names = all.flatMap(([key, value]) => (key === rule ? value.split(',').filter(Boolean) : []));
    const stranger = names.find((name) => !Object.hasOwn(known, name) && !Object.hasOwn(allSettings, name));
    if (stranger === undefined) return names;
    throw new InputError(
      `It cannot ${rule} ${quoted(stranger)}. Name a setting, or one of ${Object.keys(known).join(', ')}.`,
    );
  };
  const seedFrom = new Map(all).get('seedFrom');
  if (seedFrom !== undefined && seedFrom !== 'name') throw new InputError('Its seedFrom can only be name.');
  return {
    rules: {
      hide: listed('hide', { ...CONTROLS, ...FURNITURE }),
      lock: listed('lock', CONTROLS),
      hasOwnSeeds: Boolean(seedFrom),
    },
    pairs: all.filter(([key]) => !['hide', 'lock', 'seedFrom'].includes(key)),
  };
}

export function rulePairs({ hide, lock, hasOwnSeeds }: Rules): Pairs {
  return Object.entries({ hide: hide.join(), lock: lock.join(), seedFrom: hasOwnSeeds ? 'name' : '' }).filter(
    ([, value]) => value,
  );
}

/** The same however a name is spaced or capitalised. */
export const plainName = (name: string): string => name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();

export const seedOf = (name: string): number => parseInt(checksum(plainName(name)).slice(0, 7), 16);

/** As many seeds as before, counting up from the student's. */
export function withOwnSeeds<Holder extends { experiment: Experiment }>(holder: Holder, own: number): Holder {
  return { ...holder, experiment: { ...holder.experiment, seeds: holder.experiment.seeds.map((_, i) => own + i) } };
}

/** Steps that had the same seed still do, and so still share their runs. */
export function lessonWithOwnSeeds(lesson: Lesson, own: number): Lesson {
  const steps = lesson.steps.map((step) => {
    const seeds = step.seeds ?? (step.preset ? undefined : lesson.seeds) ?? [seedSetting.default];
    return { ...step, seeds: seeds.map((seed) => (seed + own) % 2 ** 32) };
  });
  return { ...lesson, steps };
}
