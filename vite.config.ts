import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type UserConfig } from 'vite';
import { assignmentsForStudents } from './scripts/assignments-plugin.ts';
import { licences } from './scripts/licences-plugin.ts';
import { offline } from './scripts/offline-plugin.ts';
import { simdKernels } from './scripts/simd-plugin.ts';
import { leanTensorFlow, requiredTensorFlow, withoutPackages, withoutTensorFlow } from './scripts/tensorflow-plugin.ts';
import { transformersOnWasm } from './scripts/transformers-plugin.ts';
import { CONTENT_SECURITY_POLICY } from './src/core/content-security.ts';

/** It is in the page itself, since a static host sends no such header. Vite's own server needs inline scripts. */
function contentSecurity(): Plugin {
  const attrs = { 'http-equiv': 'Content-Security-Policy', content: CONTENT_SECURITY_POLICY };
  return {
    name: 'content-security',
    apply: 'build',
    transformIndexHtml: () => [{ tag: 'meta', attrs, injectTo: 'head-prepend' }],
  };
}

/** Runs a module as soon as it arrives. Written in index.html, it would be joined to the page's own script. */
function earlyScript(id: string): Plugin {
  return {
    name: 'early-script',
    apply: 'build',
    buildStart() {
      this.emitFile({ type: 'chunk', id, name: 'early' });
    },
    transformIndexHtml(_, { bundle = {} }) {
      const chunk = Object.values(bundle).find((file) => file.type === 'chunk' && file.facadeModuleId?.endsWith(id));
      if (!chunk) throw new Error(`${id} was not built.`);
      return [{ tag: 'script', attrs: { type: 'module', async: true, src: `./${chunk.fileName}` }, injectTo: 'head' }];
    },
  };
}

const { gather, emit } = licences();

// ONNX Runtime for Node has an `eval` in code for a backend that the lab never starts.
const checks = { bundlerTimings: false, eval: false };

/** The first that have popovers, the newest feature that the page needs. index.html names them to older ones. */
const BROWSERS = ['chrome114', 'edge114', 'firefox125', 'safari17', 'ios17'];

const WEBGPU = '@tensorflow/tfjs-backend-webgpu';
const WORKER_ENTRY = /workers[\\/]\w+\.ts/;

const site: UserConfig = {
  base: './',
  plugins: [
    react(),
    assignmentsForStudents(),
    simdKernels(),
    transformersOnWasm('page'),
    withoutTensorFlow(),
    contentSecurity(),
    earlyScript('src/ui/app/early.ts'),
    gather(),
    // The service worker and the sandbox are bundled apart.
    emit(['workbox-precaching', 'workbox-expiration', 'sucrase']),
    offline(),
  ],
  worker: {
    format: 'es',
    plugins: () => [simdKernels(), transformersOnWasm('page'), leanTensorFlow(), gather()],
    rolldownOptions: {
      checks,
      // WebKit runs a worker's entry a second time if a lazy chunk imports it, so its code goes in a chunk of its own.
      output: {
        codeSplitting: { groups: [{ name: 'worker', tags: ['$initial'], test: (id) => !WORKER_ENTRY.test(id) }] },
      },
    },
  },
  build: { outDir: 'dist/site', target: BROWSERS, chunkSizeWarningLimit: 2500, rolldownOptions: { checks } },
};

/** The chunks lie beside the entries, since the command finds its worker and the site from its own address. */
function forNode(outDir: string, input: Record<string, string>): UserConfig {
  return {
    plugins: [
      simdKernels(),
      assignmentsForStudents(),
      transformersOnWasm('node'),
      requiredTensorFlow(),
      gather(),
      emit(),
    ],
    publicDir: false,
    ssr: {
      noExternal: true,
      external: [WEBGPU, 'playwright'],
    },
    build: {
      ssr: true,
      ssrEmitAssets: true,
      outDir,
      target: 'node20',
      rolldownOptions: { checks, input, output: { chunkFileNames: '[name]-[hash].js' } },
    },
  };
}

const builds: Record<string, UserConfig> = {
  // The site and the library take this one file from dist, so it is built first.
  sandbox: {
    plugins: [simdKernels(), transformersOnWasm('page'), withoutPackages([WEBGPU])],
    define: { 'import.meta': '{}' },
    publicDir: false,
    assetsInclude: ['**/*.wasm'],
    build: {
      outDir: 'dist/sandbox',
      target: BROWSERS,
      lib: { entry: 'workers/sandbox.ts', formats: ['iife'], name: 'sandbox', fileName: () => 'sandbox.js' },
      rolldownOptions: { checks },
    },
  },
  browser: {
    plugins: [
      simdKernels(),
      withoutPackages([WEBGPU, '@xenova/transformers']),
      gather(),
      emit([
        'sucrase',
        '@lezer/javascript',
        '@xenova/transformers',
        '@tensorflow/tfjs',
        '@tensorflow/tfjs-backend-wasm',
      ]),
    ],
    publicDir: false,
    build: {
      outDir: 'dist/browser',
      target: BROWSERS,
      lib: { entry: { index: 'src/library/browser.ts', parts: 'src/library/parts.ts' }, formats: ['es'] },
      rolldownOptions: { checks, external: ['@tensorflow/tfjs'] },
    },
  },
  command: forNode('dist/command', {
    main: 'src/cli/start.ts',
    index: 'src/index.ts',
    parts: 'src/library/parts.ts',
    'node-trainer': 'workers/node-trainer.ts',
    'node-helper': 'workers/node-helper.ts',
  }),
  bench: forNode('dist/bench', { main: 'bench/main.ts', 'rig-node': 'bench/rig/node.ts' }),
  'bench-page': {
    plugins: [simdKernels(), transformersOnWasm('page')],
    root: 'bench/rig',
    build: {
      outDir: '../../dist/bench-page',
      emptyOutDir: true,
      chunkSizeWarningLimit: 2500,
      rolldownOptions: { checks },
    },
  },
};

export default defineConfig(({ mode }) => builds[mode] ?? site);
