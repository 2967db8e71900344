import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import type { Browser } from 'playwright';
import { launchBrowser, serveSite } from '../scripts/product';
import { alignColumns } from '../src/cli/table';
import { sum } from '../src/core/arrays';
import { median } from './median';

const ROUNDS = 5;

/** The peer is the least that a page on the same libraries does: it loads their stock bundles and draws one line. */
const PEER: Record<string, () => string | Buffer> = {
  '/': () => `<script src="tf.js"></script><script src="plotly.js"></script><div id="plot"></div>
    <script>Plotly.newPlot('plot', [{ y: tf.range(0, 9).square().arraySync() }])</script>`,
  '/tf.js': () => readFileSync('node_modules/@tensorflow/tfjs/dist/tf.min.js'),
  '/plotly.js': () => readFileSync('node_modules/plotly.js/dist/plotly.min.js'),
};

/** The kB of script that the page's HTML names. With every other script withheld, its first screen must still be painted. */
async function scriptBeforePaint(browser: Browser, url: string): Promise<number> {
  const html = await (await fetch(url)).text();
  const scripts = [...html.matchAll(/(?:src|href)="([^"]+\.js)"/g)].map(([, path]) => new URL(path, url).href);
  const page = await browser.newPage();
  await page.route('**/*.js', (route) => (scripts.includes(route.request().url()) ? route.continue() : undefined));
  await page.goto(url, { waitUntil: 'commit' });
  await page.locator('.strategy, .main-svg').first().waitFor();
  const sizes = scripts.map(async (name) => gzipSync(await (await fetch(name)).arrayBuffer()).length);
  return sum(await Promise.all(sizes)) / 1000;
}

/** With nothing cached: that script, and the seconds until a line is drawn. */
async function opening(url: string): Promise<[number, number]> {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 650 } });
    await page.goto(url, { waitUntil: 'commit' });
    const drawn = await page.waitForFunction(() => document.querySelector('.js-line') && performance.now());
    return [await scriptBeforePaint(browser, url), Number(await drawn.jsonValue()) / 1000];
  } finally {
    await browser.close();
  }
}

export async function startBenchmark(): Promise<void> {
  const site = await serveSite();
  const server = createServer(({ url = '' }, response) => response.end(PEER[url]?.())).listen(0, '127.0.0.1');
  await once(server, 'listening');
  try {
    const [ours, peer]: number[][][] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      ours.push(await opening(`${site.url}#/lab`));
      peer.push(await opening(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`));
    }
    const rows = ['script before the first paint (kB, gzip)', 'first live plot (s)'].map((name, i) => {
      const [here, there] = [ours, peer].map((rounds) => median(rounds.map((round) => round[i])));
      const worst = Math.max(...ours.map((round) => round[i]));
      return [name, ...[here, worst, there].map((figure) => figure.toFixed(2 * i)), `${(here / there).toFixed(2)}×`];
    });
    console.log(`\nOpening the built page in a new Chromium, ${ROUNDS} times`);
    console.log(alignColumns([['', 'median', 'worst', 'stock tfjs and Plotly', 'ratio'], ...rows]));
  } finally {
    site.stop();
    server.close();
  }
}
