import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { launchBrowser, serveSite } from '../scripts/product';
import { alignColumns } from '../src/cli/table';
import { costOfRun } from './command';
import { graphAt } from './engines';
import { figure, takingTurns } from './median';

/** No two share a first task, so that one worker has all the work that two have. */
const SEEDS = '0,1,2,3,4,5,6,7';
const ROUNDS = 3;

interface Load {
  preset: string;
  epochs: number;
  data?: { folder: string; dataset: { checksum: string } };
}

function eightInNode({ preset, epochs, data }: Load, jobs: number): number {
  const flags = ['--preset', preset, '--strategies', 'full', '--seeds', SEEDS, '--jobs', String(jobs)];
  return costOfRun(data ? [...flags, '--data', data.folder] : flags, [`epochs=${epochs}`]).whole;
}

async function eightInPage({ preset, epochs, data }: Load, workers: number): Promise<number> {
  const [site, browser] = await Promise.all([serveSite(), launchBrowser()]);
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 650 }, serviceWorkers: 'block' });
    await page.addInitScript((value) => Object.defineProperty(navigator, 'hardwareConcurrency', { value }), workers);
    const link = `${site.url}#/lab?preset=${preset}&strategies=full&seeds=${SEEDS}&epochs=${epochs}`;
    await page.goto(data ? `${link}&name=Events&data=${data.dataset.checksum}` : link);
    if (data) {
      await page.getByText('This link needs').waitFor();
      const files = readdirSync(data.folder).map((name) => join(data.folder, name));
      await page.locator('.drop-zone input').first().setInputFiles(files);
      await page.getByRole('button', { name: 'Add and open in the Lab' }).click();
    }
    const status = (hasText: RegExp): Promise<void> =>
      page.locator('.status:visible', { hasText }).waitFor({ timeout: 0 });
    await status(/Ready|left/);
    // The Lab is put out of sight, since on two cores its plots would take a third share.
    await page.evaluate(() => {
      const start = document.querySelector<HTMLElement>('.run-controls .primary');
      if (start?.textContent.trim() === 'Run') start.click();
      document.querySelector<HTMLElement>('.header nav button:last-child')?.click();
    });
    const began = performance.now();
    await page.waitForFunction(() => document.querySelector('.status')?.textContent.startsWith('Finished 8'), null, {
      polling: 100,
      timeout: 0,
    });
    return (performance.now() - began) / 1000;
  } finally {
    site.stop();
    await browser.close();
  }
}

export async function workersBenchmark(): Promise<void> {
  const data = await graphAt('icews14');
  const loads: Load[] = [
    ...(data ? [{ preset: 'classroom', epochs: 5, data }] : []),
    // With its own few epochs, starting the workers would be most of the time.
    { preset: 'playground', epochs: 40 },
  ];
  const table = [['', '', 'one worker (s)', 'two', 'times faster']];
  for (const load of loads) {
    for (const [name, time] of Object.entries({ Node: eightInNode, Chromium: eightInPage })) {
      const [one, two] = await takingTurns(ROUNDS, [() => time(load, 1), () => time(load, 2)]);
      table.push([`${load.preset}, ${load.epochs} epochs`, name, figure(one), figure(two), figure(one / two, 2)]);
    }
  }
  console.log(`\nEight runs of full, medians of ${ROUNDS}\n${alignColumns(table)}`);
}
