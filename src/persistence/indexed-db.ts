import { openDB, unwrap, type IDBPDatabase, type IDBPObjectStore } from 'idb';
import type { Store } from '../core/store';

const SCHEMA_VERSION = 1;
const VALUES = 'values';
type Values = IDBPObjectStore<unknown, [typeof VALUES], typeof VALUES>;

/** `onDropped` is called if the database existed before and is gone. */
export function indexedDbStore(name: string, onDropped?: () => void): Store {
  let hasOpened = false;

  /** Connects anew for each use. Safari drops idle connections, and an open one would block another tab's upgrade. */
  async function connected<T>(use: (database: IDBPDatabase) => Promise<T>): Promise<T> {
    const database = await openDB(name, SCHEMA_VERSION, {
      upgrade(fresh, _from, _to, { done }) {
        // If this fails, so does `openDB`, which reports it.
        done.catch(() => undefined);
        fresh.createObjectStore(VALUES);
        if (hasOpened) onDropped?.();
      },
    });
    hasOpened = true;
    return use(database).finally(() => database.close());
  }

  /** An abort also rejects `done`, which idb's own shortcuts for reading leave unhandled. */
  const read = <Result>(request: (store: Values) => Promise<Result>): Promise<Result> =>
    connected(async (database) => {
      const { store, done } = database.transaction(VALUES);
      const [result] = await Promise.all([request(store), done]);
      return result;
    });

  const change = (requests: (store: IDBObjectStore) => void): Promise<void> =>
    connected(async (database) => {
      const { store, done } = database.transaction(VALUES, 'readwrite');
      requests(unwrap(store));
      await done;
    });

  return {
    get: <Value>(key: string) => read((store) => store.get(key) as Promise<Value | undefined>),
    keys: () => read((store) => store.getAllKeys() as Promise<string[]>),
    put: (entries) => change((store) => Object.entries(entries).forEach(([key, value]) => store.put(value, key))),
    delete: (...keys) => change((store) => keys.forEach((key) => store.delete(key))),
  };
}

/** Downloads and encoded texts have their own database, which can be cleared without losing work. */
export const cacheStore = (): Store => indexedDbStore('forgetting-lab-cache');
