import { expose } from 'comlink';
import type { WasmOptions } from '../src/compute/wasm-device';
import { oneAtATime } from '../src/runtime/threads';
import { Trainer } from '../src/runtime/trainer';
import { holdWorkerLock, host, wasm } from './browser';
import '../src/labs';

const threads: WasmOptions['threads'] = {
  readBinary: async () => new Uint8Array(await (await fetch(wasm.tfjsBinary)).arrayBuffer()),
  spawn(start) {
    const worker = new Worker(new URL('./helper.ts', import.meta.url), { type: 'module' });
    worker.postMessage(start);
    return () => worker.terminate();
  },
};

holdWorkerLock();
// Only a page that its host has isolated may share memory.
expose(oneAtATime(new Trainer(crossOriginIsolated ? { threads } : wasm, host)));
