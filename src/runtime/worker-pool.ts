import type { Backend } from '../compute/backend';
import { isInputError, messageOf } from '../core/errors';
import type { Dataset } from '../datasets/dataset';
import { digestOf, type PluginCode } from '../experiment/plugins/plugin';
import type { RunSpec } from '../experiment/runs';
import { connect, type Connection, type Thread } from './threads';
import type { CostEstimate, Trainer } from './trainer';

export interface PoolOptions {
  /** The bytes that all runs together may use. */
  memory?: number;
  /** Starts a worker for some plug-ins alone, or refuses them. Without it, they run in any worker. */
  spawnSandbox?: (code: PluginCode[]) => Thread;
  /** Called when work is retried after a failure, with the backend that it goes on with. */
  onRecovery?: (message: string, backend: Backend) => void;
  /** Called with each estimate. It may change the backend, and return the estimate for the new one. */
  onEstimate?: (estimate: CostEstimate, spec: RunSpec, dataset?: Dataset) => Promise<CostEstimate>;
}

/** A worker, reserved for one piece of work. */
export interface Lease {
  trainer: Connection<Trainer>['call'];
  /** The backend has been changed or rebuilt since this worker started. */
  isOutdated(): boolean;
  /** Call this after a checkpoint, so that only faults with no progress between them count towards the limit. */
  resetFaults(): void;
  /** Ends the worker, and with it the work, which is not retried. */
  kill(): void;
}

interface Worker {
  connection: Connection<Trainer>;
  ready: Promise<void>;
  backend: Backend;
  generation: number;
  checksum?: string;
  /** If it is a sandbox, the digests of its plug-ins. */
  sandboxOf: string;
}

export class Killed extends Error {}

const MOST_ON_A_GPU = 2;
const MOST_THREADS_A_RUN = 8;
const MOST_FAULTS_IN_A_ROW = 3;

/** Leases workers, and replaces them when they or their GPU fail. */
export class WorkerPool {
  private idle: Worker[] = [];
  private readonly all = new Set<Worker>();
  private readonly waiting: (() => void)[] = [];
  private busy = 0;
  private generation = 0;
  private hasRebuiltGpu = false;
  private isClosed = false;

  constructor(
    protected readonly spawn: () => Thread,
    public backend: Backend,
    private readonly most: number,
    protected readonly options: PoolOptions = {},
  ) {}

  get size(): number {
    return this.backend === 'webgpu' ? Math.min(this.most, MOST_ON_A_GPU) : this.most;
  }

  get isBusy(): boolean {
    return this.busy > 0;
  }

  /** With fewer runs than workers, the runs share the cores that are left. */
  protected get threadsEach(): number {
    return Math.min(MOST_THREADS_A_RUN, Math.floor(this.size / this.busy));
  }

  /** How many runs that each need this many bytes can go at once. */
  concurrencyFor(bytes = 0): number {
    return Math.max(1, Math.min(this.size, Math.floor((this.options.memory ?? Infinity) / bytes)));
  }

  warmUp(count: number): void {
    while (this.all.size < Math.min(count, this.size)) this.idle.push(this.addWorker([]));
  }

  use(backend: Backend): void {
    if (backend === this.backend) return;
    this.hasRebuiltGpu = false;
    this.restart(backend);
  }

  /** Ends the workers that have nothing to do, for their memory. Others are started when they are needed. */
  closeIdle(): void {
    for (const worker of this.idle.splice(0)) this.terminate(worker);
  }

  close(): void {
    this.isClosed = true;
    for (const worker of this.all) this.terminate(worker);
  }

  /** If the worker dies or its GPU fails, `work` is called again with another. `code` is what it needs to run. */
  protected async withLease<T>(
    dataset: Dataset | undefined,
    code: PluginCode[],
    work: (lease: Lease) => Promise<T>,
    needsCpu = false,
  ): Promise<T> {
    if (this.busy < this.size) this.busy++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      let faults = 0;
      for (;;) {
        const worker = this.take(this.options.spawnSandbox ? code : [], needsCpu);
        const { call: trainer } = worker.connection;
        const isOutdated = (): boolean => worker.generation !== this.generation;
        const kill = (): void => worker.connection.close(new Killed());
        try {
          await worker.ready;
          if (dataset && worker.checksum !== dataset.checksum) await trainer.load(dataset);
          worker.checksum = dataset?.checksum ?? worker.checksum;
          return await work({ trainer, isOutdated, resetFaults: () => void (faults = 0), kill });
        } catch (error) {
          // A plug-in that failed may have left tensors behind.
          if (isInputError(error) && code.length > 0) worker.connection.close();
          if (isInputError(error) || error instanceof Killed) throw error;
          const isRecovered = ++faults <= MOST_FAULTS_IN_A_ROW && this.recover(worker, error);
          // Its backend may be broken, so the next work gets a fresh worker.
          worker.connection.close();
          if (!isRecovered) throw error;
        } finally {
          if (worker.connection.alive && !isOutdated()) this.idle.push(worker);
          else this.terminate(worker);
        }
      }
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.busy--;
    }
  }

  /** Returns whether the work should be retried on another worker. */
  private recover(worker: Worker, error: unknown): boolean {
    const report = (message: string): void => this.options.onRecovery?.(message, this.backend);
    if (this.isClosed || (error as Error).name === 'Divergence') return false;
    if (!worker.connection.alive) {
      report(`${messageOf(error)} A new one carries on from the last checkpoint.`);
      return true;
    }
    if (worker.backend !== 'webgpu') return false;
    // One reset of the GPU fails every worker on it, and counts once.
    if (worker.generation !== this.generation) return true;
    this.restart(this.hasRebuiltGpu ? 'wasm' : 'webgpu');
    report(
      this.hasRebuiltGpu
        ? `The GPU failed again, so training has moved to the CPU, from the last checkpoint. (${messageOf(error)})`
        : `The GPU failed. It has been started again, and training carries on from the last checkpoint. (${messageOf(error)})`,
    );
    this.hasRebuiltGpu = true;
    return true;
  }

  private restart(backend: Backend): void {
    this.backend = backend;
    this.generation++;
    this.closeIdle();
  }

  private take(code: PluginCode[], needsCpu: boolean): Worker {
    const backend = needsCpu || code.length > 0 ? 'wasm' : this.backend;
    const sandboxOf = code.map(digestOf).join();
    const sandboxes = this.idle.filter((worker) => worker.sandboxOf && worker.sandboxOf !== sandboxOf);
    // Each edit of a plug-in leaves a sandbox behind.
    const ended = [
      ...(sandboxOf ? sandboxes.slice(0, -this.size) : []),
      ...this.idle.filter(({ connection }) => !connection.alive),
    ];
    for (const worker of ended) this.terminate(worker);
    const found = this.idle.findLast(
      (worker) => worker.sandboxOf === sandboxOf && worker.backend === backend && !ended.includes(worker),
    );
    this.idle = this.idle.filter((worker) => worker !== found && !ended.includes(worker));
    if (found) return found;
    if (this.isClosed) throw new Error('The workers were closed.');
    return this.addWorker(code, backend);
  }

  private addWorker(code: PluginCode[], backend = this.backend): Worker {
    const { generation, options } = this;
    const sandbox = code.length > 0 ? options.spawnSandbox?.(code) : undefined;
    const connection = connect<Trainer>(sandbox ?? this.spawn());
    const ready = connection.call.start(backend, options.memory);
    const worker = { connection, backend, generation, ready, sandboxOf: code.map(digestOf).join() };
    worker.ready.catch(() => undefined);
    this.all.add(worker);
    return worker;
  }

  private terminate(worker: Worker): void {
    worker.connection.close();
    this.all.delete(worker);
  }
}
