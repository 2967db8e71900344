import { expect, test } from 'vitest';
import { labWith, vulkanOrSkip } from '../support/command';
import { expectBenchTables } from '../support/install';

test.runIf(process.platform === 'linux')('bench checks, tunes and times a software adapter', async (context) => {
  const { status, stdout, stderr } = await labWith(
    vulkanOrSkip(context)('vk_swiftshader_icd.json'),
    'bench --backend webgpu',
  );
  console.log(stdout);
  expect(status, stderr).toBe(0);
  expectBenchTables(stdout, 3);
  expect(stdout).toContain('It is a software adapter');
  expect(stdout.match(/\(quickest\)/g)).toHaveLength(2);
});
