// What a teacher's link may ask of the page. It guides a class and secures nothing, since a link can be edited.
import { InputError, quoted } from '../../core/errors';
import { allSettings } from '../settings';
import type { Pairs } from './link';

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
export const PAGE_PARTS = {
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

export const fixesValues = ({ hide, lock }: Rules): boolean => [...hide, ...lock].some((name) => !(name in PAGE_PARTS));

/** Takes the rules out of a link's pairs. */
export function splitRules(all: Pairs): { rules: Rules; pairs: Pairs } {
  const listed = (rule: string, known: object): string[] => {
    const names = all.flatMap(([key, value]) => (key === rule ? value.split(',').filter(Boolean) : []));
    const unrecognised = names.find((name) => !Object.hasOwn(known, name) && !Object.hasOwn(allSettings(), name));
    if (unrecognised === undefined) return names;
    throw new InputError(
      `It cannot ${rule} ${quoted(unrecognised)}. Name a setting, or one of ${Object.keys(known).join(', ')}.`,
    );
  };
  const seedFrom = new Map(all).get('seedFrom');
  if (seedFrom !== undefined && seedFrom !== 'name') throw new InputError('Its seedFrom can only be name.');
  return {
    rules: {
      hide: listed('hide', { ...CONTROLS, ...PAGE_PARTS }),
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
