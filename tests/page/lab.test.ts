import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { holdAt, letGo } from '../support/browser/hold';
import { open } from '../support/browser/open';
import {
  add,
  again,
  button,
  drop,
  exported,
  passAsRealGpu,
  runReaches,
  runsFinish,
  status,
  trained,
  type,
  useGpu,
} from '../support/browser/page';
import { expectClose } from '../support/close';
import { dataOrSkip, fileWith, parseCsv } from '../support/command';
import { QUICK, quickLink } from '../support/quick';

const HOSTILE = '<b>x</b><img src=x onerror=boom()>';
const events = Array.from({ length: 600 }, (_, i) => `${HOSTILE}${i % 7}\tr${i % 2}\tb${i % 5}\t${i}\n`).join('');
const lastRow = (page) => page.locator('.matrix:visible').first().locator('tbody tr:last-child');
const tasksShown = (page, count) => trained(page, lastRow(page).locator(`td:nth-of-type(${count}):last-child.filled`));

test('a slider retrains the strategy that reads it, and a bad value is named and changes nothing', async () => {
  const page = await open({ address: quickLink() });
  await runsFinish(page, 2);
  await page.getByRole('slider', { name: 'λ' }).press('End');
  await page.locator('.figures .before', { hasText: 'was' }).first().waitFor();
  await runsFinish(page, 2);
  expect(await page.locator('.strategy').first().textContent()).not.toContain('was');
  expect(await page.locator('.strategy').last().textContent()).toContain('was λ 10');

  await type(page, 'α value', '7');
  expect(await page.getByRole('alert').textContent()).toBe('The setting alpha must be a number from 0 to 1, not "7".');
  await page.keyboard.press('Escape');
  expect(parseCsv(await exported(page, 'summary.csv')).at(-1)).toMatchObject({
    strategy: 'full',
    lambda: 1000,
    alpha: 0.9,
  });

  await page.getByRole('button', { name: 'Remove Decayed' }).click();
  expect(await page.locator('.slider.idle:visible', { hasText: 'ignore this' }).count()).toBe(3);
});

test('a long run waits for a click, and can be paused and stopped', async () => {
  const page = await open({ address: '#/lab?epochs=0' });
  await page.getByText('More settings').click();
  await type(page, 'Epochs value', '1000');
  await status(page, 'Ready. It will take about');
  await button(page, 'Run').click();
  await status(page, 'Training, task 1 of 5');
  await button(page, 'Pause').click();
  await status(page, 'Paused');
  await button(page, 'Resume').click();
  await status(page, 'Training');
  await button(page, 'Stop').click();
  await status(page, 'Ready');
});

test('a run that diverges says so beside those that finish', async () => {
  const page = await open({ address: '#/data' });
  await drop(
    page,
    fileWith(
      'mine.json',
      JSON.stringify({
        strategies: ['ft', 'recurrence'],
        settings: { ...QUICK, batch: 8, learningRate: [1e30, 0.03] },
      }),
    ),
  );
  await runsFinish(page, 2);
  await status(page, 'Finished 2 runs; 1 failed');
  expect(await page.getByRole('alert').textContent()).toContain('The loss stopped being finite');
});

test('a zip is kept across a reload, its names stay text, and a bad file harms nothing', async () => {
  const page = await open({ address: '#/data' });
  await add(page, fileWith('mine.zip', zipSync({ 'train.txt': strToU8(events) })));
  await page.getByText('Added mine: 600 events').waitFor();
  await tasksShown(page, 6);
  await page.locator('.question', { hasText: HOSTILE }).waitFor();
  await page.locator('.projection:not(.stale)', { hasText: 'Period 6' }).waitFor();
  await expect
    .poll(async () => {
      await page.locator('.projection .point').last().hover({ force: true });
      return page.locator('.projection .hoverlayer').textContent();
    })
    .toContain(HOSTILE);

  await drop(page, fileWith('train.txt', 'a\tr\tb\t1\na\tr\tb\tsoon\n'));
  expect(await page.getByRole('alert').textContent()).toContain('train.txt, line 2: the time "soon"');
  await page.reload();
  await button(page, 'Lab').click();
  await page.getByLabel('Dataset').selectOption('mine');
  await tasksShown(page, 6);
  expect(await page.getByLabel('Dataset').locator('option').allTextContents()).toEqual(['Simulated world', 'mine']);
});

test('where storage is refused, a dataset still trains, and the page says so', async () => {
  const page = await open({
    address: '#/data',
    beforeLoad: () => {
      IDBFactory.prototype.open = () => {
        throw new DOMException('Denied.', 'SecurityError');
      };
    },
  });
  await add(page, fileWith('train.txt', events));
  await page.getByText('refuses the lab its storage').waitFor();
  await tasksShown(page, 6);
});

test('ICEWS14, dropped as a folder, trains, fills in its matrix and exports its scores', async (context) => {
  const folder = dataOrSkip(context, 'tkg/icews14');
  const page = await open({ address: '#/data', holdAt: Infinity });
  await add(page, folder);
  await page.getByText('Added icews14: 90,730 events among 7,128 entities').waitFor();
  await page.locator('.matrix tbody tr:nth-child(6)').first().waitFor();
  await page.getByText('More settings').click();
  await type(page, 'Busiest entities value', '60');
  await type(page, 'Epochs value', '1');
  await runsFinish(page, 2);
  await holdAt(page, 2);
  await again(page);
  await runReaches(page, 2);

  const rows = page.locator('.matrix').first().locator('tbody tr:has(td.filled)');
  await rows.first().waitFor();
  expect(await rows.count()).toBeLessThan(6);
  await letGo(page);
  await status(page, 'Finished 2 runs');

  const scores = parseCsv(await exported(page, 'scores.csv')).filter(({ metric }) => metric === 'mrr');
  expect(scores).toHaveLength(2 * 7 * 6);
  const shown = await page.locator('.matrix td.filled').allTextContents();
  expect(shown).toEqual(scores.filter((cell) => cell.after_task > 0).map(({ value }) => value.toFixed(2).slice(1)));
});

test('a tiny model trained on WebGPU, in a worker, matches Wasm', async () => {
  const page = await open({ address: '#/data', beforeLoad: passAsRealGpu, cores: 2 });
  await useGpu(page);
  const settings = { tasks: 2, epochs: 2, dim: 8, topEntities: 30, buffer: 100, curvePoints: 0, batch: 64 };
  await drop(page, fileWith('tiny.json', JSON.stringify({ strategies: ['ft', 'dewc+er'], settings })));
  await page.locator('.matrix').first().locator('tbody tr:nth-child(2):last-child').waitFor();

  const results = async (backend) => {
    await page.locator('.backend', { hasText: backend }).waitFor();
    await runsFinish(page, 2);
    return Promise.all([
      parseCsv(await exported(page, 'summary.csv')),
      parseCsv(await exported(page, 'scores.csv')),
      parseCsv(await exported(page, 'curves.csv')),
    ]);
  };
  const [gpuSummary, gpuScores, gpuCurves] = await results('GPU');
  await button(page, 'Use the CPU').click();
  await again(page);
  const [cpuSummary, cpuScores, cpuCurves] = await results('CPU');

  expect([gpuSummary[0].backend, cpuSummary[0].backend]).toEqual(['webgpu', 'wasm-relaxed-simd']);
  const values = (rows, wanted) => rows.filter(({ metric }) => metric === wanted).map(({ value }) => value);
  expect(values(cpuCurves, 'loss').length).toBeGreaterThanOrEqual(4);
  expectClose(values(gpuCurves, 'loss'), values(cpuCurves, 'loss'), 1e-3);
  expectClose(values(gpuScores, 'mrr'), values(cpuScores, 'mrr'), 0.005);
  expect(gpuSummary[0].current).toBeGreaterThan(values(gpuScores, 'mrr')[1] + 0.1);
});

test('a long run stays on the CPU where the GPU is slower', async () => {
  const page = await open({ address: '#/lab?strategies=ft&epochs=1000&dim=4&batch=16', beforeLoad: passAsRealGpu });
  await status(page, 'Ready');
  expect(await page.locator('.backend').textContent()).toMatch(/^CPU/);
  const asked = await Promise.all(page.workers().map((worker) => worker.evaluate(() => self._tfengine?.backendName)));
  expect(asked).not.toContain('webgpu');
});

test('a large run takes up a spare core', async () => {
  const address = `${quickLink({ dim: 160, topEntities: 12, epochs: 2 })}&strategies=ft`;
  const page = await open({ address, cores: 2 });
  const helpers = () => page.workers().filter((worker) => worker.url().includes('/helper-')).length;
  await runsFinish(page, 1);
  await expect.poll(helpers).toBe(1);
});

test("the page measures this machine's speed, and gives it as text", async () => {
  const page = await open({ address: '#/data' });
  await page.locator('.backend').click();
  await button(page, 'Measure').click();
  const lines = (await page.getByLabel('To copy').inputValue()).split('\n');
  expect(lines.slice(-5)).toEqual(
    ['200 entities', '500 entities', '7,128 entities', 'EventGRU', 'digits'].map((name) =>
      expect.stringMatching(new RegExp(`${name}.*\\t\\d+\\.\\d$`)),
    ),
  );
});
