import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect } from 'vitest';

const AXE = createRequire(import.meta.url).resolve('axe-core/axe.min.js');

const isTooWide = () => [...document.querySelectorAll('html, main')].some((box) => box.scrollWidth > box.clientWidth);

/** Axe must find nothing serious on the screen in either theme, and the screen must be no wider than a phone. */
export async function audit(page, screen) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(readFileSync(AXE, 'utf8'));
  for (const [colorScheme, width] of [
    ['dark', 360],
    ['light', 1366],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 650 });
    await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
    const { passed, problems } = await page.evaluate(async () => {
      const { violations, passes } = await window.axe.run({ resultTypes: ['violations'] });
      const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
      return {
        passed: passes.length,
        problems: serious.map(({ id, nodes: [node] }) => `${id} at ${node.html.slice(0, 150)} ${node.any[0]?.message}`),
      };
    });
    expect(passed).toBeGreaterThan(10);
    expect.soft(problems, `${screen}, ${colorScheme}`).toEqual([]);
    // A plot is drawn again a moment after its frame has shrunk.
    await expect.poll(() => page.evaluate(isTooWide), { message: `${screen} at ${width}` }).toBe(false);
  }
}
