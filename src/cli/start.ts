#!/usr/bin/env node
// Node reserves 10 GB of addresses for each Wasm memory, unless it was started with a flag that slows Wasm down.
// So where addresses are limited, and only there, the command starts again with that flag.
import { fork } from 'node:child_process';
import { constants } from 'node:os';
import { isInputError } from '../core/errors';
import { bytesInWords } from '../core/text';
import { addressSpace, boundWasmMemory } from './node/address-space';

const FLAG = '--disable-wasm-trap-handler';
/** Success, a mistake in the input, and a stop by Ctrl-C or by a scheduler. */
const EXPLAINED = [0, 2, 130, 143];
/** The main thread's only Wasm is undici's parser. */
const MAIN_WASM_BYTES = 64e6;

function startAgain(limit: number): void {
  const child = fork(process.argv[1], process.argv.slice(2), {
    execArgv: [...process.execArgv, FLAG],
    // glibc would reserve 64 MB for each thread.
    env: { MALLOC_ARENA_MAX: '2', ...process.env },
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  child.on('exit', (code, signal) => {
    process.exitCode = signal ? 128 + constants.signals[signal] : (code as number);
    if (!EXPLAINED.includes(process.exitCode))
      console.error(
        `Here ulimit -v limits each process to ${bytesInWords(limit)} of addresses. If memory ran out, raise that limit or lower --jobs.`,
      );
  });
}

/** A method or a lab that is defined wrongly is refused while the modules load. */
const main = (): Promise<unknown> =>
  import('./main').catch((error: unknown) => {
    if (!isInputError(error)) throw error;
    console.error(`error: ${error.message}`);
    process.exitCode = 2;
  });

// Only the workers load tfjs, which takes a third of a short command's time: see scripts/tensorflow-plugin.ts.
Object.assign(globalThis, { computesNothing: true });

const limit = addressSpace();
if (limit === Infinity) await main();
else if (!process.execArgv.includes(FLAG)) startAgain(limit);
else {
  // If the first process is killed outright, this one must not train on unseen.
  process.on('disconnect', () => process.exit(1)).channel?.unref();
  boundWasmMemory(MAIN_WASM_BYTES);
  await main();
}
