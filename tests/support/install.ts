import { execFile } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { serveSite } from '../../scripts/product';
import { open } from './browser/open';
import { runsFinish } from './browser/page';
import { mrrOf, rowsOf, scratch } from './command';
import { expectLibrary } from './plugins/library';
import { quickFlags, quickLink } from './quick';

// What the test script has set would make npm think that it is in the checkout, or skip the build.
const INHERITED = /^(npm_(package|lifecycle|config_((local_)?prefix|ignore_scripts))|NODE_ENV)/i;
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

/** Runs a program as a user would, and gives what it printed. It throws if the program fails. */
export const inFolder = async (cwd, command, ...words) =>
  (await promisify(execFile)(command, words, { cwd, env })).stdout;

/** What `bench` prints if every kernel passes, with some figures for each lab's step. */
export function expectBenchTables(text, figures) {
  const kernels = readdirSync('src/compute/kernels').filter((name) => !name.includes('.'));
  expect([...text.matchAll(/^\| ([a-z-]+) +\| (\d+) of \2 /gm)].map(([, name]) => name).sort()).toEqual(kernels.sort());
  for (const name of ['RE-NET as in icews-m, 7,128', 'EventGRU', 'A classifier'])
    expect(text).toMatch(new RegExp(`^\\| ${name}[^|]*(\\| [\\d.]+×? +){${figures}}\\|$`, 'm'));
}

/** Installs the lab from a packed file or a git address, and tries both labs, the page and the library. */
export async function expectInstalls(context, source) {
  if (!process.env.FORGETTING_LAB_INSTALL) context.skip('It needs the package registry. Set FORGETTING_LAB_INSTALL=1.');
  const folder = scratch();
  writeFileSync(join(folder, 'package.json'), '{}');
  await inFolder(folder, 'npm', 'install', source);
  const lab = (line) => inFolder(folder, 'npx', '--no-install', 'forgetting-lab', ...line.split(' '));
  await lab(`run ${quickFlags()} --out graph`);
  expect(mrrOf(join(folder, 'graph')).map(({ strategy }) => strategy)).toEqual(['ft', 'full']);
  const few = '--set epochs=1 --set eventsPerTask=12 --set pretrainPairs=12';
  await lab(`run --preset social-playground --jobs 1 ${few} --out social`);
  expect(rowsOf(join(folder, 'social'), 'tasks.csv').length).toBeGreaterThan(4);
  expectBenchTables(await lab('bench'), 1);

  const site = await serveSite(join(folder, 'node_modules/.bin/forgetting-lab'));
  onTestFinished(site.stop);
  await runsFinish(await open({ site: site.url, address: quickLink() }), 2);
  await expectLibrary(context, folder, inFolder);
}
