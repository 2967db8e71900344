import type { Backend } from '../compute/backend';
import { isInputError, messageOf } from '../core/errors';
import { stageInWords, type Advance } from '../core/work';
import type { Dataset } from '../data/dataset';
import { ENCODING } from '../models/pretrained/text-cache';
import type { Checkpoint, RunEvent, Update } from './record';
import { firstTaskKey, type RunSpec } from './runs';
import { connect, type Connection, type Thread } from './threads';
import type { Job, Survey, Trainer } from './trainer';

/** Whoever starts a run may change this while it goes. A parked run hands back a checkpoint; a cancelled one nothing. */
export interface Reins {
  order: 'go' | 'park' | 'cancel';
}

interface Worker {
  connection: Connection<Trainer>;
  ready: Promise<void>;
  checksum?: string;
}

const SHARED_BYTES = 200e6;
const SHARED_TASKS = 64;
/** Each holds a copy of the model. */
const MOST_ENCODERS = 4;

/** Says whether the problem is ready, which it is unless the reins were pulled first. */
async function prepare(
  trainer: Connection<Trainer>['call'],
  spec: RunSpec,
  reins: Reins,
  onAdvance?: (advance: Advance) => unknown,
): Promise<boolean> {
  while (reins.order === 'go') {
    const advance = await trainer.prepare(spec);
    if (!advance) return true;
    await onAdvance?.(advance);
  }
  return false;
}

/** Workers that each train one run at a time. */
export class Pool {
  private readonly idle: Worker[] = [];
  private readonly all = new Set<Worker>();
  private readonly waiting: (() => void)[] = [];
  private readonly firstTasks = new Map<string, Checkpoint>();
  private busy = 0;

  constructor(
    private readonly spawn: () => Thread,
    private readonly backend: Backend,
    readonly size: number,
  ) {}

  /** Starts workers before they are needed. */
  warmUp(count: number): void {
    while (this.all.size < Math.min(count, this.size)) this.idle.push(this.hire());
  }

  /** Prepares a run and times it. If there are texts to encode, other workers help. It gives undefined if cancelled. */
  async survey(
    spec: RunSpec,
    dataset?: Dataset,
    onAdvance?: (advance: Advance) => void,
    reins: Reins = { order: 'go' },
  ): Promise<Survey | undefined> {
    let helpers: Reins | undefined;
    const report = (advance: Advance): void => {
      onAdvance?.(advance);
      if (helpers || advance.stage !== ENCODING) return;
      const own = (helpers = { order: 'go' } as Reins);
      for (let i = 1; i < Math.min(this.size, MOST_ENCODERS); i++)
        this.withWorker(dataset, (trainer) => prepare(trainer, spec, own)).catch(() => undefined);
    };
    return this.withWorker(dataset, async (trainer) => {
      const isReady = await prepare(trainer, spec, reins, report).finally(() => helpers && (helpers.order = 'cancel'));
      return isReady ? trainer.survey(spec) : undefined;
    });
  }

  /** Settles when the run has ended in any way. Its failure is an event; only a failure of `onEvent` is thrown. */
  async run(
    job: Job,
    dataset: Dataset | undefined,
    onEvent: (event: RunEvent) => unknown,
    reins: Reins = { order: 'go' },
  ): Promise<void> {
    let delivering = false;
    const deliver = async (event: RunEvent): Promise<void> => {
      delivering = true;
      if (reins.order !== 'cancel') await onEvent(event);
      delivering = false;
    };
    try {
      await this.withWorker(dataset, (trainer) => this.drive(trainer, job, deliver, reins));
    } catch (error) {
      if (delivering) throw error;
      await deliver({ type: 'failed', message: messageOf(error) });
    }
  }

  splitCsv(spec: RunSpec, dataset?: Dataset): Promise<string> {
    return this.withWorker(dataset, (trainer) => trainer.splitCsv(spec));
  }

  forgetSharedWork(): void {
    this.firstTasks.clear();
  }

  close(): void {
    for (const worker of this.all) worker.connection.close();
  }

  private async drive(
    trainer: Connection<Trainer>['call'],
    job: Job,
    deliver: (event: RunEvent) => Promise<void>,
    reins: Reins,
  ): Promise<void> {
    const cancelled = (): boolean => reins.order === 'cancel';
    // A run that has begun before is quick to prepare again, and must reach its worker to hand its checkpoint back.
    const preparing = (advance: Advance): Promise<void> => deliver({ type: 'preparing', stage: stageInWords(advance) });
    if (cancelled() || !(job.from ?? (await prepare(trainer, job.spec, reins, preparing)))) return;
    const key = firstTaskKey(job.spec);
    await deliver({
      type: 'begun',
      outline: await trainer.begin({ ...job, from: job.from ?? this.firstTasks.get(key) }),
    });

    const advance = (): Promise<Update | undefined> => {
      const slice = trainer.advance(reins.order === 'park');
      slice.catch(() => undefined);
      return slice;
    };
    // One request is always waiting behind the one in hand, so the worker never idles while this thread is busy.
    const slices = [advance(), advance()];
    for (let update = await slices.shift(); update && !cancelled(); update = await slices.shift()) {
      slices.push(advance());
      if (update.firstTask) this.share(key, update.firstTask);
      await deliver(update);
    }
    await trainer.close();
  }

  private share(key: string, checkpoint: Checkpoint): void {
    this.firstTasks.set(key, checkpoint);
    const room = Math.min(SHARED_TASKS, SHARED_BYTES / checkpoint.saved.state.weights.values.byteLength);
    for (const oldest of this.firstTasks.keys()) if (this.firstTasks.size > room) this.firstTasks.delete(oldest);
  }

  private hire(): Worker {
    const connection = connect<Trainer>(this.spawn());
    const worker = { connection, ready: connection.call.start(this.backend) };
    worker.ready.catch(() => undefined);
    this.all.add(worker);
    return worker;
  }

  private async withWorker<T>(
    dataset: Dataset | undefined,
    use: (trainer: Connection<Trainer>['call']) => Promise<T>,
  ): Promise<T> {
    if (this.busy < this.size) this.busy++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    const worker = this.idle.pop() ?? this.hire();
    try {
      await worker.ready;
      if (dataset && worker.checksum !== dataset.checksum) await worker.connection.call.load(dataset);
      worker.checksum = dataset?.checksum ?? worker.checksum;
      return await use(worker.connection.call);
    } catch (error) {
      // After any other failure its backend may be broken, so the next run gets a fresh worker.
      if (!isInputError(error)) worker.connection.close();
      throw error;
    } finally {
      if (worker.connection.alive) this.idle.push(worker);
      else this.all.delete(worker);
      const next = this.waiting.shift();
      if (next) next();
      else this.busy--;
    }
  }
}
