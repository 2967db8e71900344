import { expect, test } from 'vitest';
import { finish } from '../../../src/core/work';
import { readDataset } from '../../../src/labs/readers';
import { asRecorded } from '../../../src/labs/social/data/as-recorded';
import { CHANGED_VERBS } from '../../../src/labs/social/models/downstream/changed-verbs';
import { prepareTests } from '../../../src/labs/social/models/downstream/tests';
import { given } from '../../support/files';
import { readAny } from '../../support/social';

const row = (text) => `${text.split(' ').join(' | ')}\n`;
const hard = (near, far) => row(`a a x0 b b x${near} a a x0 a a x${far}`);
const FOLDER = {
  'f/hard.txt': hard(0, 3),
  'f/hard_extend.txt': hard(1, 2) + hard(2, 1) + hard(3, 1),
  'f/transitive.txt': ['b x1 7.0', 'b x2 5.0', 'b x3 5.0', 'c x3 1.0', 'b x4 2.0']
    .map((end) => row(`a a x0 b ${end}`))
    .join(''),
};
const EVENTS = { 'e.csv': 'event,intent\nAnn sings,fun\n' };

/** An encoder that goes by the last word alone: its digit, or else its length, is an angle. */
async function* lastWord(_, texts) {
  yield;
  return texts.map((text) => {
    const angle = 0.3 * (/\d$/.test(text) ? Number(text.at(-1)) : text.split(' ').at(-1).length);
    return Float32Array.of(Math.cos(angle), Math.sin(angle));
  });
}

test("hard similarity is scored together, by set, on changed verbs, and with the ratings' correlation", async () => {
  const { tests } = await readAny(FOLDER);
  const scores = await finish(prepareTests(['hard-similarity'], tests, 0)({ trained: lastWord, plain: lastWord }));
  expect(
    scores.filter(({ model }) => model === 'trained').map(({ test, accuracy, cases }) => [test, accuracy, cases]),
  ).toEqual([
    ['hard-similarity', 0.5, 4],
    ['hard-similarity-original', 1, 1],
    ['hard-similarity-extended', 1 / 3, 3],
    ['changed-verbs', 0, 60],
    // scipy.stats.spearmanr([-1, -2, -3, -3, -4], [7, 5, 5, 1, 2])
    ['transitive-correlation', expect.closeTo(0.7631579, 6), 5],
  ]);
});

test('in each case of a changed verb, the similar events share no word and the look-alike differs in the verb alone', () => {
  for (const [event, similar, again, lookAlike] of CHANGED_VERBS.map((texts) => texts.map((text) => text.split(' ')))) {
    expect(similar.filter((word) => event.includes(word))).toEqual([]);
    expect(again.map((word, i) => word === lookAlike[i])).toEqual([true, false, true]);
  }
});

test('ratings that come in the folder and by themselves count once', async () => {
  const twice = await readAny({ 'transitive.txt': FOLDER['f/transitive.txt'], ...FOLDER });
  expect(twice.checksum).toBe((await readAny(FOLDER)).checksum);
});

test.each([
  ['the folder', {}, '473e941ec6eedf81c2d6fdbadcee229c0d2142a8e5e8ce26c4d9060012c26b3d', undefined],
  [
    'the folder and the ratings',
    { 'transitive.txt': FOLDER['f/transitive.txt'] },
    'c4214aaa622f084f68e54f0ef32c0afa4137b2606605addb866e904d57877cd1',
    5,
  ],
])('an experiment of format 1 on %s finds its dataset in the same files', async (_, more, checksum, ratings) => {
  const files = { ...EVENTS, ...FOLDER, ...more };
  const now = await readAny(files);
  expect(now.checksum).not.toBe(checksum);
  for (const found of [
    asRecorded(now, { name: 'e', checksum }),
    await readDataset(given(files), { options: {}, checksum }),
  ])
    expect([found.checksum, found.tests.similarity.length, found.tests.ratings?.length]).toEqual([
      checksum,
      4,
      ratings,
    ]);
  expect(asRecorded(await readAny({ ...files, 'f/hard.txt': hard(0, 4) }), { name: 'e', checksum })).toBeUndefined();
});
