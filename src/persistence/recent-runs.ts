import { sum } from '../core/arrays';
import type { RunRecord } from '../results/record';

const MOST_RUNS = 40;
const MOST_BYTES = 400e6;

const bytesOf = ({ snapshots }: RunRecord): number => sum(snapshots.map(({ weights }) => weights.byteLength));

/** An in-memory LRU cache of results. */
export class RecentRuns {
  private readonly records = new Map<string, RunRecord>();

  get(key: string): RunRecord | undefined {
    const record = this.records.get(key);
    if (record) this.add(key, record);
    return record;
  }

  add(key: string, record: RunRecord): void {
    this.delete(key);
    this.records.set(key, record);
    for (const oldest of this.records.keys()) {
      if (this.records.size <= MOST_RUNS && sum(Array.from(this.records.values(), bytesOf)) <= MOST_BYTES) break;
      this.delete(oldest);
    }
  }

  entries(): [string, RunRecord][] {
    return [...this.records];
  }

  delete(key: string): void {
    this.records.delete(key);
  }
}
