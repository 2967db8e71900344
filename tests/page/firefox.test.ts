// Playwright cannot drive a stock Firefox, so this goes through Puppeteer.
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { expect, inject, onTestFinished, test } from 'vitest';
import { PATIENCE_MS } from '../support/browser/open';
import { fileWith, lab, mrrOf, parseCsv, scratch } from '../support/command';
import { expectSandboxed } from '../support/plugins/intruder';
import { quickFlags, quickLink } from '../support/quick';

const onPath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['firefox-esr', 'firefox'].map((name) => join(folder, name)));
const executablePath = process.env.FIREFOX_PATH ?? onPath.find(existsSync);

test('in Firefox the lab trains, retrains, exports, goes back, imports, teaches and confines shared code', async ({
  skip,
}) => {
  if (!executablePath) skip('Install Firefox, or set FIREFOX_PATH.');
  const [downloads, settings] = [scratch(), { tasks: 3, epochs: 3, dim: 16, batch: 32, arithmetic: 'portable' }];
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
    extraPrefsFirefox: {
      'browser.download.folderList': 2,
      'browser.download.dir': downloads,
      'services.settings.server': 'data:,#remote-settings-dummy/v1',
    },
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', ({ message }) => errors.push(message));
  page.setDefaultTimeout(PATIENCE_MS);
  await page.setViewport({ width: 1366, height: 650 });
  const shows = (selector, pattern) =>
    page.waitForFunction(
      (...[all, wanted]) =>
        [...document.querySelectorAll(all)].find((one) => one.checkVisibility() && one.textContent.match(wanted)),
      {},
      selector,
      pattern,
    );
  const press = async (pattern) => (await shows('button:enabled', pattern)).click();
  // A slow machine may judge any work too long to start by itself.
  const trained = async (selector, pattern) => {
    const first = await shows(`${selector}, .status`, `${pattern}|^Ready`);
    if (await first.evaluate((one) => one.textContent.startsWith('Ready'))) await press('^ ?Run$');
    await shows(selector, pattern);
  };

  await page.goto(inject('site') + quickLink(settings));
  await trained('.status', 'Finished 2 runs');
  await shows('.projection:not(.stale)', 'clusters');
  await page.locator('[aria-label="λ value"]').fill('3');
  await page.keyboard.press('Enter');
  await shows('.strategy', 'was λ 10');
  await trained('.status', 'Finished 2 runs');
  await press('Export CSV');
  await press('summary.csv');
  const out = scratch();
  await lab(`run --lambda 3 ${quickFlags(settings)}`, ['--out', out]);
  const saved = () =>
    parseCsv(readFileSync(join(downloads, 'summary.csv'), 'utf8')).filter(({ metric }) => metric === 'mrr');
  await expect.poll(() => saved().map(({ average }) => average)).toEqual(mrrOf(out).map(({ average }) => average));
  await page.evaluate(() => history.back());
  await shows('.strategy .help', 'λ 10 ·');

  await press('Data');
  const events = Array.from({ length: 600 }, (_, i) => `a${i % 7},r${i % 2},b${i % 5},${i}\n`).join('');
  await (await page.$('.drop-zone input')).uploadFile(fileWith('mine.csv', events));
  await press('Add and open in the Lab');
  await trained('.strategy', 'Period 1');

  await page.evaluate(() => (location.hash = '#/lessons/replay/2'));
  await press('A fifth of them');
  await trained('.explanation', 'They are left with 60');
  await shows('.equation .katex-html', '300');

  expect(errors).toEqual([]);

  await expectSandboxed({ goTo: (url) => page.goto(url), evaluate: (work) => page.evaluate(work) }, inject('site'));
});
