import { createReadStream, createWriteStream, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import Papa from 'papaparse';
import { launchBrowser, serveSite } from '../scripts/product';
import { rawIcews } from '../scripts/raw-icews';
import { alignColumns } from '../src/cli/table';
import { median } from './median';
import { memoryGauge, peakDuring } from './memory';

/** About 280 MB, like the file of 2015. */
const ROWS = 930_000;
const ROUNDS = 3;

interface Measures {
  seconds: number;
  before: number;
  peak: number;
  longestTask: number;
}

/** From choosing the file, through its preview, until it is stored. */
async function importInPage(url: string, path: string): Promise<Measures> {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 650 } });
    page.setDefaultTimeout(180_000);
    await page.goto(`${url}#/lab`);
    await page.locator('.projection:not(.stale)', { hasText: 'May' }).waitFor();
    await page.getByRole('button', { name: 'Data', exact: true }).click();
    const watch = await page.evaluateHandle(() => {
      const tasks = { longest: 0 };
      new PerformanceObserver((list) => {
        for (const { duration } of list.getEntries()) tasks.longest = Math.max(tasks.longest, duration);
      }).observe({ type: 'longtask' });
      return tasks;
    });
    const held = await memoryGauge(browser);
    const before = held();
    const began = performance.now();
    const peak = await peakDuring(held, async () => {
      await page.locator('.drop-zone input').first().setInputFiles(path);
      // A locator looks only twice a second after a while, which would blur the short times.
      await page.waitForFunction(() => {
        document.querySelector<HTMLElement>('.preview button.primary:enabled')?.click();
        return document.querySelector('.notice')?.textContent.startsWith('Added');
      });
    });
    return {
      seconds: (performance.now() - began) / 1000,
      before,
      peak,
      longestTask: (await watch.jsonValue()).longest,
    };
  } finally {
    await browser.close();
  }
}

/** The peer only cuts the same file into cells, and keeps nothing. */
async function papaSeconds(path: string): Promise<number> {
  const began = performance.now();
  await new Promise((complete) =>
    Papa.parse(createReadStream(path, 'utf8'), { delimiter: '\t', escapeChar: '\\', chunk: () => undefined, complete }),
  );
  return (performance.now() - began) / 1000;
}

export async function importBenchmark(): Promise<void> {
  const [site, folder] = [await serveSite(), mkdtempSync(join(tmpdir(), 'forgetting-lab-'))];
  try {
    const table = [
      ['rows', 'MB', 'seconds', 'Papa Parse in Node', 'ratio', 'tab before (MB)', 'at its peak', 'longest task (ms)'],
    ];
    const times: number[] = [];
    for (const rows of [ROWS, ROWS / 10, ROWS / 1000]) {
      const path = join(folder, `events.${rows}.tab`);
      await pipeline(rawIcews({ year: 2015, rows, actors: 30_000, quoted: true }), createWriteStream(path));
      const [ours, peer] = [[] as Measures[], [] as number[]];
      for (let round = 0; round < ROUNDS; round++) {
        ours.push(await importInPage(site.url, path));
        peer.push(await papaSeconds(path));
      }
      const seconds = median(ours.map((one) => one.seconds));
      const worst = (['before', 'peak', 'longestTask'] as const).map((key) =>
        Math.max(...ours.map((one) => one[key])).toFixed(0),
      );
      times.push(seconds);
      table.push([
        String(rows),
        (statSync(path).size / 1e6).toFixed(1),
        seconds.toFixed(2),
        median(peer).toFixed(2),
        `${(seconds / median(peer)).toFixed(2)}×`,
        ...worst,
      ]);
    }
    console.log(
      `\nImporting a made-up file in raw ICEWS layout in Chromium: median times and worst of the rest, over ${ROUNDS} rounds`,
    );
    const [whole, tenth, fixed] = times;
    console.log(alignColumns(table));
    console.log(
      `A tenth of the rows takes ${(tenth / whole).toFixed(2)} of the time, or ${((tenth - fixed) / (whole - fixed)).toFixed(2)} of what the smallest file does not.`,
    );
  } finally {
    site.stop();
    rmSync(folder, { recursive: true });
  }
}
