import * as tf from '@tensorflow/tfjs';
import { upload } from '../../../compute/kernel';
import { startsOf, sum } from '../../../core/arrays';
import { InputError } from '../../../core/errors';
import type { Store } from '../../../core/store';
import { bytesInWords } from '../../../core/text';
import type { Work } from '../../../core/work';
import { TextCache } from '../../../pretrained/text-cache';
import type { TokenStates } from './token-encoder';

/** A text's states in 16 bits, which halves the memory. The error is 1 part in 65,000 of the largest. */
interface Quantised {
  steps: Int16Array;
  step: number;
}

const MOST_BYTES = 2e9;

/** A word piece is about four characters. */
const likelyTokens = (text: string): number => Math.min(128, 2 + text.length / 4);

function quantised(states: Float32Array): Quantised {
  const step = states.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-20) / 32_767;
  return { steps: new Int16Array(states.map((value) => Math.round(value / step))), step };
}

/** Token states that training does not change. They are computed once, cached, and loaded into memory while in use. */
export class CachedStates {
  private readonly loaded = new Map<string, Quantised>();
  private readonly cache: TextCache<Quantised>;

  constructor(
    store: Store,
    name: string,
    private readonly width: number,
    compute: (texts: string[]) => Promise<Float32Array[]>,
    atOnce?: number,
  ) {
    this.cache = new TextCache(store, `states ${name}`, async (texts) => (await compute(texts)).map(quantised), atOnce);
  }

  async *load(texts: string[]): Work<() => void> {
    const fresh = texts.filter((text) => !this.loaded.has(text));
    const bytes = 2 * this.width * sum(fresh.map(likelyTokens));
    if (bytes > MOST_BYTES) {
      throw new InputError(
        `The states of ${fresh.length.toLocaleString('en')} texts would need about ${bytesInWords(bytes)}, which does not fit. Lower eventsPerTask or pretrainPairs.`,
      );
    }
    if (fresh.length > 0) for (const [text, states] of yield* this.cache.get(fresh)) this.loaded.set(text, states);
    return () => fresh.forEach((text) => this.loaded.delete(text));
  }

  gather(texts: string[]): TokenStates {
    const loaded = texts.map((text) => this.loaded.get(text) as Quantised);
    const starts = startsOf(loaded.map(({ steps }) => steps.length / this.width));
    const values = new Float32Array(starts[texts.length] * this.width);
    const sizes = new Float32Array(starts[texts.length]);
    loaded.forEach(({ steps, step }, text) => {
      values.set(steps, starts[text] * this.width);
      sizes.fill(step, starts[text], starts[text + 1]);
    });
    return { states: tf.mul(upload(values, [sizes.length, this.width]), upload(sizes, [sizes.length, 1])), starts };
  }
}
