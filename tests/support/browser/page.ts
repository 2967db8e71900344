import { buffer } from 'node:stream/consumers';

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const chooseLab = (page, title) => page.getByLabel('Lab', { exact: true }).selectOption(title);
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

/** The file that a click on a control gives. */
export async function savedBy(control) {
  const [file] = await Promise.all([control.page().waitForEvent('download'), control.click()]);
  return { name: file.suggestedFilename(), bytes: await buffer(await file.createReadStream()) };
}

export async function downloaded(page, menu, item) {
  await button(page, menu).click();
  return (await savedBy(page.getByRole('button', { name: item }))).bytes;
}

/** Waits for what training brings, and presses Run on the way: a slow machine may judge any work too long to start by itself. */
export async function trained(page, result) {
  const ready = statusWith(page, 'Ready');
  await result.or(ready).first().waitFor({ state: 'attached' });
  if (await ready.isVisible()) await button(page, 'Run').click();
  await result.waitFor({ state: 'attached' });
}

/** For a run that is long, or held at that task. */
export const runReaches = (page, task) => trained(page, statusWith(page, `task ${task} of`));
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
  // Short runs may have ended again by the time a wait would look.
  await page.locator('.status:visible').evaluate((status) => {
    window.hasBegun = new Promise((resolve) =>
      new MutationObserver(() => resolve()).observe(status, { attributeFilter: ['title'] }),
    );
  });
  await button(page, 'Run again').click();
  await page.evaluate(() => window.hasBegun);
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
