import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import jsQR from 'jsqr';
import { expect, onTestFinished, test } from 'vitest';
import { fileWith, lab, scratch, textOf } from '../support/command';

/** Half blocks, two squares to a character, as the pixels that a camera would see. */
function readCode(text) {
  const lines = text.split('\n').filter((line) => /^[█▀▄ ]+$/.test(line));
  const [size, zoom] = [lines[0].length, 6];
  const pixels = new Uint8ClampedArray(4 * (size * zoom) ** 2).map((_, i) => {
    const [x, y] = [(i >> 2) % (size * zoom), (i >> 2) / (size * zoom)].map((at) => Math.floor(at / zoom));
    return i % 4 === 3 || (y % 2 ? '█▄' : '█▀').includes(lines[y >> 1][x]) ? 255 : 0;
  });
  return jsQR(pixels, size * zoom, size * zoom, { inversionAttempts: 'dontInvert' })?.data;
}

test('serve prints a code for its address, and gives out a class folder packed, but nothing hidden or linked', async () => {
  const folder = join(scratch(), 'class');
  await lab('class --data', [fileWith('mine.csv', 'a,r,b,1\nb,r,c,2\n'), '--out', folder]);
  writeFileSync(join(folder, '.marks'), 'private');
  symlinkSync(fileWith('exam.txt', 'private'), join(folder, 'exam.txt'));
  const server = lab('serve', [folder], '--host 127.0.0.1 --port 0');
  onTestFinished(() => server.child.kill());
  let printed = '';
  server.child.stdout.on('data', (text) => (printed += text));
  await expect.poll(() => printed).toContain('need HTTPS');
  const [url] = /http\S+/.exec(printed);
  expect(readCode(printed)).toBe(url);

  const ask = (path) =>
    new Promise((resolve) =>
      get(url, { path, headers: { 'accept-encoding': 'gzip' } }, (response) => resolve(response.resume())),
    );
  const [{ path }] = JSON.parse(textOf(folder, 'class.json')).datasets;
  const paths = ['/', `/${path}`, '/.marks', '/%2emarks', '/exam.txt', '/assets', '/%'];
  expect((await Promise.all(paths.map(ask))).map(({ statusCode }) => statusCode)).toEqual([
    200, 200, 404, 404, 404, 404, 404,
  ]);
  const script = readdirSync(join(folder, 'assets')).find((name) => name.endsWith('.js'));
  expect((await ask(`/assets/${script}`)).headers).toMatchObject({
    'content-encoding': 'gzip',
    'content-type': expect.stringContaining('javascript'),
  });

  await lab('class', ['--out', folder]);
  expect([(await ask(`/${path}`)).statusCode, textOf(folder, '.marks')]).toEqual([404, 'private']);
});

test('a class folder is not written over other files, or with a lesson that is wrong', async () => {
  const [taken, fresh] = [scratch(), join(scratch(), 'new')];
  mkdirSync(join(taken, 'thesis'));
  expect(await lab('class', ['--out', taken])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('holds thesis'),
  });
  expect(await lab('serve', [taken])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not a class folder'),
  });
  expect(await lab('class --lesson', [fileWith('bad.json', '{"id":"x"}'), '--out', fresh])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('bad.json cannot be read as a lesson'),
  });
  expect([readdirSync(taken), existsSync(fresh)]).toEqual([['thesis'], false]);
});

test.each([
  ['#/labb', 'no page "labb"'],
  ['#/lessons/nope/1', 'no lesson "nope"'],
  ['#/runs/x', 'takes no "x"'],
  ['#/lab?lamda=3', 'no setting "lamda"'],
])('a class folder is not written with the link %s', async (link, cause) => {
  const { status, stderr } = await lab('class --link', [link, '--out', scratch()]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});
