import type { Thread } from '../../runtime/threads';

function threadOf(worker: Worker): Thread {
  const crash = new Promise<Error>((resolve) => {
    worker.addEventListener('error', ({ message }) =>
      resolve(new Error(`A worker stopped: ${message ?? 'it could not be loaded'}.`)),
    );
    // A worker that is killed sends no event, but the lock that it held comes free.
    worker.addEventListener('message', ({ data }: MessageEvent<{ workerLock?: string }>) => {
      if (data.workerLock)
        void navigator.locks.request(data.workerLock, () => resolve(new Error('A worker ended unexpectedly.')));
    });
  });
  return { endpoint: worker, onCrash: (listener) => void crash.then(listener), terminate: () => worker.terminate() };
}

// Vite finds a worker only where its address is written out in full.
const newTrainer = (): Thread =>
  threadOf(new Worker(new URL('../../../workers/trainer.ts', import.meta.url), { type: 'module' }));

/** A trainer that was started before it was asked for. */
let unclaimed: Thread[] | undefined;

export function startFirstTrainer(): void {
  unclaimed ??= [newTrainer()];
}

export const spawnTrainer = (): Thread => (unclaimed ??= []).pop() ?? newTrainer();
export const spawnProbes = (): Thread =>
  threadOf(new Worker(new URL('../../../workers/probes.ts', import.meta.url), { type: 'module' }));
export const spawnReader = (): Thread =>
  threadOf(new Worker(new URL('../../../workers/reader.ts', import.meta.url), { type: 'module' }));
