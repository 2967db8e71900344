import { expect, test, vi } from 'vitest';
import { memoryStore } from '../../../src/core/store';
import { finish } from '../../../src/core/work';
import { backTranslate } from '../../../src/labs/social/models/back-translation';

const log = vi.hoisted(() => []);

// This tests what the lab does around a translator. No real one is small enough to download for a test.
vi.mock('../../../src/pretrained/transformers', () => ({
  loadTranslator: async (_host, model, _files, direction) => ({
    translate: async (text) => (log.push(text), `${model} ${direction}(${text})`),
    dispose: async () => log.push(`freed ${model}`),
  }),
}));

test('each text goes into German and back once, and each model is freed before the next', async () => {
  const host = { cache: memoryStore(), folder: (model) => async () => new TextEncoder().encode(model) };
  const translate = (texts) => finish(backTranslate(host, { toGerman: 'A', toEnglish: 'B' }, texts));
  const wanted = 'B de_to_en(A en_to_de(hello))';
  expect(await translate(['hello', 'hello'])).toEqual([wanted, wanted]);
  expect(await translate(['hello'])).toEqual([wanted]);
  expect(log).toEqual(['hello', 'freed A', 'A en_to_de(hello)', 'freed B']);
});
