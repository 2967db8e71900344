import { InputError } from '../core/errors';
import type { Store } from '../core/store';

const FORMAT = 1;

interface Versioned<Value> {
  format: number;
  value: Value;
}

/** Values are saved with their format, so that an older version neither misreads nor overwrites a newer one's. */
export const versioned = <Value>(value: Value): Versioned<Value> => ({ format: FORMAT, value });

/** Throws if a newer version saved it, so it is also called before a write. `what` names the value in that message. */
export async function readChecked<Value>(store: Store, key: string, what: string): Promise<Value | undefined> {
  const stored = await store.get<Versioned<Value>>(key);
  if (stored && stored.format > FORMAT) throw new InputError(`${what} was saved by a newer version of Forgetting Lab.`);
  return stored?.value;
}

/** The values under a prefix, and how many more there are that only a newer version can read. */
export async function readAll<Value>(store: Store, prefix: string): Promise<{ values: Value[]; newer: number }> {
  const keys = (await store.keys()).filter((key) => key.startsWith(prefix));
  const stored = await Promise.all(keys.map((key) => store.get<Versioned<Value>>(key)));
  const found = stored.flatMap((entry) => entry ?? []);
  const values = found.filter(({ format }) => format <= FORMAT).map(({ value }) => value);
  return { values, newer: found.length - values.length };
}
