import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../../scripts/product';
import { mrrOf, rowsOf, scratch } from '../support/command';
import { open } from '../support/open';
import { runsFinish } from '../support/page';
import { quickFlags, quickLink } from '../support/quick';

// What `npm test` has set would make an install think that it is in the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_((local_)?prefix|ignore_scripts))|NODE_ENV)/i.test(name),
  ),
);
// As variables, these also reach the install that npm makes in its clone.
const fromCache = { npm_config_prefer_offline: 'true', npm_config_audit: 'false' };
const inFolder = (cwd, command, ...words) =>
  promisify(execFile)(command, words, { cwd, env: { ...env, ...fromCache } });

// To install from git, npm clones the repository, runs `npm pack` there, and installs that file.
test('the last commit, packed and installed by npm, serves the page and runs both labs', async ({ skip }) => {
  if (!process.env.FORGETTING_LAB_INSTALL) skip('It needs the package registry. Set FORGETTING_LAB_INSTALL=1.');
  const folder = scratch();
  writeFileSync(join(folder, 'package.json'), '{}');
  await inFolder(folder, 'npm', 'install', `git+${pathToFileURL(process.cwd())}`);
  const lab = (line) => inFolder(folder, 'npx', '--no-install', 'forgetting-lab', ...line.split(' '));
  await lab(`run ${quickFlags()} --out graph`);
  expect(mrrOf(join(folder, 'graph')).map(({ strategy }) => strategy)).toEqual(['ft', 'full']);
  await lab(
    'run --preset social-playground --jobs 1 --set epochs=1 --set eventsPerTask=12 --set pretrainPairs=12 --out social',
  );
  expect(rowsOf(join(folder, 'social'), 'tasks.csv').length).toBeGreaterThan(4);

  const site = await serveSite(join(folder, 'node_modules/.bin/forgetting-lab'));
  onTestFinished(site.stop);
  await runsFinish(await open({ site: site.url, address: quickLink() }), 2);
});
