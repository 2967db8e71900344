import { expect, test } from 'vitest';
import { ignoringErrors, memoryStore } from '../../../src/core/store';
import { finish } from '../../../src/core/work';
import { CachedStates } from '../../../src/labs/social/models/cached-states';
import { fileKey, loadFiles } from '../../../src/pretrained/files';
import { readSafetensors } from '../../../src/pretrained/safetensors';
import { TextCache } from '../../../src/pretrained/text-cache';
import { loadTokenizer } from '../../../src/pretrained/transformers';
import { localHub, onDisk } from '../../support/hub';
import { safetensors } from '../../support/safetensors';

const utf8 = (text) => new TextEncoder().encode(text);
const PAGE = utf8('\n<!DOCTYPE html><p>Log in');
const WHOLE = {
  'config.json': utf8('{"model_type": "bert"}'),
  // The fields of a model: its version, a graph of 200 bytes, and its operators' version.
  'onnx/model.onnx': Uint8Array.of(8, 7, 58, 200, 1, ...Array(200).fill(1), 66, 2, 16, 11),
  'model.safetensors': safetensors({ one: ['F32', [2], Float32Array.of(1, 2)] }),
};
const hostWith = async (answer) => ({ ...(await localHub((_, response) => answer(response))), cache: memoryStore() });
const load = async (host, file) => new Uint8Array((await finish(loadFiles(host, 'who/what', [file])))[file]);

test('a tokenizer in the newer format still marks where words begin', async () => {
  const spaces = { type: 'Metaspace', replacement: '▁', prepend_scheme: 'always' };
  const tokenizer = {
    added_tokens: [],
    normalizer: null,
    pre_tokenizer: { type: 'Sequence', pretokenizers: [{ type: 'WhitespaceSplit' }, spaces] },
    post_processor: null,
    decoder: spaces,
    model: {
      type: 'Unigram',
      unk_id: 0,
      vocab: [
        ['<unk>', 0],
        ['go', -1],
        ['▁go', -1],
      ],
    },
  };
  const files = { 'tokenizer.json': tokenizer, 'tokenizer_config.json': { tokenizer_class: 'T5Tokenizer' } };
  const bytes = Object.entries(files).map(([name, json]) => [name, new TextEncoder().encode(JSON.stringify(json))]);
  expect((await loadTokenizer(onDisk(), 'tiny', Object.fromEntries(bytes))).encode('go go')).toEqual([2, 2]);
});

test('a download reports its progress, takes the first file that exists, and happens once', async () => {
  const { hub, asked } = await localHub((path, response) =>
    path.endsWith('small.onnx') ? response.writeHead(404).end() : response.end(WHOLE['onnx/model.onnx']),
  );
  const host = { hub, cache: memoryStore() };
  const shares = [];
  for await (const { share } of loadFiles(host, 'who/what', [['small.onnx', 'large.onnx']])) shares.push(share);
  expect(shares.at(-1)).toBe(1);
  const files = await finish(loadFiles(host, 'who/what', [['small.onnx', 'large.onnx']]));
  expect(files['small.onnx']).toEqual(WHOLE['onnx/model.onnx']);
  expect(asked).toEqual(['/who/what/resolve/main/small.onnx', '/who/what/resolve/main/large.onnx']);
});

test.each([
  [(response) => response.destroy(), /no connection to .* from a folder/],
  [
    (response) => response.writeHead(200, { 'content-length': 99 }).write('half', () => response.destroy()),
    /the connection to .* was lost/,
  ],
  [(response) => response.writeHead(401).end(), /status 401. Check its name.*private.*HF_TOKEN/],
  [(response) => response.writeHead(403).end(), /status 403. Access is refused/],
  [(response) => response.writeHead(429, { 'retry-after': 0 }).end(), /status 429. It has had too many requests/],
  [(response) => response.writeHead(503, { 'retry-after': 0 }).end(), /status 503. The fault is at its end/],
  [(response) => response.writeHead(400).end(), /status 400. Load the model/],
  [(response) => response.writeHead(404).end(), /who\/what has no config.json/],
  [(response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Log in'), /answered with a web page/],
])('a failed download names its cause and keeps nothing: %#', async (answer, message) => {
  const host = await hostWith(answer);
  await expect(finish(loadFiles(host, 'who/what', ['config.json']))).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message),
  });
  expect(await host.cache.keys()).toEqual([]);
});

test('a busy hub is asked again, unless it wants a long wait', async () => {
  const refusals = [[500], [429, { 'retry-after': 0 }]];
  const busy = await hostWith((response) => response.writeHead(...(refusals.shift() ?? [200])).end('{}'));
  expect([await load(busy, 'config.json'), busy.asked.length]).toEqual([utf8('{}'), 3]);
  const closed = await hostWith((response) => response.writeHead(429, { 'retry-after': 3600 }).end());
  await expect(load(closed, 'config.json')).rejects.toThrow('status 429');
  expect(closed.asked).toHaveLength(1);
});

test.each(Object.entries(WHOLE))(
  'a web page or a part is never kept as %s, and one that was is replaced',
  async (file, whole) => {
    for (const wrong of [PAGE, whole.slice(0, -1), whole.slice(0, 2), whole.slice(0, whole.length / 2), utf8('')]) {
      let served = wrong;
      const host = await hostWith((response) => response.writeHead(200, { 'content-type': 'text/plain' }).end(served));
      await expect(load(host, file)).rejects.toThrow(`what came is not a whole ${file}`);
      expect(await host.cache.keys()).toEqual([]);

      served = whole;
      await host.cache.put({ [fileKey('who/what', file)]: wrong });
      for (const _ of ['healed', 'kept']) expect(await load(host, file)).toEqual(new Uint8Array(whole));
      expect(host.asked).toHaveLength(2);
    }
  },
);

test('a cached file with one byte changed, or that cannot be read, is downloaded again', async () => {
  const [file, whole] = ['onnx/model.onnx', WHOLE['onnx/model.onnx']];
  const host = await hostWith((response) => response.end(whole));
  await load(host, file);
  (await host.cache.get(fileKey('who/what', file)))[100] = 0;
  expect(await load(host, file)).toEqual(whole);
  host.cache.get = () => Promise.reject(new Error('It is damaged.'));
  expect([await load(host, file), host.asked.length]).toEqual([whole, 3]);
});

test('a name that is no model is never put into an address', async () => {
  const host = { ...(await localHub((_, response) => response.end())), cache: memoryStore() };
  await expect(finish(loadFiles(host, '../other?x', ['config.json']))).rejects.toThrow(/neither a model's name/);
  expect(host.asked).toEqual([]);
});

test('each text is computed once, unless the store loses it or refuses it', async () => {
  const texts = Array.from({ length: 250 }, (_, i) => `text ${i}`);
  const computed = async (store, wanted, name = 'length') => {
    let count = 0;
    const found = await finish(
      new TextCache(store, name, async (batch) => ((count += batch.length), batch.map(({ length }) => length)), 7).get(
        wanted,
      ),
    );
    expect(wanted.map((text) => found.get(text))).toEqual(wanted.map(({ length }) => length));
    return count;
  };
  const store = memoryStore();
  expect([
    await computed(store, texts),
    await computed(store, ['new', ...texts.slice(30)]),
    await computed(store, texts, 'other'),
  ]).toEqual([250, 1, 250]);
  await store.delete(...(await store.keys()).filter((key) => key.startsWith('values')));
  expect(await computed(store, texts)).toBe(250);
  for (const key of (await store.keys()).filter((name) => name.startsWith('values')))
    if ((await store.get(key)).has('text 7')) (await store.get(key)).set('text 7', 0);
  expect(await computed(store, texts)).toBe(100);
  const refuse = () => Promise.reject(new Error('full'));
  expect(await computed(ignoringErrors({ get: refuse, keys: refuse, put: refuse }), texts)).toBe(250);
});

test('texts whose states would not fit are refused before any is encoded', async () => {
  const held = new CachedStates(memoryStore(), 'wide', 768, () => expect.unreachable());
  const texts = Array.from({ length: 20_000 }, (_, i) => `${i} ${'word '.repeat(100)}`);
  await expect(finish(held.load(texts))).rejects.toThrow(/about 3.9 GB.*Lower eventsPerTask/);
});

test('safetensors are read in single, half and brain precision, and a cut file is refused', () => {
  const bytes = safetensors({
    half: ['F16', [3], Uint16Array.of(0x3c00, 0xc100, 0x0001)],
    single: ['F32', [1, 2], Float32Array.of(1.5, -2)],
    brain: ['BF16', [1], Uint16Array.of(0xbfc0)],
  });
  expect([...readSafetensors(bytes, 'It').values()].map((tensor) => [...tensor.values()])).toEqual([
    [1, -2.5, 2 ** -24],
    [1.5, -2],
    [-1.5],
  ]);
  for (const end of [0, 20, -1])
    expect(() => readSafetensors(bytes.slice(0, end), 'It')).toThrow('It is not a whole safetensors file.');
});
