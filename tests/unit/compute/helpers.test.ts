import { readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { transform } from 'sucrase';
import binaries from 'virtual:simd-kernels';
import { expect, onTestFinished, test } from 'vitest';
import { Helpers } from '../../../src/compute/helpers';
import { withSharedMemory } from '../../../src/compute/shared-memory';

const { code } = transform(readFileSync('src/compute/helpers.ts', 'utf8'), { transforms: ['typescript', 'imports'] });
const PAGE = 65_536;

function withAHelper() {
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 65_536, shared: true });
  const module = new WebAssembly.Module(withSharedMemory(Uint8Array.from(Buffer.from(binaries.plain, 'base64'))));
  const spawn = (workerData) => {
    const worker = new Worker(`${code}; help(require('node:worker_threads').workerData)`, { eval: true, workerData });
    onTestFinished(() => worker.terminate());
  };
  const helpers = new Helpers(spawn, { modules: [module], memory }, () => 0);
  helpers.resize(1);
  const kernel = WebAssembly.Module.exports(module).findIndex(({ name }) => name === 'addSquares');
  /** This thread computes nothing, and holds its part until the helper has taken the other. Returns that part, if it got one. */
  function launch(values) {
    let held;
    helpers.launch(0, kernel, values, 2, (part) => {
      held = part;
      while (Atomics.load(helpers.board.counters, 0) > 0);
    });
    return held;
  }
  return { memory, launch, helpers, kernel };
}

test('a helper computes its part, in memory that has grown since it started', () => {
  const { memory, launch } = withAHelper();
  for (const page of [0, 1, 2]) {
    memory.grow(1);
    const floats = new Float32Array(memory.buffer, (page + 1) * PAGE, 32).fill(3, 0, 16);
    const held = launch([floats.byteOffset, floats.byteOffset, floats.byteOffset + 64, 16]);
    expect([...floats.subarray(16)]).toEqual([0, 1].flatMap((part) => Array(8).fill(part === held ? 0 : 3 + 3 * 3)));
  }
});

test('a kernel that fails in a helper is an error in the thread that trains', () => {
  expect(() => withAHelper().launch([10 * PAGE, 0, 0, 16])).toThrow('failed in one of its threads');
});

test('a helper that is not wanted takes no part, until it is wanted again', () => {
  const { memory, launch, helpers, kernel } = withAHelper();
  const floats = new Float32Array(memory.buffer, 0, 32).fill(3, 0, 16);
  launch([0, 0, 64, 16]);
  helpers.resize(0);
  const pause = () => Atomics.wait(new Int32Array(memory.buffer), 100, 0, 100);
  pause();
  floats.fill(0, 16);
  helpers.launch(0, kernel, [0, 0, 64, 16], 2, pause);
  expect(floats.subarray(16).some(Boolean)).toBe(false);
  helpers.resize(1);
  launch([0, 0, 64, 16]);
  expect(floats.subarray(16).some(Boolean)).toBe(true);
});
