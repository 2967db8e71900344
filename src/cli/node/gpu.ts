import { adapterInWords } from '../../compute/real-gpu';
import { InputError, messageOf } from '../../core/errors';

/** Asks a worker to exit by itself. Terminating one that is inside Dawn's code aborts the whole process. */
export const EXIT = 'exit';

const USE_WASM = 'Use --backend wasm.';

/** Gives this thread the WebGPU that a browser has, from Dawn. Returns the adapter in words. */
export async function installWebGpu(): Promise<string> {
  // The name is kept from the type checker and the bundler, since the package is optional.
  const name = 'webgpu';
  const dawn = (await import(/* @vite-ignore */ name).catch((error: unknown) => {
    const needs = /GLIBC/.test(messageOf(error)) ? ' It needs glibc 2.34 and the libstdc++ of GCC 12, or later.' : '';
    throw new InputError(
      `--backend webgpu needs the npm package webgpu, which could not be loaded: ${messageOf(error)}.${needs} ${USE_WASM}`,
    );
  })) as { create(options: string[]): GPU; globals: object };
  const gpu = dawn.create([]);
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new InputError(`--backend webgpu found no GPU. On Linux it needs a Vulkan driver. ${USE_WASM}`);
  Object.assign(globalThis, dawn.globals);
  Object.defineProperty(globalThis, 'navigator', { value: { gpu }, configurable: true });
  return adapterInWords(adapter);
}
