import type { ReactNode } from 'react';
import { usePage } from '../../state';
import { isFixed } from '../../state/apply-rules';
import './classroom.css';

/** A control that a teacher's link may hide or lock. */
export function Restricted({ name, children }: { name: string; children: ReactNode }): ReactNode {
  const isHidden = usePage(({ rules }) => rules.hide.includes(name));
  const isLocked = usePage((state) => isFixed(state, name));
  if (isHidden) return null;
  return isLocked ? (
    <fieldset disabled className="locked" title="Your teacher's link sets this.">
      {children}
    </fieldset>
  ) : (
    children
  );
}
