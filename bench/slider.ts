import type { Page } from 'playwright';
import { launchBrowser, serveSite } from '../scripts/product';
import { alignColumns } from '../src/cli/table';
import { median } from './median';

interface Timing {
  firstRow: number;
  wholeMatrix: number;
  longestTask: number;
}

/** Places along each slider that give values not tried before. */
const MOVES: [label: string, place: number][] = [
  ['λ', 0.42],
  ['α', 0.6],
  ['Buffer', 0.6],
  ['λ', 0.76],
  ['α', 0.4],
  ['Buffer', 0.24],
];

/**
 * Runs in the page. The clock starts at `trigger`, and stops at the frame after a row of the last matrix is filled again.
 * The first task's row is shared and comes back at once, so the first retrained row is the second.
 */
function watch(trigger: string): Promise<Timing> {
  return new Promise((resolve) => {
    const timing = { firstRow: 0, wholeMatrix: 0, longestTask: 0 };
    let [began, cleared] = [0, false];
    const tasks = new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries()) timing.longestTask = Math.max(timing.longestTask, duration);
    });
    const frame = (): void => {
      const rows = document.querySelectorAll('.strategy:last-child .matrix tbody tr:has(.filled)').length;
      const seconds = (performance.now() - began) / 1000;
      cleared ||= rows < 5;
      if (cleared && rows >= 2) timing.firstRow ||= seconds;
      if (cleared && rows === 5) timing.wholeMatrix ||= seconds;
      // Long tasks are watched until the projection has followed too.
      const isOver =
        timing.wholeMatrix && document.querySelector('.projection:not(.stale)')?.textContent.includes('May');
      if (!isOver) return void requestAnimationFrame(frame);
      setTimeout(() => {
        tasks.disconnect();
        resolve(timing);
      }, 500);
    };
    const start = (): void => {
      began = performance.now();
      tasks.observe({ type: 'longtask' });
      frame();
    };
    addEventListener(trigger, start, { once: true, capture: true });
  });
}

async function timed(page: Page, trigger: string, action: () => Promise<void>): Promise<Timing> {
  const timing = page.evaluate(watch, trigger);
  await action();
  return timing;
}

export async function sliderBenchmark(): Promise<void> {
  const [site, browser] = await Promise.all([serveSite(), launchBrowser()]);
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 650 } });
    await page.goto(`${site.url}#/lab`);
    await page.locator('.projection:not(.stale)', { hasText: 'May' }).waitFor();
    await page.waitForTimeout(500);

    const [moves, afresh]: Timing[][] = [[], []];
    for (const [label, place] of MOVES) {
      const slider = page.getByRole('slider', { name: label });
      const { width, height } = (await slider.boundingBox()) as DOMRect;
      moves.push(await timed(page, 'change', () => slider.click({ position: { x: place * width, y: height / 2 } })));
      afresh.push(await timed(page, 'click', () => page.getByRole('button', { name: 'Run again' }).click()));
    }

    const row = (name: string, key: 'firstRow' | 'wholeMatrix'): string[] => {
      const [ours, peer] = [moves, afresh].map((timings) => timings.map((timing) => timing[key]));
      return [
        name,
        ...[median(ours), Math.max(...ours), median(peer)].map((seconds) => seconds.toFixed(2)),
        `${(median(ours) / median(peer)).toFixed(2)}×`,
      ];
    };
    const longest = Math.max(...moves.map(({ longestTask }) => longestTask));
    console.log(
      `\nplayground in Chromium ${browser.version()}: letting go of a slider, ${MOVES.length} times, on full`,
    );
    console.log(
      alignColumns([
        ['', 'median', 'worst', 'all trained again', 'ratio'],
        row('first retrained row (s)', 'firstRow'),
        row('whole matrix (s)', 'wholeMatrix'),
      ]),
    );
    console.log(`Longest main-thread task: ${longest > 0 ? `${longest.toFixed(0)} ms` : 'under 50 ms'}`);
  } finally {
    site.stop();
    await browser.close();
  }
}
