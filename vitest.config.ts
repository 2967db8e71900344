import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { launchOptions } from './scripts/chromium.ts';
import { simdKernels } from './scripts/simd-plugin.ts';
import { transformersOnWasm } from './scripts/transformers-plugin.ts';

const timeouts = { testTimeout: 300_000, hookTimeout: 120_000 };

const SLOWEST = /product\/(install|lessons|claims|social-command)\./;

/** Vitest starts the largest files first. The slowest are small, and would leave a core idle at the end. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const place = ({ project, moduleId }: TestSpecification): number =>
      2 * project.config.sequence.groupOrder + (SLOWEST.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => place(a) - place(b));
  }
}

// The suites in tests/backends run twice: on Wasm in Node, and on WebGPU in Chromium.
export default defineConfig({
  test: {
    maxWorkers: 2,
    sequence: { sequencer: SlowestFirst },
    projects: [
      {
        plugins: [simdKernels(), transformersOnWasm('node')],
        test: {
          name: 'unit',
          server: { deps: { inline: ['@xenova/transformers'] } },
          include: ['tests/{unit,backends}/*.test.ts'],
          setupFiles: 'tests/support/node.ts',
          ...timeouts,
        },
      },
      {
        plugins: [simdKernels()],
        optimizeDeps: {
          include: [
            '@tensorflow/tfjs',
            '@tensorflow/tfjs-backend-wasm',
            '@tensorflow/tfjs-backend-webgpu',
            '@noble/hashes/sha2.js',
            '@noble/hashes/utils.js',
          ],
          exclude: ['@xenova/transformers'],
        },
        test: {
          name: 'webgpu',
          include: ['tests/backends/*.test.ts'],
          fileParallelism: false,
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            provider: playwright({ launchOptions: launchOptions() }),
            instances: [{ browser: 'chromium' }],
          },
          sequence: { groupOrder: 1 },
          ...timeouts,
        },
      },
      {
        plugins: [simdKernels(), transformersOnWasm('node')],
        test: {
          name: 'product',
          include: ['tests/product/*.test.ts'],
          sequence: { groupOrder: 2 },
          expect: { poll: { timeout: 60_000 } },
          ...timeouts,
          testTimeout: 900_000,
        },
      },
    ],
  },
});
