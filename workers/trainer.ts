import { expose } from 'comlink';
import { canShareMemory } from '../src/compute/shared-memory';
import type { WasmOptions } from '../src/compute/wasm-device';
import { oneAtATime } from '../src/runtime/threads';
import { Trainer } from '../src/runtime/trainer';
import { holdWorkerLock, host, wasm } from './browser';
import '../src/labs';

const threads: WasmOptions['threads'] = {
  readBinary: async () => new Uint8Array(await (await fetch(wasm.tfjsBinary)).arrayBuffer()),
  spawn: (start) => new Worker(new URL('./helper.ts', import.meta.url), { type: 'module' }).postMessage(start),
};

holdWorkerLock();
expose(oneAtATime(new Trainer(canShareMemory() ? { threads } : wasm, host)));
