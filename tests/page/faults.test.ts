import { expect, test } from 'vitest';
import { decodePart } from '../../src/persistence/run-format';
import { begunAt, holdAt, letGo } from '../support/browser/hold';
import { open, PATIENCE_MS } from '../support/browser/open';
import {
  again,
  button,
  exported,
  goTo,
  passAsRealGpu,
  runReaches,
  runsFinish,
  status,
  stored,
  trained,
  useGpu,
} from '../support/browser/page';
import { expectClose } from '../support/close';
import { parseCsv, unbrokenRun } from '../support/command';
import { quickFlags, quickLink } from '../support/quick';

const settings = { tasks: 5, epochs: 2, dim: 16, batch: 16, buffer: 50 };
const address = quickLink({ strategies: 'full', ...settings });
const expectScores = unbrokenRun(`run --strategies full ${quickFlags(settings)}`);
const unfinished = async (page) =>
  Object.entries(await stored(page)).flatMap(([key, part]) =>
    key.endsWith('checkpoint') ? decodePart(part, 'checkpoint') : [],
  );
const checkpoints = async (page) => (await unfinished(page)).flatMap(({ checkpoint }) => checkpoint ?? []);

async function heldAt(task, options) {
  const page = await open({ address, holdAt: task, ...options });
  await runReaches(page, task);
  return page;
}

/** Makes training seem a hundred times slower to the page's workers, until a reload. A slice is then about one step. */
const slowDown = (page) =>
  Promise.all(
    page.workers().map((worker) =>
      worker.evaluate(() => {
        const now = performance.now.bind(performance);
        performance.now = () => 100 * now();
      }),
    ),
  );

async function expectUnbroken(page) {
  await letGo(page);
  await status(page, 'Finished 1 run.');
  await expectScores((name) => exported(page, name));
}

test('after a reload and a closed tab, a run carries on from its checkpoints', async () => {
  const first = await heldAt(3);
  await first.reload();
  await expect.poll(() => begunAt(first)).toHaveLength(1);
  // A run is listed only once it has taken a few seconds.
  await slowDown(first);
  await holdAt(first, 4);
  await status(first, 'task 4 of 5');
  // The newest checkpoint may still have been on its way to storage.
  expect(await begunAt(first)).toEqual([expect.toBeOneOf([2, 3])]);

  await expect.poll(async () => Object.values(await stored(first)).some(({ value }) => value.isRunning)).toBe(true);
  await first.close();
  const page = await open({ address: '#/runs', beside: first, holdAt: Infinity });
  await page.getByText('was interrupted').waitFor();
  await button(page, 'Carry on').click();
  await expectUnbroken(page);
  expect(await begunAt(page)).toEqual([expect.toBeOneOf([3, 4])]);
});

test('workers that are terminated are replaced', async () => {
  const page = await heldAt(2);
  for (const task of [2, 4]) {
    await holdAt(page, task);
    await status(page, `task ${task} of 5`);
    await page.evaluate(() => window.workers.forEach((worker) => worker.terminate()));
  }
  await page.getByText('A new one carries on from the last checkpoint').waitFor();
  await expectUnbroken(page);
  expect(await begunAt(page)).toEqual([1, 2, 4]);
});

test('a second tab waits for the first, and takes over when that closes', async () => {
  const first = await heldAt(2);
  const page = await open({ address, beside: first, holdAt: Infinity });
  await status(page, 'Training in another tab');
  await first.close();
  await expectUnbroken(page);
});

test('a run goes on with no timers and no frames, as in a background tab', async () => {
  const page = await heldAt(1);
  await page.evaluate(() => (window.setTimeout = window.setInterval = window.requestAnimationFrame = () => 0));
  await letGo(page);
  await expect.poll(async () => Object.keys(await stored(page)).join(), { timeout: PATIENCE_MS }).toContain('.record');
  expect(await checkpoints(page)).toEqual([]);
  await page.reload();
  await expectUnbroken(page);
});

test('a paused run stays paused across a reload, within its task', async () => {
  const page = await heldAt(1);
  await slowDown(page);
  await holdAt(page, 2);
  await status(page, 'task 2 of 5');
  await button(page, 'Pause').click();
  await letGo(page);
  await expect.poll(async () => (await unfinished(page)).map(({ record }) => record.status)).toContain('parked');
  const [{ saved }] = await checkpoints(page);
  expect(saved.state).toMatchObject({ task: 1, phase: 'training' });
  await page.reload();
  await status(page, 'Paused');
  expect((await checkpoints(page))[0].saved.state.steps).toBe(saved.state.steps);
  await button(page, 'Resume').click();
  await expectUnbroken(page);
});

test('a GPU that is destroyed is rebuilt, and the second time the run moves to the CPU', async () => {
  const page = await open({ address: '#/data', beforeLoad: passAsRealGpu, holdAt: 2 });
  await useGpu(page);
  await goTo(page, '#/lab?strategies=dewc+er&tasks=3&epochs=2&dim=8&topEntities=30&buffer=100&curvePoints=0&batch=64');
  const destroy = () => {
    const { createBindGroup } = GPUDevice.prototype;
    GPUDevice.prototype.createBindGroup = function (...given) {
      this.destroy();
      return createBindGroup.apply(this, given);
    };
  };
  for (const [task, news] of [
    [2, 'The GPU failed. It has been started again'],
    [3, 'The GPU failed again, so training has moved to the CPU'],
  ]) {
    await runReaches(page, task);
    await Promise.allSettled(page.workers().map((worker) => worker.evaluate(destroy)));
    await holdAt(page, task + 1);
    await page.getByText(news).waitFor();
  }
  await letGo(page);
  const results = async () => {
    await runsFinish(page, 1);
    const [{ backend }] = parseCsv(await exported(page, 'summary.csv'));
    const scores = parseCsv(await exported(page, 'scores.csv')).filter(({ metric }) => metric === 'mrr');
    return [backend, scores.map(({ value }) => value)];
  };
  const [backend, scores] = await results();
  expect(await page.locator('.backend').textContent()).toMatch(/^CPU/);
  await again(page);
  const [unbrokenBackend, unbrokenScores] = await results();
  expect([backend, unbrokenBackend]).toEqual(['webgpu+wasm-relaxed-simd', 'wasm-relaxed-simd']);
  expectClose(scores, unbrokenScores, 0.005);
});

async function tellStorage(page, method, terms) {
  const session = await page.context().newCDPSession(page);
  await session.send(`Storage.${method}`, { origin: new URL(page.url()).origin, ...terms });
}

test('with storage full, the caches go first, and then the run goes on in memory', async () => {
  const page = await open({ address: '#/runs', holdAt: Infinity });
  await page.getByText('No experiments yet').waitFor();
  await tellStorage(page, 'overrideQuotaForOrigin', { quotaSize: 150_000 });
  await stored(page, { spare: 1 }, 'forgetting-lab-cache');
  await stored(page, { mine: 1 });
  expect(await stored(page, {}, 'forgetting-lab-cache')).toEqual({ spare: 1 });
  await goTo(page, address);
  await trained(page, page.getByText("storage is full, even with the lab's caches cleared"));
  await expectUnbroken(page);
  expect(await stored(page, {}, 'forgetting-lab-cache')).toEqual({});
  expect(await stored(page)).toHaveProperty('mine');
});

test('when the browser drops its storage, the lab says so and stores its work again', async () => {
  const page = await heldAt(2);
  await tellStorage(page, 'clearDataForOrigin', { storageTypes: 'indexeddb' });
  await letGo(page);
  await page.getByText('has dropped what the lab had stored').waitFor();
  await expectUnbroken(page);
  const other = await open({ address: '#/runs', beside: page });
  await button(other, 'Reopen').waitFor();
});

// Dropped storage aborts whatever is under way, which the test above meets only by chance.
test.each(['get', 'getAllKeys', 'put', 'createObjectStore'])('an abort in %s ends in a warning', async (request) => {
  const abortAfter = (request) => {
    const { prototype } = request in IDBDatabase.prototype ? IDBDatabase : IDBObjectStore;
    const original = prototype[request];
    prototype[request] = function (...given) {
      const made = original.apply(this, given);
      made.transaction.abort();
      return made;
    };
  };
  const page = await heldAt(1, { beforeLoad: `(${abortAfter})('${request}')` });
  await page.getByText('This browser refuses the lab its storage').waitFor();
});
