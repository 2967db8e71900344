// The tests on WebGPU meet only Chromium's compiler. Naga is Firefox's.
import { spawnSync } from 'node:child_process';
import { expect, test, vi } from 'vitest';
import { shaderSource } from '../../../src/compute/webgpu-pipeline';
import { toolsOrSkip } from '../../support/tools';

const programs = vi.hoisted(() => []);
vi.mock('../../../src/compute/program', async (original) => ({
  ...(await original()),
  defineProgram: (program) => void programs.push(program),
}));
await Promise.all(Object.values(import.meta.glob('../../../src/compute/kernels/*/index.ts')).map((load) => load()));

const { TILES } = await import('../../../src/compute/kernels/linear/tiles');

const sources = Object.entries(
  import.meta.glob('../../../src/**/*.{ts,wgsl}', { query: '?raw', import: 'default', eager: true }),
);

/** With no optional features, as the lab asks for none. */
function naga(input) {
  const words = ['--capabilities', 'none', '--stdin-file-path', 'program.wgsl'];
  const { stdout, stderr } = spawnSync('naga', words, { input, encoding: 'utf8' });
  return (stdout + stderr).trim();
}

test('every program and every WGSL file in the source is among those that are validated', () => {
  // Each call of `productBy` defines one for each tile, through the one `defineProgram` within it.
  const calls = (pattern) => sources.flatMap(([, text]) => text.match(pattern) ?? []).length;
  expect(programs).toHaveLength(calls(/\bdefineProgram\(/g) - 1 + TILES.length * calls(/\bproductBy\('/g));
  const files = sources.filter(([path]) => path.endsWith('.wgsl'));
  expect(files).not.toEqual([]);
  expect(files.filter(([, text]) => !programs.some(({ wgsl }) => wgsl?.includes(text)))).toEqual([]);
});

test('naga accepts every program, and refuses one that is wrong', (context) => {
  toolsOrSkip(context, ['naga'], 'cargo install naga-cli');
  for (const program of programs.filter(({ wgsl }) => wgsl))
    expect.soft(naga(shaderSource(program)), program.name).toBe('Validation successful');
  const wrong = { ...programs[0], wgsl: 'fn run(group: u32, lane: u32) { let sum = group + 1.5f; }' };
  expect(naga(shaderSource(wrong))).toMatch(/error/i);
});
