import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import { Pool } from '../experiment/pool';
import type { Thread } from '../experiment/threads';
import { enableRelaxedSimd } from './relaxed-simd';

function spawn(): Thread {
  const worker = new Worker(new URL(/* @vite-ignore */ './node-trainer.js', import.meta.url));
  return {
    endpoint: nodeEndpoint(worker),
    onCrash: (listener) =>
      worker.on('error', listener).on('exit', () => listener(new Error('A worker thread ended unexpectedly.'))),
    terminate: () => void worker.terminate(),
  };
}

export function nodePool(size: number): Pool {
  enableRelaxedSimd();
  return new Pool(spawn, 'wasm', size);
}
