import { InputError } from '../core/errors';

/** Everything stored says which format it is in. */
export interface Versioned<Value> {
  format: number;
  value: Value;
}

export function unwrap<Value>(stored: Versioned<Value> | undefined, format: number, what: string): Value | undefined {
  if (stored && stored.format > format) throw new InputError(`${what} was saved by a newer version of Forgetting Lab.`);
  return stored?.value;
}
