import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type LaunchOptions } from 'playwright';
import { launchOptions } from '../../scripts/chromium';
import { serveSite } from '../../scripts/product';
import { alignColumns } from '../../src/cli/table';
import { builtInLessons } from '../../src/teaching/course/course';
import type { Lesson } from '../../src/teaching/lessons/schema';
import { memoryGauge, peakDuring } from '../memory';

/** Walks a lesson in a new browser, so that no run is known from another. A wait lasts until the step is explained. */
async function walk(
  url: string,
  { id, steps }: Lesson,
  options: LaunchOptions,
): Promise<{ wait: number; peak: number }> {
  const browser = await chromium.launch(options);
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 650 } });
    page.setDefaultTimeout(180_000);
    let [began, wait] = [performance.now(), 0];
    await page.goto(`${url}#/lessons/${id}/1`);
    const peak = await peakDuring(await memoryGauge(browser), async () => {
      for (const [index, { title, question, code }] of steps.entries()) {
        if (index > 0) {
          began = performance.now();
          await page.getByRole('button', { name: 'Next', exact: true }).click();
        }
        await page.getByRole('heading', { name: title, exact: true }).waitFor();
        if (question) await page.locator('.prediction > button').first().click();
        if (code) await page.getByRole('button', { name: 'Run the code' }).click();
        await page.waitForFunction(() => {
          document.querySelector<HTMLElement>('.waiting button')?.click();
          return document.querySelector('.explanation[data-done]');
        });
        wait = Math.max(wait, (performance.now() - began) / 1000);
      }
    });
    return { wait, peak };
  } finally {
    await browser.close();
  }
}

export async function lessonsBenchmark(): Promise<void> {
  const [site, folder, usual] = [await serveSite(), mkdtempSync(join(tmpdir(), 'forgetting-lab-')), launchOptions()];
  const confined = { ...usual, executablePath: join(folder, 'chromium') };
  writeFileSync(confined.executablePath, `#!/bin/sh\nexec taskset -c 0 '${usual.executablePath}' "$@"\n`, {
    mode: 0o755,
  });
  try {
    const table = [['lesson', 'longest wait (s)', 'on one core', 'ratio', "the tab's peak (MB)"]];
    for (const lesson of builtInLessons as Lesson[]) {
      const [all, one] = [await walk(site.url, lesson, usual), await walk(site.url, lesson, confined)];
      console.error(`${lesson.id}: ${all.wait.toFixed(1)} s`);
      const peak = Math.max(all.peak, one.peak).toFixed(0);
      table.push([lesson.id, all.wait.toFixed(1), one.wait.toFixed(1), `${(all.wait / one.wait).toFixed(2)}×`, peak]);
    }
    console.log(`\nEach lesson, from its link, in a new Chromium\n${alignColumns(table)}`);
  } finally {
    site.stop();
    rmSync(folder, { recursive: true });
  }
}
