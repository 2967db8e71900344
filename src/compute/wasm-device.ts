// All use of the internals of tfjs's Wasm backend is here. Its version is pinned for that reason.
import * as tf from '@tensorflow/tfjs';
import { setWasmPaths, type BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import binaries from 'virtual:simd-kernels';
import type { Device } from './program';
import { hasRelaxedSimd } from './relaxed-simd';

/** Room for the matrix products' packed panels and lists of entries. */
const SCRATCH_BYTES = 640 * 1024;

type Exports = Record<string, (...addressesAndParams: number[]) => void>;

export interface WasmOptions {
  /** Where a browser finds tfjs's own SIMD binary. Node finds it unaided. */
  tfjsBinary?: string;
  relaxedSimd?: boolean;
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

export async function startWasm({ tfjsBinary, relaxedSimd = hasRelaxedSimd() }: WasmOptions): Promise<Device> {
  if (!(await tf.env().getAsync('WASM_HAS_SIMD_SUPPORT'))) {
    throw new Error('This browser has no WebAssembly SIMD. Update it, or use another.');
  }
  tf.env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
  if (tfjsBinary) {
    setWasmPaths({
      'tfjs-backend-wasm.wasm': tfjsBinary,
      'tfjs-backend-wasm-simd.wasm': tfjsBinary,
      'tfjs-backend-wasm-threaded-simd.wasm': tfjsBinary,
    });
  }
  shareOnClone();
  if (!(await tf.setBackend('wasm'))) throw new Error('The WebAssembly backend did not start.');

  // Our kernels share tfjs's memory, so they work on its tensors with no copy.
  const backend = tf.backend() as BackendWasm;
  const emscripten = backend.wasm as unknown as { asm: { memory: WebAssembly.Memory }; _malloc(bytes: number): number };
  const { memory } = emscripten.asm;
  const load = async (base64: string): Promise<Exports> => {
    const binary = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    return (await WebAssembly.instantiate(binary, { env: { memory } })).instance.exports as Exports;
  };
  const plain = await load(binaries.plain);
  const quickest = relaxedSimd ? await load(binaries.relaxed) : plain;
  let kernels = quickest;
  const scratch = emscripten._malloc(SCRATCH_BYTES);

  return {
    get variant() {
      return kernels === plain ? 'wasm-simd' : 'wasm-relaxed-simd';
    },
    setPortable: (isPortable) => void (kernels = isPortable ? plain : quickest),
    capacity: { total: 3e9, tensor: 1e9 },
    allocate(shape, dtype) {
      const output = backend.makeOutput(shape, dtype);
      if (backend.getMemoryOffset(output.dataId) === 0) throw new Error('WebAssembly ran out of memory.');
      return tf.engine().makeTensorFromTensorInfo(output);
    },
    launch(program, tensors, params) {
      kernels[program.name](...tensors.map((tensor) => backend.getMemoryOffset(tensor.dataId)), ...params, scratch);
    },
    flush: () => Promise.resolve(),
  };
}
