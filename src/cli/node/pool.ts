import { availableParallelism, totalmem } from 'node:os';
import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import type { Backend } from '../../compute/backend';
import type { Thread } from '../../runtime/threads';
import { TrainingPool } from '../../runtime/training-pool';
import { warn } from '../terminal';
import { addressSpace, makeRoomFor } from './address-space';
import { EXIT } from './gpu';
import { enableRelaxedSimd } from './relaxed-simd';

export function spawnThread(script: URL, backend: Backend = 'wasm', workerData?: unknown): Thread {
  // A script's own flags, such as --input-type, are not for its workers.
  const worker = new Worker(script, { workerData, execArgv: [] });
  return {
    endpoint: nodeEndpoint(worker),
    onCrash: (listener) =>
      worker.on('error', listener).on('exit', () => listener(new Error('A worker thread ended unexpectedly.'))),
    terminate: () => (backend === 'webgpu' ? worker.postMessage(EXIT) : void worker.terminate()),
  };
}

const MOST_DEFAULT_JOBS = 8;
const TRAINER = new URL(/* @vite-ignore */ './node-trainer.js', import.meta.url);

export function spawnTrainer(pluginPaths: Record<string, string>, backend?: Backend): Thread {
  enableRelaxedSimd();
  return spawnThread(TRAINER, backend, pluginPaths);
}

export function nodePool(
  size = Math.min(availableParallelism(), MOST_DEFAULT_JOBS),
  backend: Backend = 'wasm',
  pluginPaths: Record<string, string> = {},
  script = TRAINER,
): TrainingPool {
  enableRelaxedSimd();
  // A container or a cluster's job may have less than the machine.
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity, addressSpace());
  return new TrainingPool(() => spawnThread(script, backend, pluginPaths), backend, makeRoomFor(size), {
    memory,
    onRecovery: warn,
  });
}
