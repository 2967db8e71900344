import { execFileSync } from 'node:child_process';
import type { Browser } from 'playwright';

/** Gives the function that says how many MB the tab's process holds. Its workers are in it. */
export async function memoryGauge(browser: Browser): Promise<() => number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const sizes = (): string[] =>
    String(execFileSync('ps', ['-o', 'rss=', '-p', ids.join()]))
      .trim()
      .split(/\s+/);
  return () => Math.max(...sizes().map(Number)) * 1024e-6;
}

/** The most that a gauge shows during some work. */
export async function peakDuring(held: () => number, work: () => Promise<unknown>): Promise<number> {
  let peak = held();
  const sampler = setInterval(() => (peak = Math.max(peak, held())), 100);
  await work().finally(() => clearInterval(sampler));
  return peak;
}
