// All use of the internals of tfjs's Wasm backend is here. Its version is pinned for that reason.
import * as tf from '@tensorflow/tfjs';
import { setWasmPaths, type BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import binaries from 'virtual:simd-kernels';
import { Helpers, type Kernels, type SpawnHelper } from './helpers';
import type { Device } from './program';
import { hasRelaxedSimd } from './relaxed-simd';
import { withSharedMemory } from './shared-memory';

/** Room for the matrix products' packed panels and lists of entries. */
const SCRATCH_BYTES = 640 * 1024;
/** With several parts each, a thread that is late or slow holds the others up less. */
const PARTS_A_THREAD = 8;

export interface WasmOptions {
  /** Where a browser finds tfjs's own SIMD binary. Node finds it unaided. */
  tfjsBinary?: string;
  relaxedSimd?: boolean;
  /** Where threads can share memory: tfjs's binary, and the way to start a helper. */
  threads?: { readBinary(): Promise<Uint8Array>; spawn: SpawnHelper };
}

function allocated(address: number): number {
  if (address === 0) throw new Error('WebAssembly ran out of memory.');
  return address;
}

/** The stock Identity copies its input, and the tape calls it for every tensor that it saves. */
function shareOnClone(): void {
  tf.unregisterKernel('Identity', 'wasm');
  tf.registerKernel({
    kernelName: 'Identity',
    backendName: 'wasm',
    kernelFunc: ({ inputs, backend }) => {
      const { dataId, shape, dtype } = inputs.x as tf.TensorInfo;
      (backend as BackendWasm).incRef(dataId);
      return { dataId, shape, dtype };
    },
  });
}

export async function startWasm({ tfjsBinary, relaxedSimd = hasRelaxedSimd(), threads }: WasmOptions): Promise<Device> {
  if (!(await tf.env().getAsync('WASM_HAS_SIMD_SUPPORT'))) {
    throw new Error('This browser has no WebAssembly SIMD. Update it, or use another.');
  }
  tf.env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
  const url = threads ? URL.createObjectURL(new Blob([withSharedMemory(await threads.readBinary())])) : tfjsBinary;
  const builds = ['', '-simd', '-threaded-simd'].map((build) => [`tfjs-backend-wasm${build}.wasm`, url]);
  if (url) setWasmPaths(Object.fromEntries(builds) as Record<string, string>, threads !== undefined);
  shareOnClone();
  if (!(await tf.setBackend('wasm'))) throw new Error('The WebAssembly backend did not start.');

  // Our kernels share tfjs's memory, so they work on its tensors with no copy.
  const backend = tf.backend() as BackendWasm;
  const emscripten = backend.wasm as unknown as { asm: { memory: WebAssembly.Memory }; _malloc(bytes: number): number };
  const { memory } = emscripten.asm;
  const compile = (base64: string): Promise<WebAssembly.Module> => {
    const binary = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    return WebAssembly.compile(threads ? withSharedMemory(binary) : binary);
  };
  const modules = await Promise.all([binaries.plain, ...(relaxedSimd ? [binaries.relaxed] : [])].map(compile));
  const instances = await Promise.all(modules.map((module) => WebAssembly.instantiate(module, { env: { memory } })));
  const [PLAIN, QUICKEST] = [0, modules.length - 1];
  let chosen = QUICKEST;
  const newScratch = (): number => allocated(emscripten._malloc(SCRATCH_BYTES));
  const scratch = newScratch();
  const helpers = threads && new Helpers(threads.spawn, { modules, memory }, newScratch);

  return {
    get variant() {
      return chosen === PLAIN ? 'wasm-simd' : 'wasm-relaxed-simd';
    },
    setPortable: (isPortable) => void (chosen = isPortable ? PLAIN : QUICKEST),
    setThreads: (count) => helpers?.resize(count - 1),
    capacity: { total: 3e9, tensor: 1e9 },
    allocate(shape, dtype) {
      const output = backend.makeOutput(shape, dtype);
      allocated(backend.getMemoryOffset(output.dataId));
      return tf.engine().makeTensorFromTensorInfo(output);
    },
    launch(program, tensors, params) {
      const kernels = instances[chosen].exports as Kernels;
      const values = tensors.map((tensor) => backend.getMemoryOffset(tensor.dataId));
      for (const name in program.params) values.push(params[name]);
      const most = helpers?.count ? PARTS_A_THREAD * (helpers.count + 1) : 1;
      const parts = Math.max(1, Math.min(most, Math.floor(program.parts?.(params) ?? 1)));
      const compute = (part: number): void => kernels[program.name](...values, scratch, part, parts);
      if (parts === 1) compute(0);
      else helpers?.launch(chosen, Object.keys(kernels).indexOf(program.name), values, parts, compute);
    },
    flush: () => Promise.resolve(),
  };
}
