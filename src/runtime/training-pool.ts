import { messageOf } from '../core/errors';
import { stageInWords, type Advance } from '../core/work';
import type { Dataset } from '../datasets/dataset';
import { firstTaskKey, type RunSpec } from '../experiment/runs';
import { ENCODING } from '../pretrained/text-cache';
import type { Checkpoint, RunEvent, Update } from '../results/record';
import type { CostEstimate, Job } from './trainer';
import { WorkerPool, type Lease } from './worker-pool';

/** Whoever starts a run may change this while it goes. A parked run hands back a checkpoint; a cancelled one nothing. */
export interface RunControl {
  order: 'run' | 'park' | 'cancel';
}

const SHARED_BYTES = 200e6;
const SHARED_TASKS = 24;
/** Each holds a copy of the model. */
const MOST_ENCODERS = 4;

/** Says whether the problem is ready, which it is unless the control were pulled first. */
async function prepare(
  trainer: Lease['trainer'],
  spec: RunSpec,
  control: RunControl,
  onAdvance?: (advance: Advance) => unknown,
): Promise<boolean> {
  while (control.order === 'run') {
    const advance = await trainer.prepare(spec);
    if (!advance) return true;
    await onAdvance?.(advance);
  }
  return false;
}

/** Workers that each train one run at a time. */
export class TrainingPool extends WorkerPool {
  private readonly firstTasks = new Map<string, Checkpoint>();

  /** Prepares a run and times it. If there are texts to encode, other workers help. It gives undefined if cancelled. */
  async estimate(
    spec: RunSpec,
    dataset?: Dataset,
    onAdvance?: (advance: Advance) => void,
    control: RunControl = { order: 'run' },
  ): Promise<CostEstimate | undefined> {
    let helpers: RunControl | undefined;
    const report = (advance: Advance): void => {
      onAdvance?.(advance);
      if (helpers || advance.stage !== ENCODING) return;
      const own = (helpers = { order: 'run' } as RunControl);
      for (let i = 1; i < Math.min(this.size, MOST_ENCODERS); i++)
        this.lend(dataset, ({ trainer }) => prepare(trainer, spec, own)).catch(() => undefined);
    };
    const estimate = await this.lend(dataset, async ({ trainer }) => {
      const isReady = await prepare(trainer, spec, control, report).finally(
        () => helpers && (helpers.order = 'cancel'),
      );
      return isReady ? trainer.estimate(spec) : undefined;
    });
    if (!estimate || control.order !== 'run') return estimate;
    return this.machine.reconsider?.(estimate, spec, dataset) ?? estimate;
  }

  /** Settles when the run has ended in any way. Its failure is an event; only a failure of `onEvent` is thrown. */
  async run(
    job: Job,
    dataset: Dataset | undefined,
    onEvent: (event: RunEvent) => unknown,
    control: RunControl = { order: 'run' },
  ): Promise<void> {
    let { from } = job;
    let undelivered: { error: unknown } | undefined;
    const deliver = async (event: RunEvent): Promise<void> => {
      try {
        if (control.order !== 'cancel') await onEvent(event);
      } catch (error) {
        undelivered = { error };
        control.order = 'cancel';
      }
    };
    await this.lend(dataset, (lease) =>
      this.drive(lease, { ...job, from }, control, (event) => {
        if (event.type === 'update' && event.checkpoint) {
          from = event.checkpoint;
          lease.gained();
        }
        return deliver(event);
      }),
    ).catch((error: unknown) => deliver({ type: 'failed', message: messageOf(error) }));
    if (undelivered) throw undelivered.error;
  }

  splitCsv(spec: RunSpec, dataset?: Dataset): Promise<string> {
    return this.lend(dataset, ({ trainer }) => trainer.splitCsv(spec));
  }

  embeddingsCsv(spec: RunSpec, weights: Float32Array, dataset?: Dataset): Promise<string> {
    return this.lend(dataset, ({ trainer }) => trainer.embeddingsCsv(spec, weights));
  }

  forgetSharedWork(): void {
    this.firstTasks.clear();
  }

  private async drive(
    { trainer, isOutdated }: Lease,
    job: Job,
    control: RunControl,
    deliver: (event: RunEvent) => Promise<void>,
  ): Promise<void> {
    const cancelled = (): boolean => control.order === 'cancel';
    // A run that has begun before is quick to prepare again, and must reach its worker to hand its checkpoint back.
    const preparing = (advance: Advance): Promise<void> => deliver({ type: 'preparing', stage: stageInWords(advance) });
    if (cancelled() || !(job.from ?? (await prepare(trainer, job.spec, control, preparing)))) return;
    const key = this.backend + firstTaskKey(job.spec);
    const outline = await trainer.begin({ ...job, from: job.from ?? this.firstTasks.get(key) });
    await deliver({ type: 'begun', outline });

    const advance = (): Promise<Update | undefined> => {
      const slice = trainer.advance(control.order === 'park' || isOutdated());
      slice.catch(() => undefined);
      return slice;
    };
    // One request is always waiting behind the one in hand, so the worker never idles while this thread is busy.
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
