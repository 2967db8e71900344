// `npm run bench -- soak` shows the memory of such a sitting. This holds what can be counted.
import { expect, inject, test } from 'vitest';
import { holdAt, letGo } from '../support/browser/hold';
import { open } from '../support/browser/open';
import { button, runReaches, runsFinish, status, type } from '../support/browser/page';
import { quickLink } from '../support/quick';

const MOVES_A_ROUND = 10;

/** Values that were never tried, some left at once and some trained for a while; then a run that is stopped. */
async function round(page, number) {
  for (let move = 0; move < MOVES_A_ROUND; move++) {
    const step = number * MOVES_A_ROUND + move;
    const [slider, value] = Object.entries({ λ: 1 + step / 10, α: 0.4 + step / 1000, Buffer: 100 + step })[step % 3];
    await type(page, `${slider} value`, String(value));
    await page.waitForFunction((share) => document.querySelector('progress').value >= share, move / MOVES_A_ROUND);
  }
  await runsFinish(page, 2);
  await holdAt(page, 2);
  await button(page, 'Run again').click();
  await runReaches(page, 2);
  await button(page, 'Stop').click();
  await letGo(page);
  await status(page, 'Finished');
}

test('many slider changes and stopped runs leave no worker or tensor behind', async () => {
  const page = await open({ address: quickLink({ tasks: 3, epochs: 3, batch: 8 }), holdAt: Infinity, cores: 2 });
  await runsFinish(page, 2);
  for (let number = 0; number < (inject('isLong') ? 50 : 1); number++) await round(page, number);
  const tensors = () => page.workers().map((worker) => worker.evaluate(() => self._tfengine.state.numTensors));
  // Two trainers, and the probes' worker.
  await expect.poll(() => Promise.all(tensors())).toEqual([0, 0, 0]);
});
