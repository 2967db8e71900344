import type { ReactNode } from 'react';
import { useSignal } from '../signal';
import './classroom.css';
import { isFixed, rules } from './rules';

/** A control that a teacher's link may hide or lock. */
export function Governed({ name, children }: { name: string; children: ReactNode }): ReactNode {
  if (useSignal(rules).hide.includes(name)) return null;
  return isFixed(name) ? (
    <fieldset disabled className="locked" title="Your teacher's link sets this.">
      {children}
    </fieldset>
  ) : (
    children
  );
}
