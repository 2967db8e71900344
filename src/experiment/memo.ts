import type { Work } from '../core/work';

/** Keeps the last thing made in each of a few slots, since consecutive runs mostly want the same. */
export class Memo {
  private readonly slots = new Map<string, { key: string; value: object & { dispose?(): unknown } }>();

  async *get<Value extends object>(slot: string, inputs: unknown[], make: () => Work<Value>): Work<Value> {
    const key = JSON.stringify(inputs);
    const last = this.slots.get(slot);
    if (last?.key === key) return last.value as Value;
    this.slots.delete(slot);
    await last?.value.dispose?.();
    const value = yield* make();
    this.slots.set(slot, { key, value });
    return value;
  }
}
