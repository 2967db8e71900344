import { expect, test } from 'vitest';
import { rawIcews } from '../../../scripts/raw-icews';
import { fetchFiles, matches, recognise } from '../../../src/datasets/fetch';
import { eventsOf, given, read, refusal } from '../../support/files';
import { localHub } from '../../support/hub';

// From sha256sum, md5sum and git hash-object.
const HELLO = [
  'sha256:5891b5b522d5df086d0ff0b110fbd9d21bb4fc7163af34d08286a2e846f6be03',
  'md5:b1946ac92492d2347c6235b4d2611184',
  'git:ce013625030ba8dba906f756967f9e9ca394464a',
];
const FILES = [
  { path: 'set/a.txt', bytes: 6, hash: HELLO[0] },
  { path: 'set/b.txt', hash: HELLO[2] },
];

test.each(HELLO)('%s is checked', async (hash) => {
  expect([await matches({ hash }, new Blob(['hello\n'])), await matches({ hash }, new Blob(['hullo\n']))]).toEqual([
    true,
    false,
  ]);
});

test.each([
  ['another file', (response) => response.end('hullo\n'), 'not the file that was pinned'],
  ['a missing file', (response) => response.writeHead(404).end(), 'answered with status 404'],
  [
    'a login page',
    (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>'),
    'answered with a web page',
  ],
  [
    'a broken connection',
    (response) => response.writeHead(200, { 'content-length': 6 }).write('hel', () => response.destroy()),
    'was lost',
  ],
])('%s fails the whole download', async (_, answer, cause) => {
  const { hub } = await localHub((url, response) =>
    url === '/set/a.txt' ? response.end('hello\n') : answer(response),
  );
  expect(await refusal(fetchFiles(FILES, () => undefined, hub))).toMatch(
    new RegExp(`^b.txt could not be downloaded: .*${cause}`),
  );
});

test('a download that runs past its size is stopped', async () => {
  const { hub } = await localHub((_, response) => response.write('hello\nand more'));
  expect(await refusal(fetchFiles(FILES, () => undefined, hub))).toContain('not the file that was pinned');
});

test('files saved by hand are known by their hashes, whatever their names', async () => {
  const found = await recognise([FILES[0]], given({ 'other.txt': 'hullo\n', 'a (1).txt': 'hello\n' }));
  expect([found[0].path, await found[0].blob.text()]).toEqual(['set/a.txt', 'hello\n']);
  expect(await refusal(recognise(FILES, given({ 'a.txt': 'hullo\n' })))).toContain(
    'not the pinned version: a.txt, b.txt',
  );
});

test('ICEWS 2017, which has no column of codes, is read with the other years as if it had', async () => {
  const lines = (year) => [...rawIcews({ year, rows: 100, actors: 20, monthFirst: year === 2017 })];
  const events = async (last) => eventsOf(await read({ '2016.tab': lines(2016).join(''), '2017.tab': last.join('') }));
  const withoutCodes = lines(2017).map((line) => line.split('\t').toSpliced(6, 1).join('\t'));
  expect(await events(withoutCodes)).toEqual(await events(lines(2017)));
});
