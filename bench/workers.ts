import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { launchBrowser, serveSite } from '../scripts/product';
import { alignColumns } from '../src/cli/table';
import { range } from '../src/core/arrays';
import type { SettingValues } from '../src/core/settings';
import { costOfRun } from './command';
import { FULL_SIZE, graphAt } from './engines';
import { figure, takingTurns } from './median';

const ROUNDS = 3;

interface Load {
  preset: string;
  strategy: string;
  /** Each has its own seed. So no two share a first task, and one core has all the work that two have. */
  runs: number;
  settings: SettingValues;
  data?: { folder: string; dataset: { checksum: string } };
}

const pairsOf = (settings: SettingValues): string[] => Object.entries(settings).map((pair) => pair.join('='));

function inCommand({ preset, strategy, runs, settings, data }: Load, jobs: number): number {
  const flags = ['--preset', preset, '--strategies', strategy, '--seeds', range(runs).join(), '--jobs', String(jobs)];
  return costOfRun(data ? [...flags, '--data', data.folder] : flags, pairsOf(settings)).whole;
}

async function inPage({ preset, strategy, runs, settings, data }: Load, workers: number): Promise<number> {
  const [site, browser] = await Promise.all([serveSite(), launchBrowser()]);
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 650 }, serviceWorkers: 'block' });
    await page.addInitScript((value) => Object.defineProperty(navigator, 'hardwareConcurrency', { value }), workers);
    const link = `${site.url}#/lab?preset=${preset}&strategies=${strategy}&seeds=${range(runs).join()}&${pairsOf(settings).join('&')}`;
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
    await page.waitForFunction(() => document.querySelector('.status')?.textContent.startsWith('Finished'), null, {
      polling: 100,
      timeout: 0,
    });
    return (performance.now() - began) / 1000;
  } finally {
    site.stop();
    await browser.close();
  }
}

async function onOneAndTwoCores(title: string, loads: Load[]): Promise<void> {
  const table = [['', '', 'one core (s)', 'two', 'times faster']];
  for (const load of loads) {
    for (const [name, time] of Object.entries({ Node: inCommand, Chromium: inPage })) {
      const [one, two] = await takingTurns(ROUNDS, [() => time(load, 1), () => time(load, 2)]);
      table.push([
        `${load.preset}, ${load.settings.epochs} epochs`,
        name,
        figure(one),
        figure(two),
        figure(one / two, 2),
      ]);
    }
  }
  console.log(`\n${title}, medians of ${ROUNDS}\n${alignColumns(table)}`);
}

export async function workersBenchmark(): Promise<void> {
  const [data, eight] = [await graphAt('icews14'), { strategy: 'full', runs: 8 }];
  await onOneAndTwoCores('Eight runs of full', [
    ...(data ? [{ ...eight, preset: 'classroom', settings: { epochs: 5, shortcuts: 'off' }, data }] : []),
    // With its own few epochs, starting the workers would be most of the time.
    { ...eight, preset: 'playground', settings: { epochs: 40 } },
  ]);
}

export async function threadsBenchmark(): Promise<void> {
  const data = await graphAt('icews14');
  if (!data) return;
  const settings = { ...FULL_SIZE, tasks: 2, epochs: 1 };
  await onOneAndTwoCores('One run of ft at 7,128 entities, d = 100', [
    { preset: 'classroom', strategy: 'ft', runs: 1, settings, data },
  ]);
}
