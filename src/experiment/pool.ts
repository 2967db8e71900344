import type { Backend } from '../compute/backend';
import { isInputError, messageOf } from '../core/errors';
import type { GraphDataset } from '../data/graph';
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

  survey(spec: RunSpec, dataset?: GraphDataset): Promise<Survey> {
    return this.withWorker(dataset, (trainer) => trainer.survey(spec));
  }

  /** Settles when the run has ended in any way. Its failure is an event; only a failure of `onEvent` is thrown. */
  async run(
    job: Job,
    dataset: GraphDataset | undefined,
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
    if (cancelled()) return;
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
    dataset: GraphDataset | undefined,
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
