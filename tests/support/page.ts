import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchBrowser, serveSite } from '../../scripts/product';
import { HUB } from '../../src/models/pretrained/host';

/** A wait is no test of speed, and must outlast a slow machine that is busy with other tests. */
export const PATIENCE_MS = 180_000;

const wordsOf = (page) =>
  page
    .locator('.status:visible, [role=alert]:visible')
    .allTextContents()
    .catch(() => []);

/** Serves the built site to a browser for one test file. Gives the function that opens it with empty storage,
 * or in a tab `beside` another page. A breach of the page's policy fails the test. A request to any other host does too,
 * unless it is to `host`, usually the model hub, and `answer` is there to answer it. */
export function useSite() {
  let site, browser;
  beforeAll(async () => ([site, browser] = await Promise.all([serveSite(), launchBrowser()])));
  afterAll(async () => {
    site?.stop();
    await browser?.close();
  });
  return async ({ address = '', beforeLoad, answer, host = HUB, reducedMotion, beside } = {}) => {
    const viewport = { width: 1366, height: 650 };
    const context =
      beside?.context() ?? (await browser.newContext({ viewport, reducedMotion, serviceWorkers: 'block' }));
    const page = await context.newPage();
    const [problems, unanswered] = [[], []];
    const allowed = [site.url, ...(answer ? [`${host}/`] : [])];
    if (answer) await page.route(`${host}/**`, answer);
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (line) => line.text().includes('Content Security Policy') && problems.push(line.text()));
    page.on(
      'request',
      (request) =>
        /^http/.test(request.url()) &&
        !allowed.some((start) => request.url().startsWith(start)) &&
        problems.push(request.url()),
    );
    page.on('requestfailed', (request) => unanswered.push(`${request.url()}: ${request.failure().errorText}`));
    onTestFinished(async ({ task }) => {
      // A wait that runs out says only what it wanted, and not what was there instead.
      const [failure] = task.result.errors ?? [];
      if (failure) failure.message += `\nThe page said: ${JSON.stringify([...(await wordsOf(page)), ...unanswered])}`;
      await context.close();
      expect(problems).toEqual([]);
    });
    if (beforeLoad) await page.addInitScript(beforeLoad);
    await page.goto(site.url + address);
    return page;
  };
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });
const statusWith = (page, text) => page.locator('.status:visible', { hasText: text });
export const status = (page, text) => statusWith(page, text).waitFor();

/** Follows a link within the page. Until it arrives, what was on show before is still there to be mistaken for its end. */
export async function goTo(page, address) {
  await page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        if (location.hash === hash) return resolve();
        addEventListener('hashchange', () => resolve(), { once: true });
        location.hash = hash;
      }),
    address,
  );
  await page.locator('body:not([aria-busy])').waitFor();
}

/** Drops real files or folders, as a file manager does. */
export async function drop(page, ...files) {
  await page.locator('.app').waitFor();
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 200,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

/** Drops files, and accepts their preview as it is. */
export async function add(page, ...files) {
  await drop(page, ...files);
  await button(page, 'Add and open in the Lab').click();
}

export async function downloaded(page, menu, item) {
  await button(page, menu).click();
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name: item }).click()]);
  return readFileSync(await file.path());
}

/** Waits for what training brings, and presses Run on the way: a slow machine may judge any work too long to start by itself. */
export async function trained(page, result) {
  const ready = statusWith(page, 'Ready');
  await result.or(ready).first().waitFor({ state: 'attached' });
  if (await ready.isVisible()) await button(page, 'Run').click();
  await result.waitFor({ state: 'attached' });
}

export const runStarts = (page) => trained(page, statusWith(page, 'task'));
export const runsFinish = (page, count) => trained(page, statusWith(page, `Finished ${count} run`));

export const exported = async (page, name) => String(await downloaded(page, 'Export CSV', name));

export async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).filter({ visible: true }).fill(text);
  await page.keyboard.press('Enter');
}

/** What a lesson's step says once its runs are over. */
export async function explained(page) {
  const words = page.locator('.explanation[data-done]');
  await trained(page, words);
  return words.textContent();
}

/** Runs in the page, which refuses a software adapter: all that a test can count on. It is told that this one is real. */
export const passAsRealGpu = () =>
  Object.defineProperty(GPUAdapterInfo.prototype, 'isFallbackAdapter', { value: false });

/** Trains finished runs anew, and waits until they have begun. */
export async function again(page) {
  await button(page, 'Run again').click();
  await page.locator('.status:visible', { hasNotText: 'Finished' }).waitFor();
}

/** Everything in one of the page's databases, by key. With `entries`, those are put there first. */
export const stored = (page, entries = {}, name = 'forgetting-lab') =>
  page.evaluate(
    async ([entries, name]) => {
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => opening.result.createObjectStore('values');
      const database = await result(opening);
      const store = database.transaction('values', 'readwrite').objectStore('values');
      for (const [key, value] of Object.entries(entries)) store.put(value, key);
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(result));
      database.close();
      return Object.fromEntries(keys.map((key, i) => [key, values[i]]));
    },
    [entries, name],
  );

/** The lab would choose the CPU, which is far quicker than a software adapter. */
export async function useGpu(page) {
  await button(page, 'Use the GPU').click();
  await page.locator('.backend', { hasText: 'GPU (WebGPU)' }).waitFor();
}
