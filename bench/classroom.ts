import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { Agent, createServer, get, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { COMMAND, launchBrowser, serveSite } from '../scripts/product';
import { alignColumns } from '../src/cli/table';
import { sum } from '../src/core/arrays';
import { median } from './median';

const STUDENTS = 60;
const ROUNDS = 5;
/** As a browser has. */
const CONNECTIONS = 6;

/** What a new browser asks for until the first screen is whole, with no service worker, as over plain http. */
async function firstScreen(url: string): Promise<string[]> {
  const browser = await launchBrowser();
  const page = await browser.newPage({ viewport: { width: 1366, height: 650 }, serviceWorkers: 'block' });
  const paths = new Set<string>();
  page.on('request', (request) => request.url().startsWith(url) && paths.add(new URL(request.url()).pathname));
  await page.goto(`${url}#/lab`);
  await page.locator('.projection:not(.stale)', { hasText: 'May' }).waitFor();
  await browser.close();
  return [...paths];
}

async function visit(url: string, paths: string[]): Promise<Buffer[]> {
  const agent = new Agent({ keepAlive: true, maxSockets: CONNECTIONS });
  const fetchOne = async (path: string): Promise<Buffer> => {
    const request = get(url, { path, agent, headers: { 'accept-encoding': 'gzip' } });
    const [response] = (await once(request, 'response')) as [IncomingMessage];
    if (response.statusCode !== 200) throw new Error(`${path} came with status ${response.statusCode}.`);
    return Buffer.concat(await response.toArray());
  };
  return Promise.all(paths.map(fetchOne)).finally(() => agent.destroy());
}

export async function classroomBenchmark(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'forgetting-lab-'));
  execFileSync(process.execPath, [COMMAND, 'class', '--out', folder]);
  const site = await serveSite(COMMAND, folder);
  const paths = await firstScreen(site.url);
  const files = await visit(site.url, paths);
  const bytes = sum(files.map(({ length }) => length));
  const peer = createServer(({ url = '' }, response) => response.end(files[paths.indexOf(url)])).listen(0, '127.0.0.1');
  await once(peer, 'listening');
  try {
    const times: number[][] = [[], []];
    let failures = 0;
    for (let round = 0; round < ROUNDS; round++) {
      for (const [i, url] of [site.url, `http://127.0.0.1:${(peer.address() as AddressInfo).port}/`].entries()) {
        const began = performance.now();
        const visits = await Promise.allSettled(Array.from({ length: STUDENTS }, () => visit(url, paths)));
        times[i].push((performance.now() - began) / 1000);
        failures += visits.filter(
          (one) => one.status === 'rejected' || sum(one.value.map(({ length }) => length)) !== bytes,
        ).length;
      }
    }
    const [ours, bare] = times.map(median);
    console.log(
      `\n${STUDENTS} clients fetch the first screen at once: ${paths.length} files, ${(bytes / 1e6).toFixed(2)} MB each`,
    );
    console.log(
      alignColumns([
        ['', 'serve', 'a bare server, from memory', 'ratio'],
        ['until all have it (s)', ours.toFixed(2), bare.toFixed(2), `${(ours / bare).toFixed(2)}×`],
      ]),
    );
    console.log(`Clients that failed, in ${ROUNDS} rounds: ${failures}`);
  } finally {
    peer.close();
    site.stop();
    rmSync(folder, { recursive: true });
  }
}
