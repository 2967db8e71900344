// What the page's workers need to find their WebAssembly and their models.
import tfjsBinary from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url';
import onnxBinary from '@xenova/transformers/dist/ort-wasm-simd.wasm?url';
import { HUB, type Host } from '../src/models/pretrained/host';
import { cacheStore } from '../src/storage/indexed-db';

export const wasm = { tfjsBinary };
export const host: Host = { cache: cacheStore(), hub: HUB, onnxBinary };
