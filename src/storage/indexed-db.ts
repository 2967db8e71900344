import { openDB, type IDBPDatabase } from 'idb';
import type { Store } from '../core/store';

const SCHEMA_VERSION = 1;
const VALUES = 'values';

/** Connects anew for each use. Safari drops idle connections, and an open one would block another tab's upgrade. */
async function connected<T>(name: string, use: (database: IDBPDatabase) => Promise<T>): Promise<T> {
  const database = await openDB(name, SCHEMA_VERSION, { upgrade: (fresh) => void fresh.createObjectStore(VALUES) });
  return use(database).finally(() => database.close());
}

export function indexedDbStore(name = 'forgetting-lab'): Store {
  return {
    get: <Value>(key: string) => connected(name, (database) => database.get(VALUES, key) as Promise<Value | undefined>),
    keys: () => connected(name, async (database) => (await database.getAllKeys(VALUES)) as string[]),
    put: (entries) =>
      connected(name, async (database) => {
        const { store, done } = database.transaction(VALUES, 'readwrite');
        await Promise.all([...Object.entries(entries).map(([key, value]) => store.put(value, key)), done]);
      }),
    delete: (...keys) =>
      connected(name, async (database) => {
        const { store, done } = database.transaction(VALUES, 'readwrite');
        await Promise.all([...keys.map((key) => store.delete(key)), done]);
      }),
  };
}

/** Downloads and encoded texts lie apart from what the user would miss. */
export const cacheStore = (): Store => indexedDbStore('forgetting-lab-cache');
