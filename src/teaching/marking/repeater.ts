// Trains students' runs again, each once, and keeps the results so that marking again is quick.
import { ensure } from '../../core/arrays';
import type { Dataset } from '../../datasets/dataset';
import { digestOf, type Plugin, type PluginCode } from '../../experiment/plugins/plugin';
import { codeOf, type RunSpec } from '../../experiment/runs';
import { keysOf } from '../../persistence/archive';
import type { RunStore } from '../../persistence/run-store';
import { emptyRecord, hasEnded, isFinished, reduce, type RunRecord } from '../../results/record';
import type { RunControl, TrainingPool } from '../../runtime/training-pool';

export interface RepeaterOptions {
  pool: TrainingPool;
  runs: RunStore;
  dataset?: Dataset;
  /** Loads a student's code in a sandbox. Without it, none is run. */
  describe?: (code: PluginCode) => Promise<Plugin>;
  signal?: AbortSignal;
}

const MOST_SECONDS_FOR_CODE = 120;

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
    const timer = codeOf(spec).length > 0 ? setTimeout(cancel, 1000 * MOST_SECONDS_FOR_CODE) : undefined;
    signal?.throwIfAborted();
    signal?.addEventListener('abort', cancel);
    let record = emptyRecord(spec);
    // A run is parked if the page changes its backend, and then begins again.
    while (!hasEnded(record) && control.order === 'run')
      await pool.run({ spec }, spec.data ? dataset : undefined, (event) => (record = reduce(record, event)), control);
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
    signal?.throwIfAborted();
    if (isFinished(record)) await runs.saveFinished(key, record);
    return hasEnded(record)
      ? record
      : { ...record, status: 'failed', failure: `It was stopped after ${MOST_SECONDS_FOR_CODE} s.` };
  }
}
