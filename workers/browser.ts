// What the page's workers need to find their WebAssembly and their models.
import tfjsBinary from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url';
import onnxBinary from '@xenova/transformers/dist/ort-wasm-simd.wasm?url';
import { cacheStore } from '../src/persistence/indexed-db';
import { HUB, type Host } from '../src/pretrained/host';
import { fetchContents } from '../src/teaching/classroom/contents';

export const wasm = { tfjsBinary };

/** A worker's script lies one folder down. */
const site = new URL('..', location.href);

export const host: Host = {
  cache: cacheStore(),
  hub: HUB,
  onnxBinary,
  async onSite(model) {
    const files = new Map(Object.entries((await fetchContents(site)).models)).get(model);
    return files && Object.fromEntries(Object.entries(files).map(([file, path]) => [file, new URL(path, site).href]));
  },
};

/** Holds a lock for as long as this worker lives, which is how the page learns of its death. */
export function holdWorkerLock(): void {
  const workerLock = `forgetting-lab/worker/${Math.random()}`;
  navigator.locks?.request(workerLock, () => new Promise(() => postMessage({ workerLock }))).catch(() => undefined);
}
