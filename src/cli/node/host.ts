import { existsSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fileStore } from '../../persistence/files';
import { HUB, type Host } from '../../pretrained/host';
import { nodeFetch } from './fetch';

export function cacheFolder(): string {
  const { FORGETTING_LAB_CACHE, XDG_CACHE_HOME } = process.env;
  return FORGETTING_LAB_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'forgetting-lab');
}

export function nodeHost(): Host {
  const token = process.env.HF_TOKEN?.trim();
  return {
    cache: fileStore(cacheFolder()),
    hub: process.env.HF_ENDPOINT?.replace(/\/+$/, '') || HUB,
    // The header is dropped when the hub redirects to another host.
    fetch: (url, options) => nodeFetch(url, { ...options, headers: token ? { authorization: `Bearer ${token}` } : {} }),
    onnxBinary: fileURLToPath(new URL(/* @vite-ignore */ './ort-wasm-simd.wasm', import.meta.url)),
    folder: (model) =>
      existsSync(model) && statSync(model).isDirectory()
        ? (file) => readFile(join(model, file)).catch(() => undefined)
        : undefined,
  };
}
