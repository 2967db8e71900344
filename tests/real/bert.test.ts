import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { startBackend } from '../../src/compute/backend';
import { keepAll } from '../../src/compute/parameters';
import { finish } from '../../src/core/work';
import { frozenBert } from '../../src/labs/social/models/frozen-bert';
import { tunedBert } from '../../src/labs/social/models/tuned-bert';
import { loadFiles, TOKENIZER_FILES } from '../../src/pretrained/files';
import { loadEncoder } from '../../src/pretrained/transformers';
import { modelOrSkip, onDisk, ONNX_MODEL, TORCH_MODEL } from '../support/hub';

const TEXTS = ['student takes course', 'PersonX buys ___ for Zoë, unhesitatingly!', 'a [SEP] b', 'long '.repeat(300)];

test("the tfjs BERT's token states match transformers.js's unquantised ones", async (context) => {
  const [onnx, torch] = [
    await modelOrSkip(context, ONNX_MODEL, 'onnx/model.onnx'),
    await modelOrSkip(context, TORCH_MODEL, 'model.safetensors'),
  ];
  await startBackend('wasm');
  const host = onDisk();
  const files = await finish(loadFiles(host, onnx, [...TOKENIZER_FILES, 'onnx/model.onnx']));
  const theirs = await loadEncoder(host, onnx, { ...files, 'onnx/model_quantized.onnx': files['onnx/model.onnx'] });
  const expected = [];
  for (const text of TEXTS) expected.push(...(await theirs.statesOf(text)));
  expect(expected).toHaveLength(384 * (5 + 16 + 5 + 128));

  for (const layers of [6, 1]) {
    const ours = await finish(tunedBert(host, torch, TEXTS, { layers, rate: 1, hasAttributes: false }));
    if (ours.load) await finish(ours.load(TEXTS));
    const unchanged = Object.fromEntries(
      Object.entries(ours.parameters).map(([name, { shape }]) => [name, tf.zeros(shape)]),
    );
    const states = await ours.states(unchanged, TEXTS, keepAll).states.data();
    expect(states).toHaveLength(expected.length);
    expect(states.reduce((most, value, i) => Math.max(most, Math.abs(value - expected[i])), 0)).toBeLessThan(
      layers === 6 ? 1e-3 : 5e-3,
    );
  }
});

const topLayer = (host, model) => tunedBert(host, model, [], { layers: 1, rate: 1, hasAttributes: false });

test.for([
  ['frozen', frozenBert, ONNX_MODEL, 'onnx/model_quantized.onnx'],
  ['fine-tuned', topLayer, TORCH_MODEL, 'model.safetensors'],
])(
  "a %s BERT's cached states do not depend on what a text is encoded with",
  async ([, encoder, name, file], context) => {
    const model = await modelOrSkip(context, name, file);
    await startBackend('wasm');
    const statesAmong = async (texts) => {
      const bert = await finish(encoder(onDisk(), model));
      await finish(bert.load(texts));
      return bert.states({}, [TEXTS[0]], keepAll).states.data();
    };
    expect(await statesAmong(TEXTS.toReversed())).toEqual(await statesAmong([TEXTS[0]]));
  },
);
