import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchBrowser, serveSite } from '../../scripts/product';
import { HUB } from '../../src/models/pretrained/host';

/** Serves the built site to a browser for one test file. Gives the function that opens it with empty storage.
 * A request to any other host fails the test, unless it is to the model hub and `hub` is there to answer it. */
export function useSite() {
  let site, browser;
  beforeAll(async () => ([site, browser] = await Promise.all([serveSite(), launchBrowser()])));
  afterAll(async () => {
    site?.stop();
    await browser?.close();
  });
  return async (beforeLoad, hub) => {
    const page = await browser.newPage({ viewport: { width: 1366, height: 650 } });
    const problems = [];
    const allowed = [site.url, ...(hub ? [`${HUB}/`] : [])];
    if (hub) await page.route(`${HUB}/**`, hub);
    page.setDefaultTimeout(90_000);
    page.on('pageerror', (error) => problems.push(error.message));
    page.on(
      'request',
      (request) =>
        /^http/.test(request.url()) &&
        !allowed.some((start) => request.url().startsWith(start)) &&
        problems.push(request.url()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(problems).toEqual([]);
    });
    if (beforeLoad) await page.addInitScript(beforeLoad);
    await page.goto(site.url);
    return page;
  };
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const status = (page, text) => page.locator('.status:visible', { hasText: text }).waitFor();

/** Drops real files or folders, as a file manager does. */
export async function drop(page, ...files) {
  await page.locator('.app').waitFor();
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 600,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

export async function downloaded(page, menu, item) {
  await button(page, menu).click();
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name: item }).click()]);
  return readFileSync(await file.path());
}

/** Presses Run if the work was judged too long to start by itself, and waits for its end. */
export async function runsFinish(page, count) {
  await status(page, new RegExp(`Ready|Finished ${count} run`));
  if (await button(page, 'Run').isVisible()) await button(page, 'Run').click();
  await status(page, `Finished ${count} run`);
}

export const exported = async (page, name) => String(await downloaded(page, 'Export CSV', name));

export async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).filter({ visible: true }).fill(text);
  await page.keyboard.press('Enter');
}
