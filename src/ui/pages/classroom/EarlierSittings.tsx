import type { JSX } from 'react';
import { count } from '../../../core/text';
import { earlierSittings, switchSitting, type Sitting } from '../../services/sitting';
import { timeInWords } from '../../services/words';

export const sittingInWords = ({ name, touched }: Sitting): string => `${name || 'No name'}, ${timeInWords(touched)}`;

/** It reloads the page, so that its seed and its predictions are that sitting's. */
export function resumeSitting(earlier: Sitting): void {
  switchSitting(earlier);
  location.reload();
}

export function EarlierSittings(): JSX.Element | undefined {
  const all = earlierSittings();
  if (all.length === 0) return undefined;
  return (
    <details className="for-class">
      <summary>{count(all.length, 'earlier sitting')} in this browser</summary>
      {all.map((earlier) => (
        <p key={earlier.id} className="row">
          <button aria-label={`Carry on with ${sittingInWords(earlier)}`} onClick={() => resumeSitting(earlier)}>
            Carry on
          </button>
          {sittingInWords(earlier)}
        </p>
      ))}
    </details>
  );
}
