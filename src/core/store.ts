/** Values under keys. A value may nest plain data and typed arrays. */
export interface Store {
  get<Value>(key: string): Promise<Value | undefined>;
  keys(): Promise<string[]>;
  /** Each value is written whole or not at all; in a browser, so are all of them together. */
  put(entries: Record<string, unknown>): Promise<void>;
  delete(...keys: string[]): Promise<void>;
}

export function memoryStore(): Store {
  const values = new Map<string, unknown>();
  return {
    get: <Value>(key: string) => Promise.resolve(values.get(key) as Value | undefined),
    keys: () => Promise.resolve([...values.keys()]),
    put: (entries) => Promise.resolve(Object.entries(entries).forEach(([key, value]) => values.set(key, value))),
    delete: (...keys) => Promise.resolve(keys.forEach((key) => values.delete(key))),
  };
}

/** The first byte of a value that is stored in Node's own format. No CBOR begins so. */
export const NODE_FORMAT = 0xff;

/** A cache that is full, barred or damaged costs time and nothing else. */
export function ignoringErrors(store: Store): Store {
  return {
    get: <Value>(key: string) => store.get<Value>(key).catch(() => undefined),
    keys: () => store.keys().catch(() => []),
    put: (entries) => store.put(entries).catch(() => undefined),
    delete: (...keys) => store.delete(...keys).catch(() => undefined),
  };
}
