import fc from 'fast-check';
import { expect, test } from 'vitest';
import { concatIds, mean } from '../../../src/core/arrays';
import { paintingFrom, paintingToText } from '../../../src/labs/classification/data/painting';
import { packPictures, unpackPicture } from '../../../src/labs/classification/data/pictures';
import { drawStrokes } from '../../../src/labs/classification/data/strokes';
import { pictureRotation } from '../../../src/labs/classification/data/transforms';
import { expectClose } from '../../support/close';
import { classProblem, classSpec, numbersDataset } from './support';

const DIGITS = { source: 'digits' };
const outputsIn = ({ stream, answers }) =>
  stream.tasks.map(({ train }) => [...new Set(train.map(answers.outputOf))].sort((a, b) => a - b));

test('pictures come back from their runs as they were', () => {
  const run = fc.tuple(fc.constantFrom(0, 1, 255), fc.constantFrom(1, 2, 254, 255, 256, 600));
  fc.assert(
    fc.property(fc.array(run, { minLength: 1, maxLength: 5 }), (runs) => {
      const picture = Uint8Array.from(runs.flatMap(([value, length]) => Array(length).fill(value)));
      const pictures = [picture, picture.toReversed()];
      const packed = packPictures({ width: picture.length, height: 1, channels: 1 }, pictures);
      pictures.forEach((bytes, i) => {
        const into = new Float32Array(bytes.length);
        unpackPicture(packed, i, into);
        expectClose(
          into,
          Float32Array.from(bytes, (byte) => byte / 255),
          0,
        );
      });
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each([
  [
    'task',
    [
      [0, 1],
      [0, 1],
      [0, 1],
      [0, 1],
      [0, 1],
    ],
    5,
    ['2', '3'],
    0.5,
  ],
  [
    'domain',
    [
      [0, 1],
      [0, 1],
      [0, 1],
      [0, 1],
      [0, 1],
    ],
    1,
    ['0/2/4/6/8', '1/3/5/7/9'],
    0.5,
  ],
  [
    'class',
    [
      [0, 1],
      [2, 3],
      [4, 5],
      [6, 7],
      [8, 9],
    ],
    1,
    [...'0123456789'],
    0.1,
  ],
])('the %s scenario on split digits', async (scenario, outputs, heads, names, chance) => {
  const problem = await classProblem({ ...DIGITS, scenario });
  expect(problem.stream.tasks.map(({ name }) => name)).toEqual(['0/1', '2/3', '4/5', '6/7', '8/9']);
  expect(outputsIn(problem)).toEqual(outputs);
  expect(problem.learner.classifier.heads).toBe(heads);
  expect(problem.answers.names.at(heads > 1 ? 1 : 0)).toEqual(names);
  expect(problem.stream.chance).toBe(chance);
});

test("the seed's order has every class once, and differs between seeds", async () => {
  const orderOf = async (seed) =>
    (await classProblem({ ...DIGITS, classOrder: 'seed', tasks: 3 }, undefined, seed)).stream.tasks.map(
      ({ classes }) => classes,
    );
  const [one, other] = [await orderOf(0), await orderOf(1)];
  expect(one.map(({ length }) => length)).toEqual([4, 3, 3]);
  expect(one.flat().sort()).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  expect(other).not.toEqual(one);
});

test.each(['split', 'permuted', 'rotated'])('in a %s stream no row is both trained on and scored', async (stream) => {
  const { tasks, rowOf } = (await classProblem({ ...DIGITS, stream, tasks: 3 })).stream;
  const rows = ['train', 'valid', 'test'].map((part) => new Set(concatIds(tasks.map((task) => task[part])).map(rowOf)));
  expect(rows.map(({ size }) => size)).toEqual([2160, 240, 600]);
  expect(new Set(rows.flatMap((own) => [...own])).size).toBe(3000);
});

test("a dataset's own test examples are the only ones tested, and its numbers are scaled without them", async () => {
  const labels = Array.from({ length: 60 }, (_, i) => i % 4);
  const dataset = {
    ...numbersDataset(
      labels.map((_, i) => [i < 40 ? i : 1e6, 7]),
      labels,
    ),
    isTest: new Uint8Array(60).fill(1, 40),
  };
  const { stream, vectors } = await classProblem({}, dataset);
  expect(Math.min(...stream.tasks.flatMap((task) => [...task.test]))).toBe(40);
  const train = vectors.of(concatIds(stream.tasks.map((task) => task.train)));
  const [first, constant] = [0, 1].map((column) => train.filter((_, i) => i % 2 === column));
  expectClose([mean(first), mean(first.map((value) => value ** 2)), Math.max(...constant)], [0, 1, 0]);
});

test('a class that recurs in the tasks of a table keeps its output', async () => {
  const [labels, of] = [
    [0, 1, 1, 2],
    [0, 0, 1, 1],
  ].map((four) => Array(5).fill(four).flat());
  const dataset = {
    ...numbersDataset(
      labels.map((_, i) => [i]),
      labels,
    ),
    tasks: { names: ['a', 'b'], of },
  };
  for (const scenario of ['domain', 'class'])
    expect(outputsIn(await classProblem({ scenario }, dataset))).toEqual([
      [0, 1],
      [1, 2],
    ]);
});

test('each permuted task shuffles the same pixels in its own way, and in the class scenario has classes of its own', async () => {
  const problem = await classProblem({ ...DIGITS, stream: 'permuted', tasks: 3, scenario: 'class' });
  const [plain, second, third] = problem.stream.tasks.map(({ test }) => problem.vectors.of(test.subarray(0, 1)));
  expect(second.toSorted()).toEqual(plain.toSorted());
  expect(new Set([plain, second, third].map(String)).size).toBe(3);
  expect(outputsIn(problem).map(([first]) => first)).toEqual([0, 10, 20]);
});

test('a quarter turn is anticlockwise, in pictures and in the plane', async () => {
  const turned = new Float32Array(9);
  pictureRotation({ width: 3, height: 3, channels: 1 }, 90)(Float32Array.of(1, 2, 3, 4, 5, 6, 7, 8, 9), turned);
  expectClose(turned, [3, 6, 9, 2, 5, 8, 1, 4, 7]);
  const { stream, vectors } = await classProblem({ stream: 'rotated', angle: 90, tasks: 2 });
  const [[x, y], after] = stream.tasks.map(({ test }) => vectors.of(test.subarray(0, 1)));
  expectClose(after, [-y, x]);
});

test.each([
  [{ ...DIGITS, tasks: 11 }, '10 classes cannot be split among 11 tasks'],
  [{ ...DIGITS, tasks: 10, scenario: 'task' }, 'Each task has one class'],
  [{ stream: 'permuted' }, 'needs more than two inputs'],
  [{ source: 'painted', tasks: 5 }, 'has 3 tasks of its own'],
])('%o is refused', (settings, message) => expect(classProblem(settings)).rejects.toThrow(message));

test('a painting goes to its text and back, and a damaged one is refused before any run', () => {
  const text = '00zz.0z-hh.ii';
  expectClose(paintingFrom(text)[0][1][0], [0.5 / 36, 35.5 / 36]);
  expect(paintingToText(paintingFrom(text))).toBe(text);
  expect(() => classSpec('ft', { source: 'painted', painting: text.slice(0, -1) })).toThrow('Task 2 of the painting');
});

test('a drawing gives the same picture wherever it is on the pad, and however large', () => {
  const seven = [
    [0, 0],
    [4, 0],
    [1, 8],
  ];
  const shape = { width: 16, height: 16, channels: 1 };
  const picture = drawStrokes([seven], shape);
  expect(Math.max(...picture)).toBe(255);
  expectClose(drawStrokes([seven.map(([x, y]) => [0.6 + x / 50, 0.1 + y / 50])], shape), picture, 1 / 255);
  expect(Math.max(...drawStrokes([[[0.2, 0.2]]], shape))).toBeGreaterThan(0);
});
