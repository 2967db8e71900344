import { NO_RULES, seedOf } from '../../experiment/classroom/rules';
import { Signal, useSignal } from '../signal';
import { student } from './sitting';

/** Those of the link that is open. */
export const rules = new Signal(NO_RULES);

export function isFixed(control: string): boolean {
  const { hide, lock, hasOwnSeeds } = rules.get();
  return hide.includes(control) || lock.includes(control) || (control === 'seeds' && hasOwnSeeds);
}

export function useOwnSeed(): number | undefined {
  const [{ hasOwnSeeds }, name] = [useSignal(rules), useSignal(student)];
  return hasOwnSeeds && name ? seedOf(name) : undefined;
}
