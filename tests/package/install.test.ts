import { execFile } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser, serveSite } from '../../scripts/product';
import { mrrOf, rowsOf, scratch } from '../support/command';
import { runsFinish } from '../support/page';

// What `npm test` has set would make an install think that it is in the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_(local_)?prefix)|NODE_ENV)/i.test(name),
  ),
);
const inFolder = (cwd, command, ...words) => promisify(execFile)(command, words, { cwd, env });

const SOURCES = {
  async 'npm pack'() {
    // In a clone, since packing builds, and other tests are using this build.
    const [clone, folder] = [scratch(), scratch()];
    await inFolder(clone, 'git', 'clone', '--quiet', process.cwd(), '.');
    await inFolder(clone, 'npm', 'pack', '--pack-destination', folder);
    return join(folder, readdirSync(folder)[0]);
  },
  git: () => `git+${pathToFileURL(process.cwd())}`,
};

test.for(Object.keys(SOURCES))(
  'the last commit, installed from %s, serves the page and runs both labs',
  async (source, { skip }) => {
    if (!process.env.FORGETTING_LAB_INSTALL) skip('It needs the package registry. Set FORGETTING_LAB_INSTALL=1.');
    const folder = scratch();
    writeFileSync(join(folder, 'package.json'), '{}');
    await inFolder(folder, 'npm', 'install', '--prefer-offline', '--no-audit', await SOURCES[source]());
    const lab = (line) => inFolder(folder, 'npx', '--no-install', 'forgetting-lab', ...line.split(' '));
    await lab('run --set epochs=1 --set tasks=2 --out graph');
    expect(mrrOf(join(folder, 'graph')).map(({ strategy }) => strategy)).toEqual(['ft', 'full']);
    await lab('run --preset social-playground --set epochs=1 --set eventsPerTask=40 --out social');
    expect(rowsOf(join(folder, 'social'), 'tasks.csv').length).toBeGreaterThan(4);

    const [site, browser] = await Promise.all([
      serveSite(join(folder, 'node_modules/.bin/forgetting-lab')),
      launchBrowser(),
    ]);
    onTestFinished(() => (site.stop(), browser.close()));
    const page = await browser.newPage();
    await page.goto(`${site.url}#/lab?tasks=2&epochs=1`);
    await runsFinish(page, 2);
  },
);
