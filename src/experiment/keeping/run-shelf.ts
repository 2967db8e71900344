import type { Store } from '../../core/store';
import { unwrap, type Versioned } from '../../storage/versioned';
import type { Checkpoint, RankedQueries, RunRecord } from '../record';

export const RUN_FORMAT = 1;
const RUN_PARTS = ['record', 'checkpoint', 'weights'] as const;
type Part = (typeof RUN_PARTS)[number];

/** A run that has begun. Before its first checkpoint, there is only the record to say so. */
export interface Unfinished {
  checkpoint?: Checkpoint;
  record?: RunRecord;
  /** Those gathered so far, if they were asked for. */
  ranks?: RankedQueries[][];
}

const bare = (record: RunRecord): RunRecord => ({ ...record, snapshots: [] });

/** Runs, finished or not, as they lie in the browser, in a folder of results and in a saved file. */
export class RunShelf {
  /** `nameOf` is what a message calls an entry. */
  constructor(
    private readonly store: Store,
    private readonly prefix = '',
    private readonly nameOf: (entry: string) => string = () => 'This run',
  ) {}

  /** The runs that have this part, or any. */
  async keys(part?: Part): Promise<Set<string>> {
    const ours = (await this.store.keys()).filter((name) => name.startsWith(this.prefix) && name.endsWith(part ?? ''));
    return new Set(ours.map((name) => name.slice(this.prefix.length, name.lastIndexOf('.'))));
  }

  finished(key: string): Promise<RunRecord | undefined> {
    return this.read(key, 'record');
  }

  unfinished(key: string): Promise<Unfinished | undefined> {
    return this.read(key, 'checkpoint');
  }

  weights(key: string): Promise<Float32Array | undefined> {
    return this.read(key, 'weights');
  }

  saveUnfinished(key: string, { record, ...rest }: Unfinished): Promise<void> {
    return this.write(key, 'checkpoint', { ...rest, record: record && bare(record) });
  }

  /** The record comes after the weights, so that a finished run is never found without them. */
  async saveFinished(key: string, record: RunRecord, weights?: Float32Array): Promise<void> {
    if (weights) await this.write(key, 'weights', weights);
    await this.write(key, 'record', bare(record));
    await this.delete([key], ['checkpoint']);
  }

  /** Says whether there was such a run. */
  async copy(key: string, to: RunShelf, as = key): Promise<boolean> {
    const record = await this.finished(key);
    const unfinished = record ? undefined : await this.unfinished(key);
    if (record) await to.saveFinished(as, record, await this.weights(key));
    if (unfinished) await to.saveUnfinished(as, unfinished);
    return Boolean(record ?? unfinished);
  }

  delete(keys: string[], parts: readonly Part[] = RUN_PARTS): Promise<void> {
    return this.store.delete(...keys.flatMap((key) => parts.map((part) => this.entry(key, part))));
  }

  private entry(key: string, part: Part): string {
    return `${this.prefix}${key}.${part}`;
  }

  private async read<Value>(key: string, part: Part): Promise<Value | undefined> {
    const entry = this.entry(key, part);
    return unwrap(await this.store.get<Versioned<Value>>(entry), RUN_FORMAT, this.nameOf(entry));
  }

  private write(key: string, part: Part, value: unknown): Promise<void> {
    return this.store.put({ [this.entry(key, part)]: { format: RUN_FORMAT, value } });
  }
}
