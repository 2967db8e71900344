import { version } from '../../package.json';
import { checksum } from '../core/checksum';
import { memoryStore, type Store } from '../core/store';
import { runKey, type RunSpec } from '../experiment/runs';
import type { RunEvent, RunRecord } from '../results/record';
import { threadLocks, type HeldLock, type Locks } from './locks';
import { RecentRuns } from './recent-runs';
import { RunStore } from './run-store';
import { SnapshotStore } from './snapshot-store';

/** Where each run of an experiment is kept, by the run's id. */
export type RunKeys = Record<string, string>;

/** Results from another version, or from a file, have another `origin`, so they never pass for this one's own. */
export function keysOf(specs: RunSpec[], origin = version): RunKeys {
  return Object.fromEntries(specs.map((spec) => [spec.id, checksum(origin, runKey(spec)).slice(0, 32)]));
}

/** Every run that the page has trained or begun. All schedulers share it, and all tabs share its stores. */
export class Archive {
  readonly runs: RunStore;
  readonly recent = new RecentRuns();
  readonly snapshots: SnapshotStore;

  constructor(
    store: Store = memoryStore(),
    snapshotStore: Store = memoryStore(),
    private readonly locks: Locks = threadLocks(),
  ) {
    this.runs = new RunStore(store, { prefix: 'run/', nameOf: () => 'This run', keyOf: String, skipsBad: true });
    this.snapshots = new SnapshotStore(snapshotStore);
  }

  /** Locks a run for training. Returns undefined if it is locked already. */
  lock(key: string): Promise<HeldLock | undefined> {
    return this.locks(`forgetting-lab/run/${key}`);
  }

  async isAnyLocked(keys: string[]): Promise<boolean> {
    const begun = await this.runs.keys('checkpoint');
    const locks = await Promise.all(keys.filter((key) => begun.has(key)).map((key) => this.lock(key)));
    for (const lock of locks) lock?.release();
    return locks.includes(undefined);
  }

  /** The latest records of some runs. Only those that are probed come with their snapshots. */
  async recall(keys: string[], isProbed: (key: string) => boolean = () => false): Promise<Map<string, RunRecord>> {
    const found = new Map<string, RunRecord>();
    const stored = keys.length > 0 ? await this.runs.keys() : new Set();
    let snapshotsOf: Awaited<ReturnType<SnapshotStore['loader']>> | undefined;
    for (const key of keys) {
      let record = this.recent.get(key);
      if (!record && stored.has(key)) {
        record = (await this.runs.finished(key)) ?? (await this.runs.unfinished(key))?.record;
        if (record && isProbed(key)) {
          snapshotsOf ??= await this.snapshots.loader();
          record = { ...record, snapshots: (await snapshotsOf(key)).slice(0, record.tasksDone) };
        }
      }
      if (record) found.set(key, record);
    }
    return found;
  }

  /** Stores an event's results. `record` already includes the event. */
  async saveEvent(key: string, record: RunRecord, event: RunEvent): Promise<void> {
    if (event.type === 'failed') return this.runs.delete([key], ['checkpoint']);
    if (event.type !== 'update') return;
    // The snapshot comes first. A run that resumed from a checkpoint without it would never make it again.
    if (event.snapshot) await this.snapshots.add(key, event.snapshot);
    if (event.checkpoint) await this.runs.saveUnfinished(key, { checkpoint: event.checkpoint, record });
    if (event.status === 'finished') await this.runs.saveFinished(key, record, event);
    if (event.snapshot && event.status === 'finished') await this.snapshots.trim();
  }

  /** Deletes a run's checkpoint, unless it is being trained. */
  async discard(key: string): Promise<void> {
    const lock = await this.lock(key);
    if (lock) await this.runs.delete([key], ['checkpoint']).finally(lock.release);
  }

  /** Skips runs that are being trained. */
  async delete(keys: string[]): Promise<void> {
    const locks = await Promise.all(keys.map((key) => this.lock(key)));
    const free = keys.filter((_, i) => locks[i]);
    try {
      for (const key of free) this.recent.delete(key);
      await this.runs.delete(free);
      await this.snapshots.delete(new Set(free));
    } finally {
      for (const lock of locks) lock?.release();
    }
  }

  /** For when the browser has dropped its storage. */
  async saveRecent(): Promise<void> {
    for (const [key, record] of this.recent.entries())
      await this.runs.saveFinished(key, record, { weights: record.snapshots[record.tasksDone - 1]?.weights });
  }
}
