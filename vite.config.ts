import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type UserConfig } from 'vite';
import { simdKernels } from './scripts/simd-plugin.ts';
import { transformersOnWasm } from './scripts/transformers-plugin.ts';

/**
 * The page's own thread reads the descriptions of methods and models, and never computes. Those files import tfjs,
 * so for that thread it is replaced by nothing. Workers are bundled apart, with the real one.
 */
function withoutTensorFlow(): Plugin {
  const EMPTY = '\0no-tfjs.cjs';
  return {
    name: 'without-tensorflow',
    apply: 'build',
    enforce: 'pre',
    resolveId: (id) => (id === '@tensorflow/tfjs' ? EMPTY : undefined),
    load: (id) => (id === EMPTY ? 'module.exports = {};' : undefined),
  };
}

// ONNX Runtime for Node has an `eval` in code for a backend that the lab never starts.
const checks = { bundlerTimings: false, eval: false };

const site: UserConfig = {
  base: './',
  plugins: [react(), simdKernels(), transformersOnWasm('page'), withoutTensorFlow()],
  worker: { format: 'es', plugins: () => [simdKernels(), transformersOnWasm('page')] },
  build: { outDir: 'dist/site', chunkSizeWarningLimit: 2500, rolldownOptions: { checks } },
};

/** The chunks lie beside the entries, since the command finds its worker and the site from its own address. */
function forNode(outDir: string, input: Record<string, string>): UserConfig {
  return {
    plugins: [simdKernels(), transformersOnWasm('node')],
    publicDir: false,
    ssr: { noExternal: true, external: ['@tensorflow/tfjs', '@tensorflow/tfjs-backend-wasm', 'playwright'] },
    build: {
      ssr: true,
      ssrEmitAssets: true,
      outDir,
      target: 'node20',
      rolldownOptions: { checks, input, output: { chunkFileNames: '[name]-[hash].js' } },
    },
  };
}

const trainer = { 'node-trainer': 'workers/node-trainer.ts' };
const builds: Record<string, UserConfig> = {
  command: forNode('dist/command', { main: 'src/cli/main.ts', ...trainer }),
  bench: forNode('dist/bench', { main: 'bench/main.ts', ...trainer }),
};

export default defineConfig(({ mode }) => builds[mode] ?? site);
