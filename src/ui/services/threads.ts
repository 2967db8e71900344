import type { Thread } from '../../runtime/threads';

function threadOf(worker: Worker): Thread {
  return {
    endpoint: worker,
    onCrash(listener) {
      worker.addEventListener('error', ({ message }) =>
        listener(new Error(`A worker stopped: ${message ?? 'it could not be loaded'}.`)),
      );
      // A worker that is killed sends no event, but the lock that it held comes free.
      worker.addEventListener('message', ({ data }: MessageEvent<{ workerLock?: string }>) => {
        if (data.workerLock)
          void navigator.locks.request(data.workerLock, () => listener(new Error('A worker ended unexpectedly.')));
      });
    },
    terminate: () => worker.terminate(),
  };
}

// Vite finds a worker only where its address is written out in full.
export const spawnTrainer = (): Thread =>
  threadOf(new Worker(new URL('../../../workers/trainer.ts', import.meta.url), { type: 'module' }));
export const spawnProbes = (): Thread =>
  threadOf(new Worker(new URL('../../../workers/probes.ts', import.meta.url), { type: 'module' }));
export const spawnReader = (): Thread =>
  threadOf(new Worker(new URL('../../../workers/reader.ts', import.meta.url), { type: 'module' }));
