// Trains students' runs again, each once, and keeps the results so that marking again is quick.
import { ensure } from '../../core/arrays';
import type { Dataset } from '../../datasets/dataset';
import { digestOf, type Plugin, type PluginCode } from '../../experiment/plugins/plugin';
import { codeOf, type RunSpec } from '../../experiment/runs';
import { keysOf } from '../../persistence/archive';
import type { RunStore } from '../../persistence/run-store';
import { emptyRecord, hasEnded, isFinished, reduce, type RunEvent, type RunRecord } from '../../results/record';
import type { RunControl, TrainingPool } from '../../runtime/training-pool';

export interface RepeaterOptions {
  pool: TrainingPool;
  runs: RunStore;
  dataset?: Dataset;
  /** Loads a student's code in a sandbox. Without it, none is run. */
  describe?: (code: PluginCode) => Promise<Plugin>;
  signal?: AbortSignal;
}

/** A student's code is stopped if it takes this long in all, or this long with no progress. */
const MOST_SECONDS = { inAll: 120, silent: 20 };

export class Repeater {
  private readonly records = new Map<string, Promise<RunRecord>>();
  private readonly plugins = new Map<string, Promise<Plugin>>();

  constructor(private readonly options: RepeaterOptions) {}

  get concurrency(): number {
    return this.options.pool.size;
  }

  /** Undefined if students' code may not be run. */
  load(code: PluginCode): Promise<Plugin> | undefined {
    const { describe } = this.options;
    return describe && ensure(this.plugins, digestOf(code), () => describe(code));
  }

  /** The record has finished or failed. */
  repeat(spec: RunSpec): Promise<RunRecord> {
    const key = keysOf([spec])[spec.id];
    return ensure(this.records, key, async () => (await this.options.runs.finished(key)) ?? this.train(spec, key));
  }

  private async train(spec: RunSpec, key: string): Promise<RunRecord> {
    const { pool, runs, dataset, signal } = this.options;
    const control: RunControl = { order: 'run' };
    const cancel = (): void => void (control.order = 'cancel');
    signal?.throwIfAborted();
    signal?.addEventListener('abort', cancel);
    const deadline = performance.now() + 1000 * MOST_SECONDS.inAll;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const watch = (): void => {
      clearTimeout(timer);
      if (codeOf(spec).length > 0)
        timer = setTimeout(cancel, Math.min(1000 * MOST_SECONDS.silent, deadline - performance.now()));
    };
    let record = emptyRecord(spec);
    const onEvent = (event: RunEvent): void => ((record = reduce(record, event)), watch());
    watch();
    // A run is parked if the page changes its backend, and then begins again.
    while (!hasEnded(record) && control.order === 'run')
      await pool.run({ spec }, spec.data ? dataset : undefined, onEvent, control);
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
    signal?.throwIfAborted();
    if (isFinished(record)) await runs.saveFinished(key, record);
    return hasEnded(record)
      ? record
      : { ...record, status: 'failed', failure: 'It took too long, and was stopped. Is there an endless loop?' };
  }
}
