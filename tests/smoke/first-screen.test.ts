import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { open } from '../support/browser/open';
import { downloaded, status } from '../support/browser/page';
import { lab, rowsOf, scratch, textOf } from '../support/command';

test('the Lab trains by itself, fits a small laptop, and gives the same scores as the command', async () => {
  const page = await open({ cores: 2 });
  await status(page, 'Finished 2 runs');
  expect(await page.locator('.backend').textContent()).toMatch(/^CPU/);
  expect(await page.locator('.matrix td.filled').count()).toBe(50);
  await page.locator('.projection:not(.stale) .point').first().waitFor();
  await page.getByText('True answer:').waitFor();
  expect(await page.locator('.strategy .js-line').count()).toBe(10);
  const overflows = (selector) =>
    page.locator(selector).evaluate((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth);
  expect(await Promise.all(['html', '.settings:visible', '.cards'].map(overflows))).toEqual([false, false, false]);

  const out = scratch();
  await lab('run', ['--out', out]);
  const cells = rowsOf(out, 'scores.csv').filter((cell) => cell.metric === 'mrr' && cell.after_task > 0);
  const shown = await page.locator('.matrix td.filled').allTextContents();
  expect(shown).toEqual(cells.map(({ value }) => value.toFixed(2).slice(1)));
  const zip = unzipSync(await downloaded(page, 'Export CSV', 'as a zip'));
  for (const name of ['scores.csv', 'curves.csv', 'experiment.json'])
    expect(String(Buffer.from(zip[name]))).toBe(textOf(out, name));
});
