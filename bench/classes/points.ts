import type { Page } from 'playwright';
import { launchBrowser, serveSite } from '../../scripts/product';
import { alignColumns } from '../../src/cli/table';
import { median } from '../median';

interface Timing {
  seconds: number;
  /** Frames of the screen in which the last surface was drawn anew, and all its frames, a second. */
  redraws: number;
  frames: number;
}

/** Places along the buffer's slider that give values not tried before. */
const MOVES = [0.4, 0.16, 0.47, 0.24, 0.55, 0.08];

const COPY_LAST_ROW = '.strategy[aria-label="EWC (copy)"] .matrix tbody tr:last-child .filled';
const MS_A_KEY = 100;

/** Runs in the page. The clock starts at `trigger`, and stops at the frame in which `selector` matches again. */
function watch([trigger, selector]: string[]): Promise<Timing> {
  const pens = CanvasRenderingContext2D.prototype;
  const { drawImage } = pens;
  const [redraws, frames]: number[][] = [[], []];
  let [began, isDrawn, wasGone] = [0, false, false];
  pens.drawImage = function (this: CanvasRenderingContext2D, ...given: unknown[]): void {
    isDrawn ||= this.canvas === [...document.querySelectorAll('.surface')].at(-1);
    Reflect.apply(drawImage, this, given);
  };
  const rate = (times: number[]): number => (1000 * (times.length - 1)) / (times[times.length - 1] - times[0]);
  return new Promise((resolve) => {
    const frame = (): void => {
      const [now, isThere] = [performance.now(), document.querySelector(selector) !== null];
      frames.push(now);
      if (isDrawn) redraws.push(now);
      [isDrawn, wasGone] = [false, wasGone || !isThere];
      if (!wasGone || !isThere) return void requestAnimationFrame(frame);
      pens.drawImage = drawImage;
      resolve({ seconds: (now - began) / 1000, redraws: rate(redraws), frames: rate(frames) });
    };
    addEventListener(trigger, () => ((began = performance.now()), frame()), { once: true, capture: true });
  });
}

async function timed(page: Page, trigger: string, selector: string, action: () => Promise<void>): Promise<Timing> {
  const timing = page.evaluate(watch, [trigger, selector]);
  await action();
  return timing.finally(() => page.waitForTimeout(500));
}

export async function pointsBenchmark(): Promise<void> {
  const [site, browser] = await Promise.all([serveSite(), launchBrowser()]);
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 650 } });
    const click = (name: string) => (): Promise<void> => page.getByRole('button', { name }).click();
    await page.goto(site.url, { waitUntil: 'commit' });
    const seen = await page.waitForFunction(
      () => document.querySelector('.story')?.textContent.includes('fallen') && performance.now(),
    );
    const forgets = Number(await seen.jsonValue()) / 1000;
    await page.locator('.story[aria-live=polite]').waitFor();
    const slow = await timed(page, 'click', '.story[aria-live=polite]', click('Watch again'));

    const LAST_ROW = '.strategy:last-child .matrix tbody tr:last-child .filled';
    await timed(page, 'click', LAST_ROW, click('Try it yourself'));
    const slider = page.getByRole('slider', { name: 'Buffer' });
    const { width, height } = (await slider.boundingBox()) as DOMRect;
    const [moves, afresh]: Timing[][] = [[], []];
    for (const place of MOVES) {
      moves.push(
        await timed(page, 'change', LAST_ROW, () => slider.click({ position: { x: place * width, y: height / 2 } })),
      );
      afresh.push(await timed(page, 'click', LAST_ROW, click('Run again')));
    }

    await click("Read or change a method's code")();
    await click('Copy and change it')();
    await click('Run the code')();
    const edits: Timing[] = [];
    for (const strength of [2, 3, 4, 5, 6, 7]) {
      await page.getByText('The cards show this version').waitFor();
      await page.locator('.cm-line', { hasText: 'quadraticPull(gradient' }).click();
      // The last number in the file is the penalty's strength.
      for (const key of ['Control+End', ...Array<string>('),\n});\n'.length).fill('ArrowLeft')])
        await page.keyboard.press(key);
      await page.keyboard.type(` * ${strength} / ${strength - 1}`, { delay: MS_A_KEY });
      edits.push(await timed(page, 'click', COPY_LAST_ROW, click('Run the code')));
    }

    const of = (timings: Timing[], key: keyof Timing): number => median(timings.map((timing) => timing[key]));
    const row = (name: string, ours: number, baseline: string, peer: number): string[] => [
      name,
      ours.toFixed(2),
      baseline,
      peer.toFixed(2),
      `${(ours / peer).toFixed(2)}×`,
    ];
    console.log(
      `\npoints in Chromium ${browser.version()}. The first screen says that a group has fallen after ${forgets.toFixed(1)} s.`,
    );
    console.log(
      alignColumns([
        ['', 'median', 'baseline', '', 'ratio'],
        row('a slider to a finished run (s)', of(moves, 'seconds'), 'Run again', of(afresh, 'seconds')),
        row('an edit to a finished run (s)', of(edits, 'seconds'), 'a slider', of(moves, 'seconds')),
        row('redraws a second, after a slider', of(moves, 'redraws'), "the screen's frames", of(moves, 'frames')),
        row('redraws a second, on the first screen', slow.redraws, "the screen's frames", slow.frames),
      ]),
    );
    const slowest = (timings: Timing[]): string => Math.max(...timings.map(({ seconds }) => seconds)).toFixed(2);
    console.log(
      `The slowest of ${moves.length} moves took ${slowest(moves)} s, and of ${edits.length} edits ${slowest(edits)} s.`,
    );
  } finally {
    site.stop();
    await browser.close();
  }
}
