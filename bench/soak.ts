import type { Page } from 'playwright';
import { launchBrowser, serveSite } from '../scripts/product';
import { alignColumns } from '../src/cli/table';
import { memoryGauge } from './memory';

const ROUNDS = 50;
const MOVES_A_ROUND = 10;
/** The peer is the same tab after this many rounds. */
const FIRST_FEW = 5;
const SLIDERS = ['λ', 'α', 'Buffer'];

const status = (page: Page, hasText: RegExp): Promise<void> => page.locator('.status:visible', { hasText }).waitFor();

/** Values that were never tried, some left at once and some trained for a while; then a run that is stopped. */
async function round(page: Page, number: number): Promise<void> {
  for (let move = 0; move < MOVES_A_ROUND; move++) {
    const step = number * MOVES_A_ROUND + move;
    const value = [1 + step / 10, 0.4 + step / 1000, 100 + step][step % 3];
    await page.getByLabel(`${SLIDERS[step % 3]} value`).fill(String(value));
    await page.keyboard.press('Enter');
    await (move === 0 ? status(page, /Finished/) : page.waitForTimeout(20 * move));
  }
  await status(page, /Finished/);
  await page.getByRole('button', { name: 'Run again' }).click();
  await status(page, /task \d/);
  await page.getByRole('button', { name: 'Stop', exact: true }).click();
}

export async function soakBenchmark(): Promise<void> {
  const [site, browser] = await Promise.all([serveSite(), launchBrowser('--js-flags=--expose-gc')]);
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 650 } });
    await page.goto(`${site.url}#/lab`);
    const [held, session] = [await memoryGauge(browser), await page.context().newCDPSession(page)];
    const census = async (): Promise<number[]> => {
      await page.waitForTimeout(3000);
      for (const worker of page.workers()) await worker.evaluate('gc(), gc()');
      await session.send('HeapProfiler.collectGarbage');
      await page.waitForTimeout(3000);
      const counts = page
        .workers()
        .map((worker) =>
          worker.evaluate(
            () => (self as { _tfengine?: { state: { numTensors: number } } })._tfengine?.state.numTensors ?? NaN,
          ),
        );
      const tensors = (await Promise.all(counts)).reduce((total, count) => total + count, 0);
      return [counts.length, tensors, (await session.send('Runtime.getHeapUsage')).usedSize / 1e6, held()];
    };
    const countsByTask: number[][] = [];
    for (let done = 1; done <= ROUNDS; done++) {
      await round(page, done);
      if ([FIRST_FEW, ROUNDS / 2, ROUNDS].includes(done)) countsByTask.push(await census());
    }
    const [early, , late] = countsByTask;
    const rows = ['workers', 'tensors', "the page's heap (MB)", "the tab's memory (MB)"].map((name, i) => [
      name,
      ...countsByTask.map((figures) => figures[i].toFixed(0)),
      late[i] === early[i] ? 'same' : `${(late[i] / early[i]).toFixed(2)}×`,
    ]);
    console.log(`\nplayground: ${ROUNDS * MOVES_A_ROUND} slider changes and ${ROUNDS} stopped runs`);
    console.log(alignColumns([['', `after ${FIRST_FEW} stops`, 'half way', 'at the end', 'ratio'], ...rows]));
  } finally {
    site.stop();
    await browser.close();
  }
}
