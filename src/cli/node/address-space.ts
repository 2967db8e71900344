import { existsSync, readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';

const LIMITS = '/proc/self/limits';
/** What Node and the main thread take. */
const BASE_BYTES = 1.5e9;
const LEAST_FOR_A_THREAD = 2e9;
/** A thread has three Wasm memories (tfjs's, ONNX Runtime's and undici's), and its heap and code take two more shares. */
const SHARES_A_THREAD = 5;
const [PAGE_BYTES, MOST_PAGES] = [65_536, 65_536];

/** The bytes that `ulimit -v` allows this process on Linux. Clusters often set it. */
export function addressSpace(): number {
  const limits = existsSync(LIMITS) ? readFileSync(LIMITS, 'utf8') : '';
  return Number(/^Max address space +(\d+)/m.exec(limits)?.[1] ?? Infinity);
}

/** A Wasm memory reserves all that it might grow to, so without a bound the first would leave nothing for the rest. */
export function boundWasmMemory(bytes: number): void {
  setFlagsFromString(`--wasm-max-mem-pages=${Math.min(MOST_PAGES, Math.floor(bytes / PAGE_BYTES))}`);
}

/** Divides a limited address space among threads, and returns how many of them fit. */
export function makeRoomFor(wanted: number): number {
  const room = Math.max(addressSpace() - BASE_BYTES, LEAST_FOR_A_THREAD);
  const threads = Math.min(wanted, Math.floor(room / LEAST_FOR_A_THREAD));
  if (room < Infinity) boundWasmMemory(room / threads / SHARES_A_THREAD);
  return threads;
}
