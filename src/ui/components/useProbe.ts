import { createContext, use, useEffect, useRef, useState } from 'react';
import { messageOf } from '../../core/errors';

interface Probed<T> {
  value?: T;
  /** Whether the value is for an earlier key, while the next is computed. */
  stale: boolean;
  failure?: string;
}

/** A hidden page runs no probes, since they would take a core from training. */
export const IsHidden = createContext(false);

/**
 * Calls `ask` whenever `key` changes and is defined. One call runs at a time, and keys that come and go meanwhile
 * are skipped, so a fast run never builds up a queue.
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
