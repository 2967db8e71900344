import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { COMMAND, serveSite } from '../../scripts/product';
import { fileWith, scratch } from '../support/command';

const DIGITS = '0123456789';

/** Serves a small class folder that lies in a hidden one, and gives the function that asks it for a path. */
async function served(...flags) {
  const folder = join(scratch(), '.hidden/class');
  mkdirSync(join(folder, 'assets'), { recursive: true });
  const files = { 'class.json': '{}', 'assets/a.js': DIGITS, 'assets/a.js.gz': 'packed', '100% é.txt': 'odd', b: 'b' };
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  symlinkSync(fileWith('exam.txt', 'private'), join(folder, 'b.gz'));
  const { url, stop } = await serveSite(COMMAND, folder, ...flags);
  onTestFinished(stop);
  return (path, headers, method) =>
    new Promise((resolve, reject) =>
      request({ host: '127.0.0.1', port: new URL(url).port, path, headers, method }, async (response) =>
        resolve({ status: response.statusCode, body: await text(response), ...response.headers }),
      )
        .on('error', reject)
        .end(),
    );
}

test('a range gives its own bytes, and one that is impossible is refused', async () => {
  const ask = await served();
  for (const [range, answer] of Object.entries({
    '0-0': { status: 206, body: '0', 'content-range': 'bytes 0-0/10' },
    '-3': { status: 206, body: '789' },
    '8-99': { status: 206, body: '89' },
    '5-2': { status: 416 },
    '10-': { status: 416, 'content-range': 'bytes */10' },
    '0-1,5-6': { status: 200, body: DIGITS },
  }))
    expect(await ask('/assets/a.js', { range: `bytes=${range}`, 'accept-encoding': 'gzip' })).toMatchObject(answer);
});

test('no request ends the server', async () => {
  const ask = await served();
  for (const range of ['bytes=5-2', 'bytes=', 'bytes=-', 'bytes=-0', 'bytes=a-b', 'bytes=1e99-', 'lines=1-2'])
    expect([200, 416]).toContain((await ask('/b', { range })).status);
  for (const path of ['/%', '/%00', '//', '*', '/b/', '/assets', '/../class/b', `/${'x'.repeat(5000)}`])
    expect((await ask(path)).status).toBe(404);
  expect((await ask('/b', { 'if-match': '"other"' })).status).toBe(412);
  expect(await ask('/b', {}, 'DELETE')).toMatchObject({ status: 405, allow: 'GET, HEAD' });
  expect(await ask('/100%25%20%C3%A9.txt?any')).toMatchObject({ status: 200, body: 'odd' });
});

test('a packed copy goes only to a browser that takes it, and never through a link', async () => {
  const ask = await served();
  const packed = await ask('/assets/a.js', { 'accept-encoding': 'br, gzip' });
  expect(packed).toMatchObject({
    body: 'packed',
    'content-encoding': 'gzip',
    'content-type': expect.stringContaining('text/javascript'),
    'cache-control': 'max-age=31536000, immutable',
    vary: 'Accept-Encoding',
  });
  expect((await ask('/assets/a.js', { 'accept-encoding': 'gzip', 'if-none-match': packed.etag })).status).toBe(304);
  expect((await ask('/assets/a.js')).body).toBe(DIGITS);
  expect(await ask('/b', { 'accept-encoding': 'gzip' })).toMatchObject({ body: 'b', 'cache-control': 'no-cache' });
});

test("on loopback, another site's name is refused", async () => {
  const ask = await served();
  for (const host of ['localhost:5173', 'LOCALHOST', 'lab.localhost', '127.0.0.1:80', '[::1]:5173'])
    expect((await ask('/b', { host })).status).toBe(200);
  for (const host of ['other.test', 'localhost.other.test', '127.0.0.1.other.test:5173', 'not a name'])
    expect(await ask('/b', { host })).toMatchObject({ status: 403, body: expect.stringContaining('--host') });
  expect((await (await served('--host'))('/b', { host: 'teacher.test' })).status).toBe(200);
});
