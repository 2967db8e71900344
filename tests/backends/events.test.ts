import * as tf from '@tensorflow/tfjs';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { keepAll, layOut } from '../../src/compute/parameters';
import { device } from '../../src/compute/program';
import { Random } from '../../src/core/random';
import { memoryStore } from '../../src/core/store';
import { finish } from '../../src/core/work';
import { eventGru } from '../../src/labs/social/models/event-gru';
import { featureLoss, nPair } from '../../src/labs/social/models/loss';
import { eventNetwork } from '../../src/labs/social/models/network';
import { tunedBert } from '../../src/labs/social/models/tuned-bert';
import aEmr from '../../src/methods/memory/a-emr';
import fixture from '../fixtures/events.json';
import { inBrowser, variants } from '../support/backends';
import { expectClose } from '../support/close';
import { countGpuCalls } from '../support/gpu-counts';
import { safetensors } from '../support/safetensors';

// The tiny BERT's words are its tokens. Tests on the real model use the real tokenizer.
vi.mock('../../src/pretrained/transformers', async () => {
  const { vocabulary } = (await import('../fixtures/events.json')).default.bert;
  return {
    loadTokenizer: () => ({
      encode: (text) => `[CLS] ${text} [SEP]`.split(' ').map((word) => vocabulary.indexOf(word)),
    }),
  };
});

const madeUp = (name, shape, offset = 0) => {
  const seed = [...name].reduce((total, letter) => total + letter.charCodeAt(0), 0);
  return Float32Array.from(
    { length: tf.util.sizeFromShape(shape) },
    (_, i) => offset + 0.5 * Math.sin(seed + 0.37 * i * i),
  );
};

/** A loss and its gradient for each parameter, by name. */
async function differentiate(parameters, valuesOf, loss) {
  const names = Object.keys(parameters);
  const tensors = names.map((name) => tf.tensor(valuesOf(name, parameters[name].shape), parameters[name].shape));
  const { value, grads } = tf.valueAndGrads((...own) =>
    loss(Object.fromEntries(names.map((name, i) => [name, own[i]]))),
  )(tensors);
  const gradients = await Promise.all(grads.map((gradient) => gradient.data()));
  return { loss: (await value.data())[0], gradient: Object.fromEntries(names.map((name, i) => [name, gradients[i]])) };
}

function tinyBert(rename) {
  const { config, shapes } = fixture.bert;
  const tensors = Object.entries(shapes).map(([name, shape]) => [
    rename(name),
    ['F32', shape, madeUp(name, shape, Number(name.endsWith('LayerNorm.weight')))],
  ]);
  const json = new TextEncoder().encode(JSON.stringify({ ...config, model_type: 'bert', hidden_act: 'gelu' }));
  const folder = () => async (file) => (file.endsWith('.json') ? json : safetensors(Object.fromEntries(tensors)));
  return { cache: memoryStore(), folder };
}

describe.each(variants)('$variant', ({ start }) => {
  beforeAll(start);
  afterEach(() => device().flush());

  test.each(['attentive', 'mean'])("EventGRU with %s pooling has PyTorch's loss and gradient", async (pooling) => {
    const { events, lineups, dim, betaE, [pooling]: expected } = fixture.network;
    const network = eventNetwork(eventGru([...events, ...Object.values(lineups).flat()], dim), dim, pooling);
    const parts = Object.entries(lineups).map(([view, candidates]) => {
      const mask = Float32Array.from(
        events.flatMap((_, i) => candidates.map((text, j) => (text === candidates[i] && j !== i ? -1e9 : 0))),
      );
      return nPair(view, { events, candidates, mask }, (view === 'combined' ? betaE : 1 - betaE) / events.length, 0.1);
    });
    const anchors = madeUp('anchors', [2, 3 * dim]);
    // The loss is A-EMR's own, on a buffer of the first two events.
    const kept = {
      buffer: [Uint32Array.of(0, 1)],
      anchors: [[anchors.subarray(0, 3 * dim), anchors.subarray(3 * dim)]],
    };
    const at = { kept, settings: fixture.network, random: () => new Random(0) };
    const [, { ids, weight, onFeatures }] = aEmr.terms([{ ids: kept.buffer[0], weight: 1 }], at);
    parts.push(
      featureLoss(
        Array.from(ids, (id) => events[id]),
        weight / 2,
        onFeatures,
      ),
    );

    const { loss, gradient } = await differentiate(network.parameters, madeUp, (w) => {
      const vectors = network.vectors(
        w,
        parts.flatMap(({ requests }) => requests),
        keepAll,
        true,
      );
      return tf.addN(parts.map((part) => part.loss(vectors.splice(0, part.requests.length))));
    });
    expectClose(loss, expected.loss);
    expect(Object.keys(gradient).sort()).toEqual(Object.keys(expected.gradient).sort());
    for (const name in gradient) expectClose(gradient[name], expected.gradient[name], 1e-4, 0.01);
  });

  async function bertGradient(tuning, attributes, rename = (name) => name) {
    const { sentences } = fixture.bert;
    const bert = await finish(
      tunedBert(tinyBert(rename), 'tiny', sentences, { rate: 1, hasAttributes: Boolean(attributes), ...tuning }),
    );
    if (bert.load) await finish(bert.load(sentences));
    let states;
    const { gradient } = await differentiate(
      bert.parameters,
      (_, shape) => new Float32Array(tf.util.sizeFromShape(shape)),
      (w) => {
        states = tf.keep(bert.states(w, sentences, keepAll, attributes).states);
        return tf.sum(tf.mul(states, tf.tensor(madeUp('slope', states.shape), states.shape)));
      },
    );
    return { states: await states.data(), gradient };
  }

  test.runIf(inBrowser)(
    "BERT's step on any texts is one submit, reads and compiles nothing, and needs no new memory",
    async () => {
      const { sentences } = fixture.bert;
      const bert = await finish(
        tunedBert(
          tinyBert((name) => name),
          'tiny',
          sentences,
          { rate: 1, layers: 2, hasAttributes: false },
        ),
      );
      if (bert.load) await finish(bert.load(sentences));
      const layout = layOut(bert.parameters);
      const weights = tf.zeros([layout.weightCount]);
      const step = async (texts) => {
        tf.tidy(() => void tf.grad((flat) => bert.states(layout.named(flat), texts, keepAll).states)(weights));
        await device().flush();
      };
      const batches = [1, 2, 3, 4, 5, 6, 7].map((size) =>
        Array.from({ length: size }, (_, i) => sentences[i % sentences.length]),
      );
      await step(sentences);
      const counted = countGpuCalls();
      for (const round of [0, 1]) {
        for (const texts of batches) {
          await step(texts);
          expect(counted()).toMatchObject({ submits: 1, reads: 0, compiles: 0, ...(round > 0 && { buffers: 0 }) });
        }
      }
    },
  );

  test("BERT has PyTorch's states and gradient, from its top layer to its embeddings", async () => {
    const { plain: expected, vocabulary, config } = fixture.bert;
    const {
      states,
      gradient: { words, positions, ...rest },
    } = await bertGradient({ layers: 2 });
    expectClose(states, expected.states);
    expect(Object.keys(rest)).toEqual(expect.arrayContaining(Object.keys(expected.gradient).slice(3)));
    for (const name in rest) expectClose(rest[name], expected.gradient[name], 1e-4);
    const rowOf = (word) =>
      expected.gradient['embeddings.word_embeddings.weight']
        .slice(config.hidden_size * vocabulary.indexOf(word))
        .slice(0, config.hidden_size);
    expectClose(words, '[CLS] a b c [SEP] d e'.split(' ').map(rowOf), 1e-4);
    expectClose(positions, expected.gradient['embeddings.position_embeddings.weight'], 1e-4);
  });

  test("the top layer alone, over cached states and with the oldest names, has that gradient times BERT's rate", async () => {
    const oldName = (name) => `bert.${name.replace('Norm.weight', 'Norm.gamma').replace('Norm.bias', 'Norm.beta')}`;
    const { states, gradient } = await bertGradient({ layers: 1, rate: 0.5 }, undefined, oldName);
    const expected = fixture.bert.plain;
    expectClose(states, expected.states, 1e-4);
    expect(Object.keys(gradient).sort()).toEqual(
      Object.keys(expected.gradient)
        .filter((name) => name.includes('layer.1'))
        .sort(),
    );
    for (const name in gradient)
      expectClose(
        gradient[name].map((value) => 2 * value),
        expected.gradient[name],
        1e-3,
      );
  });

  test('attribute tokens get their gradient through the layers that are not trained', async () => {
    const { states, gradient } = await bertGradient({ layers: 1 }, [2, 0, 2]);
    const expected = fixture.bert.attributes;
    expectClose(states, expected.states);
    for (const name in expected.gradient) expectClose(gradient[name], expected.gradient[name], 1e-4);
  });
});
