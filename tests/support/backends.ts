import { startBackend } from '../../src/compute/backend';

export const inBrowser = typeof window !== 'undefined';

/** The kernel variants that this host can run, each with the way to start it. */
export const variants = inBrowser
  ? [{ variant: 'webgpu', start: () => startBackend('webgpu') }]
  : [
      { variant: 'wasm-simd', start: () => startBackend('wasm', { relaxedSimd: false }) },
      { variant: 'wasm-relaxed-simd', start: () => startBackend('wasm') },
    ];
