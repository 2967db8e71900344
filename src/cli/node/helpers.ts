import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { WasmOptions } from '../../compute/wasm-device';
import { addressSpace } from './address-space';

const TFJS_BINARY = '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm';
const HELPER = new URL(/* @vite-ignore */ './node-helper.js', import.meta.url);

/** Where addresses are limited, they have all been divided among the trainers, and there are no helpers. */
export function nodeThreads(): WasmOptions['threads'] {
  if (addressSpace() < Infinity) return undefined;
  return {
    readBinary: () => readFile(createRequire(import.meta.url).resolve(TFJS_BINARY)),
    // If a helper cannot start, the trainer takes its parts.
    spawn: (workerData) => void new Worker(HELPER, { workerData, execArgv: [] }).on('error', () => undefined),
  };
}
