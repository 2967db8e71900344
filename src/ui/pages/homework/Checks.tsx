import { useEffect, useRef, type JSX } from 'react';
import type { CheckResult } from '../../../teaching/assignments/answers';

interface Props {
  results: CheckResult[];
  /** From the last time that this answer was run. */
  wasMet?: boolean;
  /** Once they are known, since long code would hide them. */
  comesIntoView?: boolean;
}

export function Checks({ results, wasMet, comesIntoView }: Props): JSX.Element {
  const isMet = results.every(({ passes }) => passes);
  const isKnown = results.every(({ passes }) => passes !== undefined);
  const box = useRef<HTMLDivElement>(null);
  useEffect(
    () => void (isKnown && comesIntoView && box.current?.scrollIntoView({ block: 'nearest' })),
    [isKnown, comesIntoView],
  );
  return (
    <div ref={box} className="checks" role="status" data-done={isKnown ? '' : undefined}>
      <ul>
        {results.map(({ say, passes, value }) => (
          <li key={say} className={passes ? 'met' : undefined}>
            <span role="img" aria-label={passes === undefined ? 'Not known yet' : passes ? 'Met' : 'Not met'}>
              {passes === undefined ? '○' : passes ? '✓' : '✗'}
            </span>
            <span>{say}</span>
            {value && <b>{value}</b>}
          </li>
        ))}
      </ul>
      <p className="help">
        {isMet
          ? 'Every check is met. This is your answer, as it stands.'
          : wasMet && !isKnown
            ? 'This met every check when it was last run, and is your answer.'
            : 'The marks need every check. Your answer is whatever you leave here.'}
      </p>
    </div>
  );
}
