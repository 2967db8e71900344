import { existsSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { HUB, type Host } from '../models/pretrained/host';
import { fileStore } from '../storage/files';

export function nodeHost(): Host {
  const { FORGETTING_LAB_CACHE, XDG_CACHE_HOME, HF_ENDPOINT } = process.env;
  return {
    cache: fileStore(FORGETTING_LAB_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'forgetting-lab')),
    hub: HF_ENDPOINT?.replace(/\/+$/, '') || HUB,
    onnxBinary: fileURLToPath(new URL(/* @vite-ignore */ './ort-wasm-simd.wasm', import.meta.url)),
    folder: (model) =>
      existsSync(model) && statSync(model).isDirectory()
        ? (file) => readFile(join(model, file)).catch(() => undefined)
        : undefined,
  };
}
