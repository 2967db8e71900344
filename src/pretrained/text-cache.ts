import * as cbor from 'cborg/extended';
import { chunks } from '../core/arrays';
import { checksum, crc } from '../core/checksum';
import type { Work } from '../core/work';
import type { TextStore } from './lending';

/** The stage that other workers can help with. */
export const ENCODING = 'Encoding texts';

const CHUNK = 100;

const sumOf = (key: unknown, values: unknown): number => crc(cbor.encode([key, values]));

/**
 * Something slow that is computed once for each text, and kept in chunks. A chunk's texts are stored apart from its
 * values, as an index. Workers that want the same texts take chunks at random, and so share the work.
 */
export class TextCache<Value> {
  private readonly chunkOf = new Map<string, string>();
  private readonly indexed = new Set<string>();
  private readonly prefix: string;

  /** `name` must change whenever the values or their format would. `compute` is given up to `atOnce` texts. */
  constructor(
    private readonly store: TextStore,
    name: string,
    private readonly compute: (texts: string[]) => Promise<Value[]>,
    private readonly atOnce = 1,
  ) {
    this.prefix = `texts1-${checksum(name).slice(0, 16)}-`;
  }

  async *get(texts: string[], stage = ENCODING): Work<Map<string, Value>> {
    const found = new Map<string, Value>();
    const pieces = chunks(texts, CHUNK);
    for (;;) {
      yield* this.recall(texts, found);
      const open = pieces.map((piece) => piece.filter((text) => !found.has(text))).filter(({ length }) => length > 0);
      if (open.length === 0) {
        for (const piece of pieces) this.store.onTexts?.(this.entriesOf(piece, found));
        return found;
      }
      // The values do not depend on the order, so this random choice needs no seed.
      const missing = open[Math.floor(Math.random() * open.length)];
      for (const batch of chunks(missing, this.atOnce)) {
        yield { stage, share: found.size / texts.length };
        (await this.compute(batch)).forEach((value, i) => found.set(batch[i], value));
      }
      await this.store.put(this.entriesOf(missing, found));
    }
  }

  private entriesOf(texts: string[], found: Map<string, Value>): Record<string, unknown> {
    const key = this.prefix + checksum(JSON.stringify(texts)).slice(0, 16);
    const values = new Map(texts.map((text) => [text, found.get(text)]));
    return { [`values-${key}`]: values, [`sum-${key}`]: sumOf(key, values), [key]: texts };
  }

  private async *recall(texts: string[], found: Map<string, Value>): Work {
    for (const key of await this.store.keys()) {
      if (!key.startsWith(this.prefix) || this.indexed.has(key)) continue;
      this.indexed.add(key);
      for (const text of (await this.store.get<string[]>(key)) ?? []) this.chunkOf.set(text, key);
    }
    const wanted = new Set(texts.filter((text) => !found.has(text) && this.chunkOf.has(text)));
    for (const key of new Set([...wanted].map((text) => this.chunkOf.get(text)))) {
      const values = (await this.store.get<Map<string, Value>>(`values-${key}`)) ?? [];
      const sum = await this.store.get<number>(`sum-${key}`);
      // Format 1 kept no sum.
      const isIntact = sum === undefined || sum === sumOf(key, values);
      for (const [text, value] of isIntact ? values : []) if (wanted.has(text)) found.set(text, value);
      yield;
    }
    // Values that are indexed but lost or damaged are computed again.
    for (const text of wanted) if (!found.has(text)) this.chunkOf.delete(text);
  }
}
