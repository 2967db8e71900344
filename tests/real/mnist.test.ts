import { beforeAll, expect, test } from 'vitest';
import { filesAt } from '../../src/cli/given-files';
import { startBackend } from '../../src/compute/backend';
import { mean, range, tally } from '../../src/core/arrays';
import { recognise } from '../../src/datasets/fetch';
import { filesOf } from '../../src/experiment/catalogue';
import { unpackPicture } from '../../src/labs/classification/data/pictures';
import { answerIn } from '../../src/labs/classification/models/learner';
import { scoresAt } from '../../src/labs/classification/probes/asking';
import { readDataset } from '../../src/labs/readers';
import { Problems } from '../../src/runtime/problems';
import { dataOrSkip } from '../support/command';
import { ending } from '../support/tiny';
import { classSpec } from '../unit/classes/support';

beforeAll(() => startBackend('wasm'));

let read;
const mnist = (context) => {
  const folder = dataOrSkip(context, 'images/mnist');
  return (read ??= filesAt(folder).then(async (files) =>
    readDataset(await recognise(filesOf(['mnist']), files), { options: {} }),
  ));
};

test("MNIST is the catalogue's, and is read with its published counts", async (context) => {
  const { labels, isTest, inputs } = await mnist(context);
  const tested = tally(labels.filter((_, row) => isTest[row]));
  expect([labels.length, inputs.shape]).toEqual([70_000, { width: 28, height: 28, channels: 1 }]);
  expect([...range(10)].map((digit) => tested.get(digit))).toEqual([
    980, 1135, 1032, 1010, 982, 892, 958, 1028, 974, 1009,
  ]);
});

test("a network trained on the simulated digits alone reads most of people's", async (context) => {
  const { labels, inputs } = await mnist(context);
  const [problems, spec] = [new Problems(), classSpec('ft', { tasks: 1, curvePoints: 0 }, 'digits')];
  const { weights } = await ending(await problems.runOf(spec));
  const [count, small] = [2000, new Float32Array(2000 * 256)];
  for (const row of range(count)) {
    const picture = new Float32Array(784);
    unpackPicture(inputs, row, picture);
    // On a grid of 112 × 112, a pixel of MNIST is 4 cells wide, and one of ours 7.
    for (let y = 0; y < 112; y++)
      for (let x = 0; x < 112; x++)
        small[256 * row + 16 * Math.floor(y / 7) + Math.floor(x / 7)] += picture[28 * (y >> 2) + (x >> 2)] / 49;
  }
  const scores = await scoresAt(await problems.of(spec), { weights: weights.values }, small, new Int32Array(count));
  const accuracy = mean(scores.map((row, i) => Number(answerIn(row) === labels[i])));
  expect(accuracy).toBeGreaterThan(0.6);
});
