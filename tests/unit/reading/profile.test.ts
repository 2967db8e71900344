import { expect, test } from 'vitest';
import { finish } from '../../../src/core/work';
import { readers } from '../../../src/labs/readers';
import { prepareTests } from '../../../src/labs/social/models/downstream/tests';
import { lines, read } from '../../support/files';

test("a dataset's tasks, overlap and busiest actors, worked on paper", async () => {
  const first = ['a r b 0', 'a r b 1', 'a r c 2', 'c r c 3'];
  const second = ['a r b 4', 'a s b 5', 'b r d 6', 'd r e 7'];
  const dataset = await read({ 'a.txt': lines([...first, ...second].map((row) => row.split(' '))) });
  expect(await readers[dataset.kind].profile(dataset, { tasks: 2 })).toMatchObject({
    tasks: Array(2).fill({ train: 2, valid: 1, test: 1 }),
    overlaps: {
      facts: [
        [1, 1 / 4],
        [1 / 3, 1],
      ],
      actors: [
        [1, 2 / 4],
        [2 / 3, 1],
      ],
    },
    busiest: {
      counts: [
        ['a', 5],
        ['b', 5],
        ['c', 2],
        ['d', 2],
        ['e', 1],
      ],
    },
  });
});

test('transitive similarity counts the pairs that are in the order of their ratings, and gives their rank correlation', async () => {
  const angles = { x: 0, near: 0.1, middling: 0.5, far: 1 };
  const ratings = [
    ['near', 7],
    ['middling', 2],
    ['far', 3],
  ].map(([text, rating]) => ({ texts: ['x', text], rating }));
  const vectors = (place) =>
    async function* (_, texts) {
      yield;
      return texts.map((text) => Float32Array.of(Math.cos(place(text)), Math.sin(place(text))));
    };
  const trials = await finish(
    prepareTests(['transitive'], { ratings }, 0)({ trained: vectors((text) => angles[text]), plain: vectors(() => 0) }),
  );
  expect(trials.map(({ accuracy }) => accuracy)).toEqual([2 / 3, 0.5, 0.5, 0.5, 0, 0]);
});
