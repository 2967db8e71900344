// A trainer in one file that fetches nothing. It runs plug-ins for the page, and every run for the library in a page.
import tfjsBinary from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?inline';
import { expose } from 'comlink';
import { InputError } from '../src/core/errors';
import { memoryStore } from '../src/core/store';
import { loadWithLibrary } from '../src/library/loader';
import type { Host } from '../src/pretrained/host';
import { oneAtATime } from '../src/runtime/threads';
import { Trainer } from '../src/runtime/trainer';
import '../src/labs';

const host: Host = {
  cache: memoryStore(),
  hub: '',
  onnxBinary: '',
  onSite(model) {
    throw new InputError(
      `This run needs the pretrained model ${model}, which cannot be downloaded here. Use the command for it.`,
    );
  },
};

const trainer = oneAtATime(new Trainer({ tfjsBinary }, host, loadWithLibrary));
addEventListener('message', ({ ports: [port] }) => expose(trainer, port), { once: true });
