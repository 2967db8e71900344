import { playwright } from '@vitest/browser-playwright';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { BaseSequencer, type Reporter, type TestSpecification } from 'vitest/node';
import { assignmentsForStudents } from './scripts/assignments-plugin.ts';
import { launchOptions } from './scripts/chromium.ts';
import { simdKernels } from './scripts/simd-plugin.ts';
import { transformersOnWasm } from './scripts/transformers-plugin.ts';

const timeouts = { testTimeout: 300_000, hookTimeout: 120_000 };

const SLOWEST = /tests\/(real\/|long\/|\w+\/(lessons|access|social|package|class|webkit|editor)\.)/;

/** Vitest starts the largest files first. The slowest are small, and would leave a core idle at the end. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const place = ({ moduleId }: TestSpecification): number => (SLOWEST.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => place(a) - place(b));
  }
}

/** The default reporter counts skipped tests, and does not say why they were skipped. */
const skipReasons: Reporter = {
  onTestRunEnd(modules) {
    const results = modules.flatMap(({ children }) => [...children.allTests()].map((test) => test.result()));
    const reasons = results.flatMap((result) => (result.state === 'skipped' && result.note) || []);
    for (const reason of new Set(reasons)) console.warn(`Skipped: ${reason}`);
  },
};

const files = (patterns: string[]): string[] => patterns.map((pattern) => `tests/${pattern}.test.ts`);

const NODE_SETUP = 'tests/support/node.ts';

/** Files share a process, so that tfjs is loaded and optimised once for them all. */
function inNode(name: string, include: string[], more: TestProjectInlineConfiguration['test'] = {}): object {
  return {
    plugins: [simdKernels(), assignmentsForStudents(), transformersOnWasm('node')],
    test: {
      name,
      include: files(include),
      isolate: false,
      server: { deps: { inline: ['@xenova/transformers'] } },
      setupFiles: [NODE_SETUP, 'tests/support/labs.ts'],
      ...timeouts,
      ...more,
    },
  };
}

/** A mocked module would stay mocked for the files after, so each of these has a process to itself. */
const MOCKING = ['unit/social/back-translation', 'unit/compute/wgsl', 'backends/events'];

const onTheBuild = {
  globalSetup: 'tests/support/site.ts',
  expect: { poll: { timeout: 60_000 } },
  testTimeout: 900_000,
};

// The suites in tests/backends run twice: on Wasm in Node, and on WebGPU in Chromium.
// So do those in tests/long: in a short form with the product's tests, and whole as the project `long`.
export default defineConfig({
  test: {
    maxWorkers: 2,
    reporters: ['default', skipReasons],
    sequence: { sequencer: SlowestFirst },
    projects: [
      inNode('unit', ['unit/**/*', 'backends/*'], { exclude: files(MOCKING) }),
      inNode('mocked', MOCKING, { isolate: true, setupFiles: NODE_SETUP }),
      inNode('smoke', ['smoke/*'], onTheBuild),
      inNode('product', ['page/*', 'command/*', 'real/*', 'long/!(git-install|bench)'], onTheBuild),
      inNode('long', ['long/*', 'unit/reading/random-*'], {
        ...onTheBuild,
        provide: { isLong: true },
        testTimeout: 3_600_000,
      }),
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
          ...timeouts,
        },
      },
    ],
  },
});
