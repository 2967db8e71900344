import { ensure } from './arrays';
import { InputError, quoted } from './errors';

let revision = 0;

/** A name goes into links and the names of files. */
export function checkName(kind: string, name: string): void {
  if (!/^\w[\w-]{0,59}$/.test(name) || name in Object.prototype)
    throw new InputError(
      `The name of a ${kind} takes letters, digits and hyphens, 60 at most, unlike ${quoted(name)}.`,
    );
}

/** Named things that can be added while the program runs: labs and methods. */
export class Registry<Item extends { name: string }> {
  private items: Item[] = [];

  /** `kind` is what a message calls one of them. */
  constructor(private readonly kind: string) {}

  /** In the order of registration. */
  get all(): readonly Item[] {
    return this.items;
  }

  find(name: string | undefined): Item | undefined {
    return this.items.find((item) => item.name === name);
  }

  /** Returns the function that removes the item again. */
  add(item: Item): () => void {
    checkName(this.kind, item.name);
    if (this.find(item.name)) throw new InputError(`There is a ${this.kind} called ${item.name} already.`);
    this.replace([...this.items, item]);
    return () => this.replace(this.items.filter((other) => other !== item));
  }

  private replace(items: Item[]): void {
    this.items = items;
    revision++;
  }
}

/** Caches a function of what is registered. Any registration empties the cache. */
export function cached<Value, Key = void>(compute: (key: Key) => Value): (key: Key) => Value {
  let cache = { revision, values: new Map<Key, Value>() };
  return (key) => {
    if (cache.revision !== revision) cache = { revision, values: new Map() };
    return ensure(cache.values, key, () => compute(key));
  };
}
