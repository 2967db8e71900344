import { beforeAll, expect, test } from 'vitest';
import { startBackend } from '../../../src/compute/backend';
import { range } from '../../../src/core/arrays';
import { Random } from '../../../src/core/random';
import { finish } from '../../../src/core/work';
import { withRewordings } from '../../../src/labs/social/data/rewording';
import { contentOf, wordsOf } from '../../../src/labs/social/data/words';
import { candidatesFor } from '../../../src/labs/social/models/candidates';
import { nearWords, vectorsByUse } from '../../../src/labs/social/models/near-words';
import { lines } from '../../support/files';
import { readAny, socialRun } from '../../support/social';

beforeAll(() => startBackend('wasm'));

const VERBS = [
  'buys/purchases',
  'breaks/smashes',
  'cleans/washes',
  'finds/locates',
  'hides/conceals',
  'paints/colours',
];
const NOUNS = [
  'car/vehicle',
  'house/home',
  'boat/ship',
  'phone/mobile',
  'sofa/couch',
  'rug/mat',
  'cup/mug',
  'gift/present',
];
const SYNONYMS = new Map([...VERBS, ...NOUNS].map((entry) => entry.split('/')).map(([word, other]) => [word, [other]]));
const firstOf = (entries) => entries.map((entry) => entry.split('/')[0]);
const DEEDS = firstOf(VERBS).flatMap((verb) => firstOf(NOUNS).map((noun) => [verb, noun]));

function rewordAll(events, spare = []) {
  const blank = { intents: [], reactions: [], paraphrases: [], pool: 0, motive: 0, emotion: 0 };
  const [examples, others] = [events, spare].map((all) => all.map((event) => ({ ...blank, ...event })));
  const ids = range(examples.length);
  return withRewordings({ examples, spare: others, madeFor: [...ids], pairs: range(0), pools: [ids] }, SYNONYMS);
}

const events = DEEDS.map(([verb, noun]) => ({ text: `PersonX ${verb} the ${noun}` }));
const changedPlaces = (text, other) => wordsOf(text).flatMap((word, i) => (word === wordsOf(other)[i] ? [] : i));

test('a positive shares no content word with its event, and its look-alikes differ in the verb and in the object', () => {
  for (const { text, paraphrases, lookAlikes } of rewordAll(events).examples) {
    expect(paraphrases.map(contentOf)).toEqual([contentOf(text).flatMap((word) => SYNONYMS.get(word))]);
    expect(lookAlikes.map((other) => changedPlaces(text, other))).toEqual([[1], [3]]);
    expect(firstOf(VERBS)).toContain(wordsOf(lookAlikes[0])[1]);
  }
});

test('a denial stays one, a translation is kept, and an intent is a positive only in other words', () => {
  const intents = ['to travel far', 'to be buying things', 'fun'];
  const { examples } = rewordAll([
    { text: 'Ann never buys a car' },
    { text: 'PersonX buys a car', paraphrases: ['translated'] },
    ...firstOf(NOUNS).map((noun) => ({ text: `PersonX buys a ${noun}`, intents })),
  ]);
  expect(examples.slice(0, 2).map(({ paraphrases }) => paraphrases)).toEqual([
    ['ann never purchases vehicle'],
    ['translated'],
  ]);
  const verbs = examples.slice(2).map(({ paraphrases }) => contentOf(paraphrases[0])[0]);
  expect(new Set(verbs)).toEqual(new Set(['travel', 'purchases']));
});

test("an event's own look-alikes are among its candidates, and only they have the margin", () => {
  const corpus = rewordAll([], events);
  const { candidates, mask } = candidatesFor(corpus, 2, 0).candidateSet([0, 47], 'paraphrases', new Random(0));
  const withMargin = (row) => candidates.filter((_, column) => mask[row * candidates.length + column] > 0);
  expect([withMargin(0), withMargin(1)]).toEqual([corpus.examples[0].lookAlikes, corpus.examples[47].lookAlikes]);
  expect(withMargin(0)).toHaveLength(2);
});

test('with no pretrained model, words are near if their events have the same answers', async () => {
  const stream = VERBS.flatMap((verbs, i) =>
    verbs
      .split('/')
      .flatMap((verb) =>
        firstOf(NOUNS).map((noun) => ({ text: `${verb} ${noun}`, intents: [`why${i}`], reactions: [] })),
      ),
  );
  const words = VERBS.flatMap((verbs) => verbs.split('/'));
  const near = await finish(nearWords(words, await finish(vectorsByUse(stream, words))));
  for (const verb of firstOf(VERBS)) expect(near.get(verb)).toEqual(SYNONYMS.get(verb));
});

test('by default events are reworded, from no held-out word, and pre-training meets no event of a task', async () => {
  // Each deed comes in two wordings, and with a word that no other deed has.
  const rows = DEEDS.flatMap(([verb, noun], i) =>
    ['the', 'a'].map((article) => [`PersonX ${verb} ${article} ${i}x ${noun}`, `motive${i % 5}`]),
  );
  const dataset = await readAny({ 't.tsv': lines([['event', 'intent'], ...rows]) });
  const { stream, pretraining } = await socialRun('ft', { eventsPerTask: 15, pretrainEvents: 1000 }, { dataset });
  const at = (...parts) =>
    stream.tasks.flatMap((task) => parts.flatMap((part) => Array.from(task[part], (id) => stream.examples[id])));
  const marksIn = (texts) => new Set(texts.join(' ').match(/\d+x/g));
  const [trained, heldOut] = [at('train'), at('valid', 'test')].map((all) => marksIn(all.map(({ text }) => text)));
  const pretrained = Array.from(pretraining.ids, (id) => stream.examples[id]);

  expect(stream.notices).toContain('Paraphrases: 20 by rewording.');
  expect(stream.notices).toContain(
    `pretrainEvents is 1,000, but outside the tasks the data has ${pretrained.length} events of two or three content words.`,
  );
  expect(pretrained.length).toBeGreaterThan(30);
  expect(
    [...marksIn(pretrained.map(({ text }) => text))].filter((mark) => trained.has(mark) || heldOut.has(mark)),
  ).toEqual([]);
  const made = marksIn([...at('train'), ...pretrained].flatMap((event) => [...event.paraphrases, ...event.lookAlikes]));
  const unseen = [...heldOut].filter((mark) => !trained.has(mark));
  expect(unseen.length).toBeGreaterThan(2);
  expect(unseen.filter((mark) => made.has(mark))).toEqual([]);
});
