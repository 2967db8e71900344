import { InputError } from '../core/errors';
import type { Store } from '../core/store';
import type { RunRecord, Snapshot } from '../results/record';
import {
  decodePart,
  encodePart,
  RUN_PARTS,
  type PartContents,
  type RunPart,
  type StoredPart,
  type Unfinished,
} from './run-format';

/** How runs are named in a store, and what each must have been made by. */
export interface RunStoreOptions {
  prefix: string;
  /** What a message calls an entry. */
  nameOf(entry: string): string;
  /** The key of the run that belongs under a name. */
  keyOf(name: string): string;
  /** Returns what else is wrong with an entry, if anything. */
  faultIn?(name: string, part: RunPart, contents: PartContents): string | undefined;
  /** With it, a bad entry counts as missing, and its run is trained again. */
  skipsBad?: boolean;
}

export const DAMAGED = 'is damaged';

/** Stores runs, finished or not: in the browser, in a folder of results or in a saved file. */
export class RunStore {
  constructor(
    private readonly store: Store,
    private readonly options: RunStoreOptions,
  ) {}

  /** The runs that have this part, or any. */
  async keys(part?: RunPart): Promise<Set<string>> {
    const { prefix } = this.options;
    const ours = (await this.store.keys()).filter((name) => name.startsWith(prefix) && name.endsWith(part ?? ''));
    return new Set(ours.map((name) => name.slice(prefix.length, name.lastIndexOf('.'))));
  }

  async finished(name: string): Promise<RunRecord | undefined> {
    return (await this.read(name, 'record'))?.record;
  }

  unfinished(name: string): Promise<Unfinished | undefined> {
    return this.read(name, 'checkpoint');
  }

  async weights(name: string): Promise<Float32Array | undefined> {
    return (await this.read(name, 'weights'))?.weights;
  }

  async model(name: string): Promise<Pick<PartContents, 'weights' | 'ending'>> {
    const { weights, ending } = (await this.read(name, 'weights')) ?? {};
    return { weights, ending };
  }

  async snapshots(name: string): Promise<Snapshot[]> {
    return (await this.read(name, 'snapshots'))?.snapshots ?? [];
  }

  saveSnapshots(name: string, snapshots: Snapshot[]): Promise<void> {
    return this.write(name, 'snapshots', { snapshots });
  }

  saveUnfinished(name: string, unfinished: Unfinished): Promise<void> {
    return this.write(name, 'checkpoint', unfinished);
  }

  /** The record comes after the weights, so that a finished run is never found without them. */
  async saveFinished(
    name: string,
    record: RunRecord,
    { weights, ending }: Pick<PartContents, 'weights' | 'ending'> = {},
    measurements?: PartContents['measurements'],
  ): Promise<void> {
    if (weights) await this.write(name, 'weights', { weights, ending });
    await this.write(name, 'record', { record, measurements });
    await this.delete([name], ['checkpoint']);
  }

  /** Reads all that a run needs, so that a bad entry is met before anything is written. */
  async stateOf(name: string): Promise<'finished' | 'begun' | undefined> {
    if (!(await this.finished(name))) return (await this.unfinished(name)) && 'begun';
    await this.weights(name);
    return 'finished';
  }

  /** Returns false if there is no such run. */
  async copy(name: string, to: RunStore, as = name): Promise<boolean> {
    const record = await this.finished(name);
    const unfinished = record ? undefined : await this.unfinished(name);
    if (record) await to.saveFinished(as, record, await this.model(name));
    if (unfinished) await to.saveUnfinished(as, unfinished);
    return Boolean(record ?? unfinished);
  }

  delete(names: string[], parts: readonly RunPart[] = RUN_PARTS): Promise<void> {
    return this.store.delete(...names.flatMap((name) => parts.map((part) => this.entry(name, part))));
  }

  private entry(name: string, part: RunPart): string {
    return `${this.options.prefix}${name}.${part}`;
  }

  private stamp(name: string, part: RunPart): string {
    return `${this.options.keyOf(name)}.${part}`;
  }

  private async read(name: string, part: RunPart): Promise<PartContents | undefined> {
    const entry = this.entry(name, part);
    const stored = await this.store.get<StoredPart>(entry);
    if (stored === undefined) return undefined;
    const label = this.options.nameOf(entry);
    const contents = decodePart(stored, part, label);
    const isOtherRun = contents?.key !== undefined && contents.key !== this.stamp(name, part);
    const fault = !contents
      ? DAMAGED
      : (this.options.faultIn?.(name, part, contents) ??
        (isOtherRun && 'was made by another run, or by another version of Forgetting Lab or of its method'));
    if (!fault) return contents;
    if (this.options.skipsBad) return undefined;
    throw new InputError(`${label} ${fault}. Take that file out, and the rest opens.`);
  }

  private write(name: string, part: RunPart, contents: PartContents): Promise<void> {
    return this.store.put({ [this.entry(name, part)]: encodePart({ ...contents, key: this.stamp(name, part) }) });
  }
}
