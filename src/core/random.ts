/** A well-mixed hash of 32 bits. The dropout kernels compute the same one. */
export function mix(value: number): number {
  let x = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return (x ^ (x >>> 16)) >>> 0;
}

/**
 * A stream of random numbers named by a key such as (seed, purpose, task, epoch, step).
 * No stream depends on how much another was used, so a run has no generator state to save,
 * and adding a method leaves every other draw as it was.
 */
export class Random {
  private counter = 0x243f6a88;
  private salt = 0x13198a2e;

  constructor(...key: (string | number)[]) {
    for (const character of key.join('/')) {
      this.counter = mix(this.counter ^ character.charCodeAt(0));
      this.salt = mix(this.salt + this.counter);
    }
  }

  uint32(): number {
    this.counter = (this.counter + 0x9e3779b9) >>> 0;
    return mix(mix(this.counter) ^ this.salt);
  }

  /** Uniform in [0, 1). */
  float(): number {
    return this.uint32() / 2 ** 32;
  }

  /** Standard normal, by Box and Muller's transform. In single precision, all engines agree on it. */
  normal(): number {
    return Math.fround(Math.sqrt(-2 * Math.log(1 - this.float())) * Math.cos(2 * Math.PI * this.float()));
  }

  normals(count: number): Float32Array {
    return new Float32Array(count).map(() => this.normal());
  }

  /** A whole number in [0, bound). */
  below(bound: number): number {
    return Math.floor(this.float() * bound);
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.below(items.length)];
  }

  /** Up to `count` of the ids, without replacement, in random order. */
  sample(ids: Uint32Array, count: number): Uint32Array {
    const order = ids.slice();
    const drawn = Math.min(count, order.length);
    for (let i = 0; i < drawn; i++) {
      const j = i + this.below(order.length - i);
      const id = order[j];
      order[j] = order[i];
      order[i] = id;
    }
    return order.slice(0, drawn);
  }

  shuffled(ids: Uint32Array): Uint32Array {
    return this.sample(ids, ids.length);
  }

  /** Gives a function that draws an index with a probability in proportion to its weight. */
  weighted(weights: ArrayLike<number>): () => number {
    let total = 0;
    const bounds = Float64Array.from(weights, (weight) => (total += weight));
    return () => {
      const target = this.float() * total;
      let [low, high] = [0, bounds.length - 1];
      while (low < high) {
        const middle = (low + high) >>> 1;
        if (bounds[middle] > target) high = middle;
        else low = middle + 1;
      }
      return low;
    };
  }
}

/** Shuffles by a hash of each item's own key, so that a prefix is a fair sample that barely changes with the rest. */
export function inFixedOrder<T>(items: T[], keyOf: (item: T) => string): T[] {
  return items
    .map((item) => ({ item, place: new Random('order', keyOf(item)).uint32() }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}
