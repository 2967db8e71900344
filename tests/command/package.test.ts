// One copy of the source, with a toy lab added, is built and packed for these tests.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../../scripts/product';
import { open } from '../support/browser/open';
import { button, exported, runsFinish, trained } from '../support/browser/page';
import { parseCsv, rowsOf, textOf } from '../support/command';
import { expectInstalls, inFolder } from '../support/install';
import { quickLink } from '../support/quick';

let copy, command;
const node = (...words) => inFolder(copy, process.execPath, ...words);

beforeAll(async () => {
  copy = mkdtempSync(join(tmpdir(), 'forgetting-lab-'));
  command = join(copy, 'dist/command/main.js');
  for (const name of readdirSync('.'))
    if (!/^(\.|(node_modules|dist|results)$)/.test(name)) cpSync(name, join(copy, name), { recursive: true });
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'), 'junction');
  cpSync('tests/fixtures/toy-lab', join(copy, 'src/labs/toy'), { recursive: true });
  const list = join(copy, 'src/labs/list.ts');
  writeFileSync(list, readFileSync(list, 'utf8').replace('};', "  toy: 'toy',\n};"));
  await inFolder(copy, 'npm', 'pack');
}, 600_000);
afterAll(() => rmSync(copy, { recursive: true, force: true }));

test('packed and installed, the lab serves the page, runs both labs and is a library', (context) =>
  expectInstalls(
    context,
    join(
      copy,
      readdirSync(copy).find((name) => name.endsWith('.tgz')),
    ),
  ));

test('a toy lab, as one folder and one line, runs in the command and the page, with matrices, sweeps and CSVs', async () => {
  await node('node_modules/typescript/bin/tsc');
  await node(command, ...'run --preset toy --export splits --jobs 1 --out results/toy'.split(' '));
  const results = join(copy, 'results/toy');
  const accuracies = (csv) => parseCsv(csv).filter(({ metric }) => metric === 'accuracy');
  const [ft, er] = accuracies(textOf(results, 'summary.csv'));
  expect(ft).toMatchObject({ strategy: 'ft', metric: 'accuracy', turn: 60, data: 'Simulated points' });
  expect(ft.current).toBeGreaterThan(0.9);
  expect(er.bwt).toBeGreaterThan(ft.bwt + 0.1);
  expect(rowsOf(results, 'splits/seed=0.csv')).toHaveLength(600);
  const others =
    'run --preset toy --strategies full,blend,si,r-emr --buffer 20 --lambda 1,100 --jobs 1 --out results/more';
  await node(command, ...others.split(' '));
  expect(accuracies(textOf(join(copy, 'results/more'), 'summary.csv'))).toHaveLength(5);

  const site = await serveSite(command);
  onTestFinished(site.stop);
  const page = await open({ site: site.url, address: quickLink() });
  await page.getByLabel('Lab', { exact: true }).selectOption('Toy');
  const matrix = page.getByRole('table', { name: 'Accuracy with Random replay' });
  await trained(page, matrix.locator('tr:last-child .filled').first());
  await runsFinish(page, 2);
  expect(await matrix.locator('.filled').count()).toBe(9);
  expect(await exported(page, 'scores.csv')).toBe(textOf(results, 'scores.csv'));

  await button(page, 'Studies').click();
  await button(page, 'Sweep').click();
  await trained(page, page.getByText('★ Best on validation'));
  expect(accuracies(await exported(page, 'summary.csv'))).toHaveLength(6 * 3);
});

test('the linter refuses an import of a lab, its name, an import upwards, a circle and a crowded folder', async () => {
  const files = {
    'results/a.ts': "import toy from '../labs/toy';\nexport const isToy = toy.name === 'toy';",
    'core/b.ts': "export { labs } from '../experiment/labs';",
    'io/c.ts': "import type { D } from './d';\nexport type C = D[];",
    'io/d.ts': "import type { C } from './c';\nexport type D = { c: C };",
    ...Object.fromEntries([...Array(21).keys()].map((i) => [`labs/toy/many/f${i}.ts`, `export const n = ${i};`])),
  };
  for (const [path, code] of Object.entries(files)) {
    mkdirSync(dirname(join(copy, 'src', path)), { recursive: true });
    writeFileSync(join(copy, 'src', path), code);
  }
  const lint = ['node_modules/oxlint/bin/oxlint', '-c', 'oxlint.config.js', '-f', 'unix', 'src'];
  const { stdout } = await node(...lint).catch((error) => error);
  const faults = [...stdout.matchAll(/^src.(.*?)(?:\d+)?\.ts:.*\((.*)\)]$/gm)].map(
    ([, path, rule]) => `${path} ${rule}`,
  );
  expect(new Set(faults.map((fault) => fault.replaceAll('\\', '/')))).toEqual(
    new Set([
      'results/a imports',
      'results/a lab-names',
      'core/b imports',
      'io/c no-cycle',
      'io/d no-cycle',
      'labs/toy/many/f folder-size',
    ]),
  );
});
