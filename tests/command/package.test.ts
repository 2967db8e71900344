// One copy of the lab, with the examples of docs/extending.md added, is built and packed for both tests.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../../scripts/product';
import { open } from '../support/browser/open';
import { trained } from '../support/browser/page';
import { mrrOf, rowsOf } from '../support/command';
import { expectInstalls, inFolder } from '../support/install';
import { quickLink } from '../support/quick';

const manual = readFileSync('docs/extending.md', 'utf8');
let copy;

beforeAll(async () => {
  copy = mkdtempSync(join(tmpdir(), 'forgetting-lab-'));
  for (const name of readdirSync('.'))
    if (!/^(\.|(node_modules|dist|results)$)/.test(name)) cpSync(name, join(copy, name), { recursive: true });
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'), 'junction');
  for (const [, path, code] of manual.matchAll(/```ts\n\/\/ (\S+)\n([^]*?)```/g)) {
    mkdirSync(dirname(join(copy, path)), { recursive: true });
    writeFileSync(join(copy, path), code);
  }
  await inFolder(copy, 'npm', 'pack');
}, 600_000);
afterAll(() => rmSync(copy, { recursive: true, force: true }));

test('packed and installed, the lab serves the page and runs both labs', (context) =>
  expectInstalls(
    context,
    join(
      copy,
      readdirSync(copy).find((name) => name.endsWith('.tgz')),
    ),
  ));

test("the manual's safeguard and model, as two new files, appear in --help, the CSV and the page", async () => {
  const node = (...words) => inFolder(copy, process.execPath, ...words);
  await node('node_modules/typescript/bin/tsc');
  const command = join(copy, 'dist/command/main.js');
  expect(await node(command, 'run', '--help')).toMatch(/l1 +\[penalty\][^]*lookup[^]*threshold +The pull/);
  const example = /forgetting-lab (run --strategies ft,l1.*)/.exec(manual)[1];
  await node(command, ...`${example} --jobs 1 --set curvePoints=0`.split(' '));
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
