import { readFileSync } from 'node:fs';
import { expect, inject, test } from 'vitest';
import config from '../../vite.config';
import { open } from '../support/browser/open';
import { quickLink } from '../support/quick';

const message = (page) => page.getByText('This browser is too old');

test('a browser without popovers is told which versions will do, and they are those of the build and the manual', async () => {
  const page = await open({ address: quickLink({}, 'data') });
  await page.locator('.app').waitFor();
  expect(await message(page).count()).toBe(0);

  // To an older browser, the selector is one that it does not know.
  await page.route(inject('site'), async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replaceAll(':popover-open', ':unheard-of') });
  });
  await page.reload({ waitUntil: 'networkidle' });
  expect([await message(page).isVisible(), await page.locator('.app').count(), page.workers()]).toEqual([true, 0, []]);

  const words = await page.locator('body').innerText();
  expect(words).not.toContain('loading');
  const { target } = config({ mode: 'production' }).build;
  expect(target).toHaveLength(5);
  for (const browser of target)
    for (const text of [words, readFileSync('docs/platforms.md', 'utf8')])
      expect(text.toLowerCase()).toContain(browser.replace(/\d/, ' $&'));
});
