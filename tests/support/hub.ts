import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { memoryStore } from '../../src/core/store';
import { writeAtomically } from '../../src/persistence/files';

export const MODELS = resolve('node_modules/.cache/models');
export const [ONNX_MODEL, TORCH_MODEL] = ['Xenova/all-MiniLM-L6-v2', 'sentence-transformers/all-MiniLM-L6-v2'];

/** The folder of a real model, downloaded once. With no network the test is skipped, unless the network is required. */
export async function modelOrSkip({ skip }, model, weights) {
  for (const file of ['config.json', 'tokenizer.json', 'tokenizer_config.json', weights]) {
    const path = join(MODELS, model, file);
    if (existsSync(path)) continue;
    try {
      const response = await fetch(`https://huggingface.co/${model}/resolve/main/${file}`);
      if (!response.ok) throw new Error(`status ${response.status}`);
      await writeAtomically(path, new Uint8Array(await response.arrayBuffer()));
    } catch (error) {
      if (process.env.FORGETTING_LAB_REQUIRE_MODELS) throw error;
      skip(`${model} could not be downloaded from the Hugging Face hub: ${error.message}.`);
    }
  }
  return join(MODELS, model);
}

/** Answers a browser's request to the hub with the file that was downloaded from there. */
export const fromDisk = (route) =>
  route.fulfill({
    path: join(MODELS, new URL(route.request().url()).pathname.replace('/resolve/main', '')),
    headers: { 'access-control-allow-origin': '*' },
  });

/** A host that reads models from their folders. */
export const onDisk = () => ({
  cache: memoryStore(),
  onnxBinary: resolve('node_modules/onnxruntime-web/dist/ort-wasm-simd.wasm'),
  folder: (model) => (file) => readFile(join(model, file)).catch(() => undefined),
});

/** A hub on this machine, for one test. It lists the paths that were asked for. */
export async function localHub(answer) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    answer(request.url, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { hub: `http://127.0.0.1:${server.address().port}`, asked };
}
