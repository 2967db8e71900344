import { useEffect, useState, type JSX } from 'react';
import { messageOf } from '../../core/errors';
import { cacheStore } from '../../storage/indexed-db';

const cache = cacheStore();

/** It shows only when something is cached. */
export function CacheCard(): JSX.Element | null {
  const [keys, setKeys] = useState<string[]>([]);
  const [failure, setFailure] = useState<string>();
  useEffect(() => void cache.keys().then(setKeys, () => undefined), []);
  if (keys.length === 0) return null;

  const clear = (): void =>
    void cache.delete(...keys).then(
      () => setKeys([]),
      (error: unknown) => setFailure(messageOf(error)),
    );
  return (
    <article className="card dataset">
      <div>
        <h3>Models and encoded texts</h3>
        <p className="muted">{failure ?? 'Kept in this browser, so that each is downloaded or computed only once.'}</p>
      </div>
      <button onClick={() => confirm('Delete them? Models must then be downloaded or loaded again.') && clear()}>
        Delete
      </button>
    </article>
  );
}
