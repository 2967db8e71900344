import { ensure } from './arrays';
import { InputError, quoted } from './errors';

let revision = 0;

/** Named things that can be added while the program runs: labs, methods and models. */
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
    if (!/^[\w-]+$/.test(item.name))
      throw new InputError(`A ${this.kind}'s name takes letters, digits and hyphens, unlike ${quoted(item.name)}.`);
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
