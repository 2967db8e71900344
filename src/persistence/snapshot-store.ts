import type { Store } from '../core/store';
import type { Snapshot } from '../results/record';

const MOST_BYTES = 400e6;
const MOST_SNAPSHOTS = 1000;

/** The weights after each task, for probes. It is a cache: the oldest go first. An entry is named run/task/time/bytes. */
export class SnapshotStore {
  constructor(private readonly store: Store) {}

  add(key: string, snapshot: Snapshot): Promise<void> {
    return this.store.put({ [[key, snapshot.task, Date.now(), snapshot.weights.byteLength].join('/')]: snapshot });
  }

  /** Returns the function that loads a run's snapshots, up to the first that is gone. */
  async loader(): Promise<(key: string) => Promise<Snapshot[]>> {
    const latest = new Map((await this.store.keys()).sort().map((name) => [name.split('/', 2).join('/'), name]));
    return async (key) => {
      const snapshots: Snapshot[] = [];
      for (;;) {
        const name = latest.get(`${key}/${snapshots.length + 1}`);
        const next = name && (await this.store.get<Snapshot>(name));
        if (!next) return snapshots;
        snapshots.push(next);
      }
    };
  }

  async trim(): Promise<void> {
    const field = (name: string, place: number): number => Number(name.split('/')[place]);
    const newestFirst = (await this.store.keys()).sort((a, b) => field(b, 2) - field(a, 2));
    let bytes = 0;
    const excess = newestFirst.filter((name, i) => (bytes += field(name, 3)) > MOST_BYTES || i >= MOST_SNAPSHOTS);
    if (excess.length > 0) await this.store.delete(...excess);
  }

  async delete(keys: Set<string>): Promise<void> {
    await this.store.delete(...(await this.store.keys()).filter((name) => keys.has(name.split('/')[0])));
  }
}
