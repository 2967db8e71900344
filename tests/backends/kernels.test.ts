import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { faultOf, KERNEL_CHECKS } from '../../src/compute/check-kernels';
import { check, compare, compareWithGradient, Draws } from '../../src/compute/kernels/check';
import { sampledLinear } from '../../src/compute/kernels/decoder';
import { dropout } from '../../src/compute/kernels/dropout';
import { product } from '../../src/compute/kernels/linear';
import * as plain from '../../src/compute/kernels/linear/plain';
import { device } from '../../src/compute/program';
import { sum } from '../../src/core/arrays';
import { variants } from '../support/backends';
import { expectClose } from '../support/close';

const definitions = Object.values(
  import.meta.glob('../../src/compute/kernels/*/index.ts', { query: '?raw', import: 'default', eager: true }),
);

describe.each(variants)('$variant', ({ variant, start }) => {
  const isGpu = variant === 'webgpu';
  beforeAll(async () => expect(await start()).toBe(variant));

  test('every program agrees with its plain definition', async () => {
    const launch = vi.spyOn(device(), 'launch');
    onTestFinished(() => launch.mockRestore());
    for (const each of Object.values(KERNEL_CHECKS).flat()) expect.soft(await faultOf(each)).toBeUndefined();
    const defined = definitions.flatMap((text) =>
      [...text.matchAll(/(?:defineProgram\(\{\s*name: |productBy\()'(\w+)'/g)].map(([, name]) => name),
    );
    const launched = new Set(launch.mock.calls.map(([{ name }]) => name));
    expect(defined.length).toBeGreaterThan(30);
    expect(defined.filter((name) => !launched.has(name))).toEqual(isGpu ? ['sampleEntries', 'indexEntries'] : []);
  });

  test('a check finds a wrong value, a NaN, a wrong length, a wrong gradient and an error', async () => {
    const wrongGradient = tf.customGrad((x) => ({ value: tf.mul(x, 2), gradFunc: (dy) => dy }));
    const runs = [
      () => compare([1.001], [1]),
      () => compare([NaN, 1], [1, 1]),
      () => compare([1], [1, 1]),
      () => compareWithGradient(wrongGradient, (x) => x.map((value) => 2 * value), [[1, 2]]),
      () => Promise.reject(new Error('lost')),
    ];
    for (const run of runs) expect(await faultOf(check('wrong', run))).toMatch(/^wrong: (off by|lost)/);
  });

  test.each([0.1, 0.5])('dropout at %f drops that share', async (rate) => {
    const kept = await dropout(tf.ones([20_000]), rate, 7).data();
    expect(Math.abs(kept.filter((value) => value === 0).length / kept.length - rate)).toBeLessThan(0.015);
  });

  const rounded = (a, b) => product(tf.tensor(a), tf.tensor(b), 'b', { mayRound: true }).data();

  test('only relaxed SIMD rounds a product, and each line by its own size', async () => {
    const draw = new Draws('rounding');
    const [a, b] = [0, 1].map(() => [1e-9, 1, 1e9, 1e-3, 1e3].map((scale) => draw.vector(300, scale)));
    const lengths = a.flatMap((row) => b.map((column) => Math.hypot(...row) * Math.hypot(...column)));
    const got = await rounded(a, b);
    const errors = plain
      .linear(a, b)
      .flat()
      .map((value, i) => Math.abs(got[i] - value) / lengths[i]);
    expect(Math.max(...errors)).toBeLessThan(0.01);
    expect(Math.max(...errors) > 1e-5).toBe(variant === 'wasm-relaxed-simd');
  });

  test.skipIf(isGpu)('rounded sums do not overflow on parallel lines, and zeros stay zeros', async () => {
    for (let depth = 1; depth <= 330; depth++) {
      // Only every other pair of entries goes into one sum of 16 bits.
      const lines = [() => 1, (i) => (i % 4 < 2 ? 1 : 0), (i) => (i % 4 < 2 ? -1 : 0), () => 0].map((entry) =>
        Array.from({ length: depth }, (_, i) => entry(i)),
      );
      const got = await rounded(lines, lines);
      expectClose(got, plain.linear(lines, lines), 0.11);
      expect(sum(got.slice(12).map(Math.abs))).toBe(0);
    }
  });

  test.skipIf(isGpu).each([NaN, Infinity])('%f is not lost in rounding or in sampling', async (bad) => {
    expect(
      [...(await rounded([[1, bad, 3]], [[1, 1, 1]])), ...(await rounded([[1, 1, 1]], [[1, bad, 3]]))].some(
        Number.isFinite,
      ),
    ).toBe(false);
    const dy = tf.tensor([Array(1000).fill(0.1).with(17, bad)]);
    const gradientsOf = tf.grads((...inputs) => sampledLinear(...inputs, new Draws('bad')));
    const [dx] = gradientsOf([tf.ones([1, 2]), tf.ones([1000, 2]), tf.zeros([1000])], dy);
    expect((await dx.data()).some(Number.isFinite)).toBe(false);
  });

  test.each([120, 500])("a decoder of %i classes keeps the small entries of a softmax's gradient", async (classes) => {
    const rows = 512;
    const rowOf = (label) => Array.from({ length: classes }, (_, j) => 1 / classes - Number(j === label));
    const dy = tf.tensor(Array.from({ length: rows }, (_, i) => rowOf(i % classes)));
    const gradientsOf = tf.grads((...inputs) => sampledLinear(...inputs, new Draws('small entries')));
    const gradients = gradientsOf([tf.ones([rows, 1]), tf.ones([classes, 1]), tf.zeros([classes])], dy);
    // In each row they cancel the label's entry of −1.
    for (const gradient of gradients) expect(sum([...(await gradient.data())]) / rows).toBeCloseTo(0, 2);
  });

  test.skipIf(isGpu)("a decoder's sampled gradient has few entries, and their mean is the exact gradient", async () => {
    const [classes, rows, draw] = [1501, 2000, new Draws('sampling')];
    const powers = draw.vector(classes, 5).map(Math.exp);
    const exact = powers.map((power, j) => power / sum(powers) - Number(j === 3));
    const gradientsOf = tf.grads((...inputs) => sampledLinear(...inputs, draw));
    const biasGradient = async (count) => {
      const inputs = [tf.ones([count, 1]), tf.ones([classes, 1]), tf.zeros([classes])];
      return gradientsOf(inputs, tf.tile(tf.tensor([exact]), [count, 1]))[2].data();
    };
    const one = await biasGradient(1);
    expect(Math.abs(one.filter(Boolean).length - 129)).toBeLessThanOrEqual(4);
    expect(one[3]).toBe(Math.fround(exact[3]));
    expect(await biasGradient(1)).not.toEqual(one);

    // A small entry is drawn in each row with the chance p, so its count is binomial.
    const [totals, least] = [await biasGradient(rows), sum(exact.map(Math.abs)) / 256];
    const deviations = exact.flatMap((value, j) => {
      const p = value / least;
      return p > 0.02 && p < 0.98 ? (totals[j] / least - rows * p) / Math.sqrt(rows * p * (1 - p)) : [];
    });
    expect(deviations.length).toBeGreaterThan(400);
    expect(Math.max(...deviations.map(Math.abs))).toBeLessThan(4.5);
    const tail = (values) => sum([...values].filter((_, j) => j !== 3 && exact[j] < 0.02 * least));
    expect(tail(totals) / rows / tail(exact)).toBeCloseTo(1, 1);
  });
});
