import * as tf from '@tensorflow/tfjs';
import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { attend, pairsWithin } from '../../src/compute/kernels/attention';
import * as plainAttention from '../../src/compute/kernels/attention/plain';
import { sideBySide, unflatten } from '../../src/compute/kernels/blocks';
import * as plainBlocks from '../../src/compute/kernels/blocks/plain';
import { dropout } from '../../src/compute/kernels/dropout';
import * as plainDropout from '../../src/compute/kernels/dropout/plain';
import { embedMean } from '../../src/compute/kernels/embedding';
import * as plainEmbedding from '../../src/compute/kernels/embedding/plain';
import { addEntries } from '../../src/compute/kernels/entries';
import * as plainEntries from '../../src/compute/kernels/entries/plain';
import { gelu } from '../../src/compute/kernels/gelu';
import * as plainGelu from '../../src/compute/kernels/gelu/plain';
import { gru, gruStates } from '../../src/compute/kernels/gru';
import * as plainGru from '../../src/compute/kernels/gru/plain';
import { layer, rectifiedSum } from '../../src/compute/kernels/layer';
import { layerNorm } from '../../src/compute/kernels/layer-norm';
import * as plainLayerNorm from '../../src/compute/kernels/layer-norm/plain';
import * as plainLayer from '../../src/compute/kernels/layer/plain';
import { linear } from '../../src/compute/kernels/linear';
import * as plainLinear from '../../src/compute/kernels/linear/plain';
import { adam, dot, quadraticPull } from '../../src/compute/kernels/optimiser';
import * as plainOptimiser from '../../src/compute/kernels/optimiser/plain';
import { rank } from '../../src/compute/kernels/rank';
import * as plainRank from '../../src/compute/kernels/rank/plain';
import { crossEntropy, sampleLabels } from '../../src/compute/kernels/softmax';
import * as plainSoftmax from '../../src/compute/kernels/softmax/plain';
import { unitRows } from '../../src/compute/kernels/unit-rows';
import * as plainUnitRows from '../../src/compute/kernels/unit-rows/plain';
import { device } from '../../src/compute/program';
import { startsOf } from '../../src/core/arrays';
import { Random } from '../../src/core/random';
import { variants } from '../support/backends';
import { expectClose } from '../support/close';

const random = new Random('kernels');
const vector = (length, scale = 1) => Array.from({ length }, () => Math.fround(scale * (2 * random.float() - 1)));
const matrix = (rows, columns, scale = 1) => Array.from({ length: rows }, () => vector(columns, scale));
const picks = (count, bound) => Array.from({ length: count }, () => random.below(bound));
const flat = (value) => [value].flat(3);
const reshaped = (values, like) =>
  Array.isArray(like[0]) ? like.map((row, i) => values.slice(i * row.length, (i + 1) * row.length)) : values;

function bagsOf(lists) {
  let end = 0;
  return {
    starts: Int32Array.from([0, ...lists.map((list) => (end += list.length))]),
    ids: Int32Array.from(lists.flat()),
  };
}

/**
 * Holds a kernel to its plain definition. The gradient is held to central differences of that definition in
 * double precision, so no derivative is written twice: along every axis of a small input, along random lines of a large one.
 */
async function expectSame(fast, plain, inputs) {
  const tensors = inputs.map((input) => tf.tensor(input));
  const expected = flat(plain(...inputs));
  const output = fast(...tensors);
  expectClose(await output.data(), expected);

  const dy = vector(expected.length);
  const gradients = tf.grads(fast)(tensors, tf.tensor(dy, output.shape));
  for (const [which, input] of inputs.entries()) {
    const values = flat(input);
    const lines =
      values.length <= 120
        ? values.map((_, i) => values.map((_, j) => Number(i === j)))
        : Array.from({ length: 4 }, () => vector(values.length));
    const along = (line, step) => {
      const moved = values.map((value, i) => value + step * line[i]);
      return plainLinear.dot(flat(plain(...inputs.with(which, reshaped(moved, input)))), dy);
    };
    const gradient = Array.from(await gradients[which].data());
    expectClose(
      lines.map((line) => plainLinear.dot(gradient, line)),
      lines.map((line) => (along(line, 1e-5) - along(line, -1e-5)) / 2e-5),
      1e-4,
    );
  }
}

describe.each(variants)('$variant', ({ variant, start }) => {
  beforeAll(async () => expect(await start()).toBe(variant));
  afterEach(() => device().flush());

  // The larger shapes cross the edges of every tile, panel and block.
  test.each([
    [1, 1, 1],
    [3, 5, 7],
    [4, 8, 8],
    [33, 17, 35],
    [6, 325, 261],
    [326, 9, 10],
  ])('linear: %i rows, %i in, %i out', async (rows, inputs, outputs) => {
    await expectSame(linear, plainLinear.linear, [matrix(rows, inputs), matrix(outputs, inputs), vector(outputs)]);
    await expectSame(linear, plainLinear.linear, [matrix(rows, inputs), matrix(outputs, inputs)]);
  });

  test.each([
    [1, 1, 1],
    [3, 5, 7],
    [5, 28, 56],
    [4, 267, 31],
    [203, 9, 29],
    [266, 3, 2],
  ])('a layer whose inputs are mostly 0: %i rows, %i in, %i out', async (rows, inputs, outputs) => {
    const sparse = matrix(rows, inputs).map((row) => row.map((value) => (Math.abs(value) < 0.6 ? 0 : value)));
    const given = [sparse, matrix(inputs, outputs), vector(outputs)];
    await expectSame(layer, plainLayer.layer, given);
    const withRelu = (apply) => (x, weight, bias) => apply(x, weight, bias, 'relu');
    await expectSame(withRelu(layer), withRelu(plainLayer.layer), given);
  });

  test('linear on no rows gives its weights a gradient of zeros', async () => {
    const loss = (weight, bias) => linear(tf.zeros([0, 3]), weight, bias);
    const gradients = tf.grads(loss)([tf.tensor(matrix(2, 3)), tf.tensor(vector(2))], tf.zeros([0, 2]));
    expect([...(await gradients[0].data()), ...(await gradients[1].data())]).toEqual(Array(8).fill(0));
  });

  test.each([1, 6, 16, 67])('embedMean: width %i, with repeats, an empty bag and an unused row', async (width) => {
    const bags = [[0], [2, 2, 5], [], [1, 0, 4, 5], [5], [2]];
    const plain = (table) => plainEmbedding.embedMean(table, bags);
    await expectSame((table) => embedMean(table, bagsOf(bags), 3), plain, [matrix(7, width)]);
  });

  test.each([
    [5, 1],
    [150, 7],
  ])('addEntries: %i classes, width %i, with an empty row and an unused shared one', async (classes, width) => {
    const [rowOf, entries] = [
      [2, 0, 2],
      [[4, 0], [], [...Array(classes).keys()].reverse()],
    ];
    await expectSame(
      (logits, table, keys, queries) =>
        addEntries(logits, { table, rowOf: Int32Array.from(rowOf) }, { keys, queries, entries: bagsOf(entries) }),
      (...given) => plainEntries.addEntries(given, rowOf, entries),
      [matrix(3, classes), matrix(3, classes), matrix(classes + 2, width), matrix(3, width)],
    );
  });

  test('rectifiedSum', () => expectSame(rectifiedSum, plainLayer.rectifiedSum, [vector(71), vector(71)]));

  test.each([0.1, 0.5])('dropout at %f', async (rate) => {
    const seed = 2 ** 32 - 20;
    await expectSame(
      (x) => dropout(x, rate, seed),
      (x) => plainDropout.dropout(x, rate, seed),
      [vector(103)],
    );
    const kept = await dropout(tf.ones([20_000]), rate, 7).data();
    expect(Math.abs(kept.filter((value) => value === 0).length / kept.length - rate)).toBeLessThan(0.015);
  });

  test.each([
    [1, 1, [1], [1]],
    [1, 7, [3, 1, 2], [4, 1, 6]],
    [3, 2, [2, 5], [2, 5]],
    [12, 8, [4, 3], [4, 3]],
  ])(
    'attention with dropout: %i heads of width %i, queries %j, keys %j',
    async (heads, width, queryCounts, keyCounts) => {
      const [queryStarts, keyStarts] = [queryCounts, keyCounts].map(startsOf);
      const pairs = pairsWithin(queryStarts, keyStarts);
      const within = (rows, starts, text) => rows.slice(starts[text], starts[text + 1]);
      const kept = plainDropout.dropout(Array(pairs.count * heads).fill(1), 0.2, 5);
      const firstPairs = startsOf(keyCounts.map((keys, i) => keys * queryCounts[i]));
      await expectSame(
        (...inputs) => attend(inputs, { pairs, heads, scale: 0.7 }, (shares) => dropout(shares, 0.2, 5)),
        (q, k, v) =>
          keyCounts.flatMap((_, i) =>
            plainAttention.attend(
              within(q, queryStarts, i),
              within(k, keyStarts, i),
              within(v, keyStarts, i),
              heads,
              0.7,
              (query, key, head) => kept[(firstPairs[i] + query * keyCounts[i] + key) * heads + head],
            ),
          ),
        [queryStarts, keyStarts, keyStarts].map((starts) => matrix(starts.at(-1), heads * width, 2)),
      );
    },
  );

  test.each([3, 8, 131])('unitRows and layerNorm: width %i', async (width) => {
    await expectSame(unitRows, plainUnitRows.unitRows, [matrix(3, width, 3)]);
    await expectSame(
      (...inputs) => layerNorm(...inputs, 0.01),
      (...inputs) => plainLayerNorm.layerNorm(...inputs, 0.01),
      [matrix(3, width, 3), vector(width), vector(width)],
    );
    await expectSame(
      (x, residual, gain, bias) => layerNorm(x, gain, bias, 0.01, residual),
      (x, residual, ...rest) =>
        plainLayerNorm.layerNorm(
          x.map((row, i) => row.map((value, j) => value + residual[i][j])),
          ...rest,
          0.01,
        ),
      [matrix(3, width, 3), matrix(3, width), vector(width), vector(width)],
    );
  });

  test('gelu', () => expectSame(gelu, (x) => x.map(plainGelu.gelu), [[0, -8, 8, ...vector(70, 4)]]));

  test.each([1, 5, 70])('gruStates: width %i', async (d) => {
    const lengths = [3, 3, 1];
    const starts = Int32Array.of(0, 3, 5, 7);
    // The state after a step is the last state of the sequence so far.
    const plain = (inputs, weight, bias) => {
      const upTo = (step, i) => Array.from({ length: step + 1 }, (_, t) => inputs[starts[t] + i]);
      return plainGru.gru(
        [0, 1, 2].flatMap((step) => lengths.flatMap((length, i) => (step < length ? [upTo(step, i)] : []))),
        weight,
        bias,
      );
    };
    await expectSame((...inputs) => gruStates(...inputs, { sequences: 3, starts }), plain, [
      matrix(7, 3 * d),
      matrix(3 * d, d, 0.3),
      vector(3 * d),
    ]);
  });

  test.each([[[3, 8]], [[3, 8, 1]], [[2, 1, 5, 9]], [[1, 4, 3, 7, 2, 6, 5]]])(
    'sideBySide, with widths %j',
    async (widths) => {
      const parts = widths.map((width) => matrix(5, width));
      await expectSame(sideBySide, (...all) => plainBlocks.sideBySide(all), parts);
    },
  );

  test('unflatten, with a piece that goes unused', async () => {
    const fast = (weights) => {
      const { a, c } = unflatten(weights, { a: [1, 3], b: [2, 2], c: [1, 6] });
      return sideBySide(c, a);
    };
    const plain = (weights) => {
      const [a, , c] = plainBlocks.unflatten(weights, [3, 4, 6]);
      return [...c, ...a];
    };
    await expectSame(fast, plain, [vector(13)]);
  });

  test.each([
    [1, [2, 1]],
    [3, [4, 4, 2, 1, 0, 0]],
    [8, [3, 3, 3, 2, 1]],
    [70, [3, 2, 0]],
  ])('gru: d = %i, lengths %j', async (d, lengths) => {
    const starts = [0];
    for (let t = 0; t < lengths[0]; t++) starts.push(starts[t] + lengths.filter((length) => length > t).length);
    const unpack = (rows) => lengths.map((length, i) => starts.slice(0, length).map((start) => rows[start + i]));
    await expectSame(
      (inputs, weight, bias) =>
        gru(inputs, weight, bias, { sequences: lengths.length, starts: Int32Array.from(starts) }),
      (inputs, weight, bias) => plainGru.gru(unpack(inputs), weight, bias),
      [matrix(starts.at(-1), 3 * d, 2), matrix(3 * d, d, 2 / Math.sqrt(d)), vector(3 * d)],
    );
  });

  test.each([
    [1, 1, 1],
    [5, 7, 3],
    [70, 131, 5],
    [4, 9, 200],
  ])('crossEntropy: %i rows, %i classes, logits up to %i', async (rows, classes, scale) => {
    const labels = picks(rows, classes);
    await expectSame(
      (logits) => crossEntropy(logits, tf.tensor1d(labels, 'int32'), 0.25),
      (logits) => plainSoftmax.crossEntropy(logits, labels, 0.25),
      [matrix(rows, classes, scale)],
    );
  });

  test.each([1, 7, 70])("crossEntropy with a teacher's advice: %i classes", async (classes) => {
    const [labels, teacher, shares] = [picks(3, classes), matrix(3, classes, 3), [0, 0.25, 1]];
    const advice = { logits: tf.tensor(teacher), shares: Float32Array.from(shares) };
    await expectSame(
      (logits) => crossEntropy(logits, tf.tensor1d(labels, 'int32'), 0.25, advice),
      (logits) => plainSoftmax.distilledEntropy(logits, labels, 0.25, teacher, shares),
      [matrix(3, classes, 3)],
    );
  });

  test('sampleLabels', async () => {
    const logits = matrix(90, 71, 4);
    const uniforms = Float32Array.from(logits, () => random.float());
    const labels = await sampleLabels(tf.tensor(logits), uniforms).data();
    expect([...labels]).toEqual(plainSoftmax.sampleLabels(logits, [...uniforms]));
  });

  test('rank, with ties and classes left out', async () => {
    const logits = Array.from({ length: 20 }, () => picks(133, 9));
    const labels = picks(20, 133);
    const leftOut = labels.map((label, row) => [...new Set(picks(row * 6, 133))].filter((other) => other !== label));
    const ranks = await rank(tf.tensor(logits), Int32Array.from(labels), bagsOf(leftOut)).data();
    expect([...ranks]).toEqual(plainRank.rank(logits, labels, leftOut));
  });

  test('rank puts a model that scores all alike in the middle, and marks one that has diverged', async () => {
    const logits = [Array(5).fill(2), [1, NaN, 3, 4, 5], [1, Infinity, 3, 4, 5], [1, 9, 3, 4, 5]];
    expect([...(await rank(tf.tensor(logits), Int32Array.of(1, 1, 1, 1)).data())]).toEqual([3, 0, 0, 1]);
  });

  test.each([1, 9001])('dot and quadraticPull over %i weights', async (size) => {
    const values = matrix(4, size);
    const [gradient, weights, stiffness, anchors] = values.map((row) => tf.tensor(row));
    expectClose(await dot(gradient, weights).data(), plainLinear.dot(values[0], values[1]));
    const pulled = quadraticPull(gradient, weights, { stiffness, anchors }, 2.5);
    expectClose(await pulled.data(), plainOptimiser.quadraticPull(...values, 2.5));
  });

  test.each([
    [0, 4101],
    [1, 4101],
    [1000, 4101],
    [1, 3],
  ])('adam, clipping at %i, on %i weights', async (clipNorm, size) => {
    const settings = { step: 3, learningRate: 0.1, clipNorm, weightDecay: 0.01 };
    const state = [vector(size), vector(size, 0.1), vector(size, 0.01).map((value) => Math.abs(value) + 1e-4)];
    const gradient = vector(size);
    const [weights, mean, variance] = state.map((values) => tf.tensor(values));
    const next = adam(weights, tf.tensor(gradient), { mean, variance }, settings);
    const expected = plainOptimiser.adam(state, gradient, settings);
    for (const [i, tensor] of [next.weights, next.moments.mean, next.moments.variance].entries()) {
      expectClose(await tensor.data(), expected[i], 1e-5, 0);
    }
  });
});
