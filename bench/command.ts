import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import { COMMAND } from '../scripts/product';

export interface Cost {
  /** Seconds, of the whole command and of its first run alone. */
  whole: number;
  run: number;
  megabytes: number;
}

/** Makes a process print its peak memory, in kB, as it ends. Its workers are threads, and count too. */
const REPORT_PEAK = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.log(process.resourceUsage().maxRSS));`;

export function inScratch<Result>(work: (folder: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), 'forgetting-lab-'));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** It has one core unless `flags` say otherwise. `settings` are each key=value. The results are kept only if a `folder` is given. */
export function costOfRun(flags: string[], settings: string[] = [], folder?: string): Cost {
  return inScratch((scratch) => {
    const out = folder ?? scratch;
    const jobs = flags.includes('--jobs') ? [] : ['--jobs', '1'];
    const words = ['run', ...flags, ...jobs, ...settings.flatMap((setting) => ['--set', setting]), '--out', out];
    const began = performance.now();
    const { stdout, stderr, status } = spawnSync(process.execPath, ['--import', REPORT_PEAK, COMMAND, ...words], {
      encoding: 'utf8',
    });
    const whole = (performance.now() - began) / 1000;
    if (status !== 0) throw new Error(`The run failed:\n${stderr}`);
    const [summary] = Papa.parse<{ seconds: string }>(readFileSync(join(out, 'summary.csv'), 'utf8'), {
      header: true,
    }).data;
    return { whole, run: Number(summary.seconds), megabytes: Number(stdout.trim().split('\n').at(-1)) / 1000 };
  });
}
