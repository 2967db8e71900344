import { messageOf } from '../core/errors';
import type { Prediction, Query, TrainedModel } from '../core/prediction';
import { stageInWords, type StageProgress } from '../core/work';
import type { Dataset } from '../datasets/dataset';
import { codeOf, firstTaskKey, isPortable, mayDownload, withoutMethods, type RunSpec } from '../experiment/runs';
import type { Loan } from '../pretrained/lending';
import { ENCODING } from '../pretrained/text-cache';
import type { Checkpoint, RunEvent } from '../results/record';
import type { Job } from './job';
import { connect } from './threads';
import type { CostEstimate, JobUpdate, Trainer } from './trainer';
import { Killed, WorkerPool, type Lease } from './worker-pool';

/** The caller may change this during a run. `park` stops it with a checkpoint, and `cancel` without one. */
export interface RunControl {
  order: 'run' | 'park' | 'cancel';
}

const MS_BETWEEN_LOOKS = 100;
/** Pausing gets longer, since it has a checkpoint to save. */
const MS_TO_OBEY = { cancel: 300, park: 10_000 };
const SHARED_BYTES = 200e6;
const SHARED_TASKS = 24;
/** Each holds a copy of the model. */
const MOST_ENCODERS = 4;

/** Builds the run's problem. Returns false if the run was paused or cancelled first. */
async function prepare(
  trainer: Lease['trainer'],
  spec: RunSpec,
  control: RunControl,
  onProgress?: (advance: StageProgress) => unknown,
): Promise<boolean> {
  while (control.order === 'run') {
    const advance = await trainer.prepare(spec);
    if (!advance) return true;
    await onProgress?.(advance);
  }
  return false;
}

export class TrainingPool extends WorkerPool {
  /** Gets the file of each job that `wantsModel`, before the run is reported as finished. */
  onModel?: (spec: RunSpec, file: Uint8Array) => Promise<void>;
  private readonly firstTasks = new Map<string, Checkpoint>();

  /** Prepares a run and times it. If there are texts to encode, other workers help. Returns undefined if cancelled. */
  async estimate(
    run: RunSpec,
    dataset?: Dataset,
    onProgress?: (advance: StageProgress) => void,
    control: RunControl = { order: 'run' },
  ): Promise<CostEstimate | undefined> {
    const spec = withoutMethods(run);
    let helpers: RunControl | undefined;
    const report = (advance: StageProgress): void => {
      onProgress?.(advance);
      if (helpers || advance.stage !== ENCODING) return;
      const own = (helpers = { order: 'run' } as RunControl);
      for (let i = 1; i < Math.min(this.size, MOST_ENCODERS); i++)
        this.withLease(dataset, codeOf(spec), ({ trainer }) => prepare(trainer, spec, own)).catch(() => undefined);
    };
    const estimate = await this.withControl(spec, dataset, control, async ({ trainer }) => {
      const isReady = await prepare(trainer, spec, control, report).finally(
        () => helpers && (helpers.order = 'cancel'),
      );
      return isReady ? trainer.estimate(spec) : undefined;
    });
    if (!estimate || control.order !== 'run' || codeOf(spec).length > 0 || isPortable(spec)) return estimate;
    return this.options.onEstimate?.(estimate, spec, dataset) ?? estimate;
  }

  /** Resolves when the run has ended in any way. A failed run is an event; only an error in `onEvent` is thrown. */
  async run(
    job: Job,
    dataset: Dataset | undefined,
    onEvent: (event: RunEvent) => unknown,
    control: RunControl = { order: 'run' },
  ): Promise<void> {
    let { from } = job;
    let undelivered: { error: unknown } | undefined;
    const deliver = async (event: RunEvent | JobUpdate): Promise<void> => {
      if (control.order === 'cancel') return;
      try {
        if ('model' in event && event.model) await this.onModel?.(job.spec, event.model);
        await onEvent(event);
      } catch (error) {
        undelivered = { error };
        control.order = 'cancel';
      }
    };
    const train = async (): Promise<void> => {
      const loan = await this.loanFor(job.spec, dataset, control, (advance) =>
        deliver({ type: 'preparing', stage: stageInWords(advance) }),
      );
      if (loan === 'stopped') return;
      await this.withControl(job.spec, dataset, control, async (lease) => {
        if (loan) await lease.trainer.borrow(loan);
        await this.drive(lease, { ...job, from }, control, (event) => {
          if (event.type === 'update' && event.checkpoint) {
            from = event.checkpoint;
            lease.resetFaults();
          }
          return deliver(event);
        });
      });
    };
    await train().catch((error: unknown) => deliver({ type: 'failed', message: messageOf(error) }));
    if (undelivered) throw undelivered.error;
  }

  splitCsv(run: RunSpec, dataset?: Dataset): Promise<string> {
    const spec = withoutMethods(run);
    return this.withLease(dataset, codeOf(spec), ({ trainer }) => trainer.splitCsv(spec));
  }

  embeddingsCsv(run: RunSpec, weights: Float32Array, dataset?: Dataset): Promise<string> {
    const spec = withoutMethods(run);
    return this.withLease(dataset, codeOf(spec), ({ trainer }) => trainer.embeddingsCsv(spec, weights));
  }

  modelFile(spec: RunSpec, weights: Float32Array, dataset?: Dataset): Promise<Uint8Array> {
    // The file names the strategy, but only the model's code is run.
    return this.withLease(dataset, codeOf(withoutMethods(spec)), ({ trainer }) => trainer.modelFile(spec, { weights }));
  }

  predict(run: RunSpec, model: TrainedModel, queries: Query[], top: number, dataset?: Dataset): Promise<Prediction[]> {
    const spec = withoutMethods(run);
    return this.withLease(dataset, codeOf(spec), ({ trainer }) => trainer.predict(spec, model, queries, top));
  }

  forgetSharedWork(): void {
    this.firstTasks.clear();
  }

  /** The pretrained model and encoded texts that a run in a sandbox needs. A new worker gathers them, so they are that run's alone. */
  private async loanFor(
    run: RunSpec,
    dataset: Dataset | undefined,
    control: RunControl,
    onProgress: (advance: StageProgress) => unknown,
  ): Promise<Loan | 'stopped' | undefined> {
    if (!this.options.spawnSandbox || codeOf(run).length === 0 || !mayDownload([run], dataset)) return undefined;
    const { call: trainer, close } = connect<Trainer>(this.spawn());
    try {
      await trainer.start('wasm');
      if (dataset) await trainer.load(dataset);
      await trainer.startLoan();
      return (await prepare(trainer, withoutMethods(run), control, onProgress)) ? await trainer.lend() : 'stopped';
    } finally {
      close();
    }
  }

  /** A plug-in may never return, so its worker is ended if it does not obey `control` in time. That gives undefined. */
  private withControl<T>(
    spec: RunSpec,
    dataset: Dataset | undefined,
    control: RunControl,
    work: (lease: Lease) => Promise<T>,
  ): Promise<T | undefined> {
    const code = codeOf(spec);
    if (code.length === 0) return this.withLease(dataset, code, work, isPortable(spec));
    const watched = (lease: Lease): Promise<T> => {
      let waited = 0;
      const timer = setInterval(() => {
        if (control.order !== 'run' && (waited += MS_BETWEEN_LOOKS) > MS_TO_OBEY[control.order]) lease.kill();
      }, MS_BETWEEN_LOOKS);
      return work(lease).finally(() => clearInterval(timer));
    };
    return this.withLease(dataset, code, watched, isPortable(spec)).catch((error: unknown) => {
      if (!(error instanceof Killed)) throw error;
      return undefined;
    });
  }

  private async drive(
    { trainer, isOutdated }: Lease,
    job: Job,
    control: RunControl,
    deliver: (event: RunEvent) => Promise<void>,
  ): Promise<void> {
    const cancelled = (): boolean => control.order === 'cancel';
    // A resumed run skips this step: it is quick to prepare, and must reach its worker to return its checkpoint.
    const preparing = (advance: StageProgress): Promise<void> =>
      deliver({ type: 'preparing', stage: stageInWords(advance) });
    if (cancelled() || !(job.from ?? (await prepare(trainer, job.spec, control, preparing)))) return;
    const key = this.backend + firstTaskKey(job.spec);
    // A run in slow motion is there to be watched from its start.
    const shared = job.stepsPerFrame ? undefined : this.firstTasks.get(key);
    const outline = await trainer.begin({ ...job, from: job.from ?? shared });
    await deliver({ type: 'begun', outline });

    const advance = (): Promise<JobUpdate | undefined> => {
      const slice = trainer.advance(control.order === 'park' || isOutdated(), this.threadsEach);
      slice.catch(() => undefined);
      return slice;
    };
    // Keep one request queued, so that the worker never idles while this thread is busy.
    const slices = [advance(), advance()];
    for (let update = await slices.shift(); update && !cancelled(); update = await slices.shift()) {
      slices.push(advance());
      if (update.firstTask && !isOutdated()) this.share(key, update.firstTask);
      await deliver(update);
    }
    await trainer.close();
  }

  private share(key: string, checkpoint: Checkpoint): void {
    this.firstTasks.set(key, checkpoint);
    const room = Math.min(SHARED_TASKS, SHARED_BYTES / checkpoint.saved.state.weights.values.byteLength);
    for (const oldest of this.firstTasks.keys()) if (this.firstTasks.size > room) this.firstTasks.delete(oldest);
  }
}
