import { InputError } from '../core/errors';
import type { Store } from '../core/store';

/** Everything stored says which format it is in. */
export interface Versioned<Value> {
  format: number;
  value: Value;
}

export function unwrap<Value>(stored: Versioned<Value> | undefined, format: number, what: string): Value | undefined {
  if (stored && stored.format > format) throw new InputError(`${what} was saved by a newer version of Forgetting Lab.`);
  return stored?.value;
}

/** The values under a prefix, and how many more there are that only a newer version can read. */
export async function readAll<Value>(
  store: Store,
  prefix: string,
  format: number,
): Promise<{ values: Value[]; newer: number }> {
  const keys = (await store.keys()).filter((key) => key.startsWith(prefix));
  const found = (await Promise.all(keys.map((key) => store.get<Versioned<Value>>(key)))).flatMap(
    (entry) => entry ?? [],
  );
  const values = found.filter((entry) => entry.format <= format).map(({ value }) => value);
  return { values, newer: found.length - values.length };
}

/** Refuses to write over what a newer version has saved. */
export async function checkNotNewer(store: Store, key: string, format: number, what: string): Promise<void> {
  unwrap(await store.get<Versioned<unknown>>(key), format, what);
}
