import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';

const find = createRequire(import.meta.url).resolve;
const NO_IMAGES = '\0no-sharp';

/**
 * Bundles transformers.js with no native code. In the page, ONNX Runtime is its build for Wasm alone, which needs no
 * `eval`. In Node it is the same Wasm, so the page and the command encode a text alike.
 */
export function transformersOnWasm(target: 'page' | 'node'): Plugin {
  const runtime = find(`onnxruntime-web/dist/${target === 'page' ? 'ort.wasm.min.js' : 'ort-web.node.js'}`);
  return {
    name: 'transformers-on-wasm',
    enforce: 'pre',
    resolveId: (id) => ({ 'onnxruntime-node': runtime, 'onnxruntime-web': runtime, sharp: NO_IMAGES })[id],
    load: (id) => (id === NO_IMAGES ? 'export default function () {}' : undefined),
    generateBundle() {
      const fileName = 'ort-wasm-simd.wasm';
      if (target === 'node')
        this.emitFile({ type: 'asset', fileName, source: readFileSync(find(`onnxruntime-web/dist/${fileName}`)) });
    },
  };
}
