import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../../scripts/product';
import { mrrOf, rowsOf, scratch } from '../support/command';
import { open } from '../support/open';
import { trained } from '../support/page';
import { quickLink } from '../support/quick';

test("the manual's safeguard and model, as two new files, appear in --help, the CSV and the page", async () => {
  const copy = scratch();
  for (const name of [
    'src',
    'workers',
    'scripts',
    'public',
    'index.html',
    'package.json',
    'package-lock.json',
    'tsconfig.json',
    'vite.config.ts',
  ]) {
    cpSync(name, join(copy, name), { recursive: true });
  }
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'), 'junction');
  const manual = readFileSync('docs/extending.md', 'utf8');
  for (const [, path, code] of manual.matchAll(/```ts\n\/\/ (\S+)\n([^]*?)```/g)) {
    mkdirSync(dirname(join(copy, path)), { recursive: true });
    writeFileSync(join(copy, path), code);
  }
  const env = { ...process.env, NODE_ENV: 'production' };
  const node = (...args) => execFileSync(process.execPath, args, { cwd: copy, env, encoding: 'utf8', stdio: 'pipe' });
  node('node_modules/typescript/bin/tsc');
  for (const mode of ['production', 'command']) node('node_modules/vite/bin/vite.js', 'build', '--mode', mode);

  const command = join(copy, 'dist/command/main.js');
  expect(node(command, 'run', '--help')).toMatch(/l1 +\[penalty\][^]*lookup[^]*threshold +The pull/);
  node(command, .../forgetting-lab (run --strategies ft,l1.*)/.exec(manual)[1].split(' '), '--set=curvePoints=0');
  const [ft, weak, strong] = mrrOf(join(copy, 'results/mine'));
  expect([weak, strong]).toMatchObject([
    { strategy: 'l1', threshold: 0.0001 },
    { strategy: 'l1', threshold: 0.001 },
  ]);
  const [untrained] = rowsOf(join(copy, 'results/mine'), 'scores.csv');
  expect(ft.current).toBeGreaterThan(5 * untrained.value);
  expect(strong.bwt).toBeGreaterThan(ft.bwt + 0.02);

  const site = await serveSite(command);
  onTestFinished(site.stop);
  const page = await open({ site: site.url, address: quickLink() });
  await page.getByText('More settings').click();
  await page.getByLabel('Model', { exact: true }).selectOption('Lookup');
  await page.getByText('+ Add a strategy').click();
  await page.getByRole('button', { name: /^L1 anchor/ }).click();
  await trained(page, page.getByRole('region', { name: 'L1 anchor' }).locator('tr:last-child .filled').first());
  expect(await page.getByLabel('Threshold value').inputValue()).toBe('0.001');
});
