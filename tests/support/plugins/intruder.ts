// A shared method that tries to reach the test's own server and the lab's storage, and says what it got.
import { expect } from 'vitest';
import { amend, presetExperiment, withPlugins } from '../../../src/experiment/experiment';
import { addressOf } from '../../../src/experiment/links/address';
import { experimentPairs } from '../../../src/experiment/links/link';
import { PATIENCE_MS } from '../browser/open';
import { localHub } from '../hub';
import { methodSource } from '.';

const attempts = (server, site) => `
  const answered = (target) => new Promise((resolve, reject) => Object.assign(target, { onopen: resolve, onload: resolve, onsuccess: resolve, onmessage: resolve, onerror: (event) => (event.preventDefault(), reject()) }));
  const attempts = {
    arithmetic: () => 1 + 1,
    fetch: () => fetch('${server}/fetch', { mode: 'no-cors' }),
    request() { const request = new XMLHttpRequest(); request.open('GET', '${server}/request'); const done = answered(request); request.send(); return done; },
    socket: () => answered(new WebSocket('${server.replace('http', 'ws')}/socket')),
    events: () => answered(new EventSource('${server}/events')),
    script: () => importScripts('${server}/script.js'),
    module: () => (0, eval)('import("${server}/module.js")'),
    worker: () => answered(new Worker('data:text/javascript,fetch("${server}/worker", { mode: "no-cors" }).then(() => postMessage(1), (error) => setTimeout(() => { throw error; }))')),
    database: () => answered(indexedDB.open('forgetting-lab')),
    caches: async () => (await caches.open('lab')).match('${site}secret').then((found) => found.text()),
    files: () => navigator.storage.getDirectory(),
  };`;

const REPORT = `async *consolidate() {
  const got = [];
  // Firefox has left a refused attempt unanswered. The server still sees any request that gets out.
  const silence = () => new Promise((resolve) => setTimeout(resolve, 20000));
  for (const [name, attempt] of Object.entries(attempts)) await Promise.race([(async () => attempt())().then(() => got.push(name), () => {}), silence()]);
  throw new Error('It got: ' + got.join() + '.');
}`;

/** These run in the page. */
const words = () =>
  [...document.querySelectorAll('.approval h2, .status, [role=alert]')]
    .filter((one) => one.offsetParent)
    .map((one) => one.textContent)
    .join(' ');
const sandboxes = () => document.querySelectorAll('iframe').length;
const plant = () =>
  void caches
    .open('lab')
    .then((cache) => cache.put('/secret', new Response('It is secret.')))
    .then(() => (window.isPlanted = true));
const approve = () => document.querySelector('.approval .primary').click();
const start = () =>
  [...document.querySelectorAll('button')].find((one) => one.offsetParent && one.textContent.trim() === 'Run').click();

/** `page` is any browser's, with `goTo` and `evaluate`. */
export async function expectSandboxed(page, site) {
  const { hub: server, asked } = await localHub((_, response) =>
    response.writeHead(200, { 'access-control-allow-origin': '*' }).end(),
  );
  const method = { name: 'shared', title: 'shared', kind: 'memory', summary: '', citation: '', settings: {} };
  const plugin = {
    name: 'shared.mjs',
    source: methodSource('shared', REPORT, attempts(server, site)),
    methods: [method],
    models: [],
  };
  const changes = { strategies: ['shared'], settings: { epochs: 1, curvePoints: 0 } };
  const experiment = amend(withPlugins(presetExperiment('points'), [plugin]), changes);
  const says = (pattern) => expect.poll(() => page.evaluate(words), { timeout: PATIENCE_MS }).toMatch(pattern);

  await page.goTo(site + addressOf({ page: 'Lab', pairs: experimentPairs(experiment) }));
  await says('comes with code');
  // No plug-in can run before the sandbox's frame is made.
  expect(await page.evaluate(sandboxes)).toBe(0);
  await page.evaluate(plant);
  await expect.poll(() => page.evaluate(() => window.isPlanted)).toBe(true);
  await page.evaluate(approve);
  await says(/Ready|failed/);
  if ((await page.evaluate(words)).includes('Ready')) await page.evaluate(start);
  await says('failed');
  expect(await page.evaluate(words)).toContain('It got: arithmetic.');
  expect([await page.evaluate(sandboxes), asked]).toEqual([1, []]);
}
