import { setDevice } from './program';
import { startWasm, type WasmOptions } from './wasm-device';

export type Backend = 'wasm' | 'webgpu';

/** Starts a backend for this thread, and returns the name of its kernel variant. */
export async function startBackend(backend: Backend, options: WasmOptions = {}): Promise<string> {
  const device = await (backend === 'wasm' ? startWasm(options) : (await import('./webgpu-device')).startWebGpu());
  setDevice(device);
  return device.variant;
}
