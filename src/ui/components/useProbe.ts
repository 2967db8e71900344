import { createContext, use, useEffect, useRef, useState } from 'react';
import { messageOf } from '../../core/errors';

export interface Probed<T> {
  value?: T;
  /** Whether the value answers an earlier question. One is shown only while the next is on its way. */
  stale: boolean;
  failure?: string;
}

/** Nothing is asked for a page that is hidden, since it would take a core from training. */
export const IsHidden = createContext(false);

/**
 * The answer to the question that `key` names; with no key, nothing is asked. One question is out at a time,
 * and those that come and go meanwhile are skipped, so a fast run never builds up a queue.
 */
export function useProbe<T>(
  key: string | undefined,
  ask: (isWanted: () => boolean) => Promise<T | undefined>,
): Probed<T> {
  const [answer, setAnswer] = useState<{ key?: string; value?: T; failure?: string }>({});
  const latest = useRef({ key, ask });
  const busy = useRef(false);
  const isHidden = use(IsHidden);
  if (key === undefined && answer.key !== undefined) setAnswer({});

  useEffect(() => {
    latest.current = { key, ask };
    if (isHidden || busy.current || key === undefined || key === answer.key) return;
    busy.current = true;
    const settle = (update: typeof answer): void => {
      busy.current = false;
      setAnswer((before) => ({ ...before, failure: undefined, ...update }));
    };
    ask(() => latest.current.key === key).then(
      (value) => settle(value === undefined ? {} : { key, value }),
      (error: unknown) => settle({ key, value: undefined, failure: messageOf(error) }),
    );
  }, [key, ask, answer, isHidden]);

  if (key === undefined) return { stale: true };
  return { value: answer.value, stale: answer.key !== key, failure: answer.key === key ? answer.failure : undefined };
}
