import { beforeAll, expect, test } from 'vitest';
import { startBackend } from '../../../src/compute/backend';
import { PARTS } from '../../../src/core/learner';
import { Random } from '../../../src/core/random';
import { defaultsOf } from '../../../src/core/settings';
import { finish } from '../../../src/core/work';
import { buildCorpus, corpusSettings } from '../../../src/labs/social/data/corpus';
import { withParaphrases } from '../../../src/labs/social/data/paraphrases';
import { simulateSocialEvents } from '../../../src/labs/social/data/simulated';
import { candidatesFor } from '../../../src/labs/social/models/candidates';
import { shuffleTasks } from '../../../src/labs/social/tasks';
import { lines } from '../../support/files';
import { readAny, socialRun } from '../../support/social';

beforeAll(() => startBackend('wasm'));

const cut = (dataset, changes) => finish(buildCorpus(dataset, { ...defaultsOf(corpusSettings), ...changes }));
const examplesOf = (corpus, task, parts = PARTS) =>
  parts.flatMap((part) => [...task[part]].map((id) => corpus.examples[id]));

/** 50, 40, 30, 20 and 10 events, each group with its own word in free-text intents. */
const GROUPS = ['food', 'money', 'friends', 'sleep', 'fame'];
const grouped = (domain) =>
  GROUPS.flatMap((word, group) =>
    Array.from({ length: 50 - 10 * group }, (_, i) => [
      domain,
      `deed ${group} ${i}`,
      `${word} ${word} ${['now', 'soon', 'later'][i % 3]}`,
      `mood${i % 4}`,
    ]),
  );
const table = (rows) => readAny({ 't.tsv': lines([['domain', 'event', 'intent', 'reaction'], ...rows]) });

test('the 1st, 4th and 5th largest clusters of intents are one task and the rest another, each split 70/10/20', async () => {
  const corpus = await cut(await table(grouped('D')));
  const wordsIn = (task) =>
    [...new Set(examplesOf(corpus, task).map(({ intents }) => intents[0].split(' ')[0]))].sort();
  expect(corpus.tasks.map(wordsIn)).toEqual([
    ['fame', 'food', 'sleep'],
    ['friends', 'money'],
  ]);
  expect(corpus.tasks.map((task) => PARTS.map((part) => task[part].length))).toEqual([
    [56, 8, 16],
    [49, 7, 14],
  ]);
  expect(corpus.tasks[0].clusters.map(({ words }) => words[0])).toEqual(['food', 'sleep', 'fame']);
});

test('an event that two domains share is on one side only', async () => {
  const corpus = await cut(await table([...grouped('D'), ...grouped('E').slice(25)]));
  const [train, valid, test] = PARTS.map(
    (part) => new Set(corpus.tasks.flatMap((task) => examplesOf(corpus, task, [part])).map(({ text }) => text)),
  );
  expect(corpus.tasks).toHaveLength(4);
  expect(new Set([...train, ...valid, ...test]).size).toBe(train.size + valid.size + test.size);
});

test('the content filter says how many rows it removed, and can be turned off', async () => {
  const dataset = await table([
    ...grouped('D'),
    ['D', 'a murder', 'food food now', 'mood0'],
    ['D', 'deed 0 0', 'food food sex', ''],
  ]);
  const [on, off] = [await cut(dataset), await cut(dataset, { contentFilter: 'off' })];
  expect(on.notices).toEqual(['The content filter removed 3 (event, answer) rows.']);
  expect([on, off].map(({ examples }) => JSON.stringify(examples).match(/murder|sex/g)?.length)).toEqual([
    undefined,
    2,
  ]);
});

test("ConceptNet's phrases are put into sentences", async () => {
  const dataset = await readAny({
    'c.txt': lines(grouped('').map(([, event, intent]) => ['MotivatedByGoal', `${event} $&`, intent])),
  });
  expect((await cut(dataset)).examples[0]).toMatchObject({
    text: expect.stringMatching(/^you deed \d+ \d+ \$&$/),
    intents: [expect.stringMatching(/^because of /)],
  });
  expect((await cut(dataset, { templates: 'off' })).examples[0].text).toMatch(/^deed/);
});

test('too few events are refused', async () => {
  await expect(cut(await table(grouped('D').slice(0, 3)))).rejects.toThrow(/each needs 4 at least/);
});

test('paraphrases come by back-translation where that changes the text, else by rewording, and the notice says which', async () => {
  const corpus = await cut(await table(grouped('D')));
  async function* translate(texts) {
    yield;
    return texts.map((text, i) => (i < 5 ? `${text} again` : text.toUpperCase()));
  }
  const { examples, tasks, notices, madeFor } = await finish(withParaphrases(corpus, translate));
  expect(notices.at(-1)).toBe('Paraphrases: 5 by back-translation, 100 by rewording.');
  expect(madeFor).toHaveLength(105);
  const [first, , , , , sixth] = [...tasks[0].train].map((id) => examples[id]);
  expect(first.paraphrases).toEqual([`${first.text} again`]);
  expect(sixth.paraphrases).toEqual([]);

  const dropped = await finish(withParaphrases(corpus, 'dropout'));
  expect([dropped.notices.at(-1), dropped.madeFor]).toEqual(['Paraphrases: 105 by word dropout.', []]);
  const [shorter] = dropped.examples[tasks[0].train[5]].paraphrases;
  expect(shorter.split(' ').filter((word) => sixth.text.includes(word))).toHaveLength(2);
});

test('in the simulated society the role changes the motive, and the seed picks the order of six tasks', async () => {
  const world = simulateSocialEvents();
  const intentsOf = (text) =>
    world.domains.flatMap(({ events }) => events).find((event) => event.text === text).intents;
  expect(intentsOf('student takes course')).toContain('to pass exams');
  expect(intentsOf('teacher takes course')).toContain('to teach better');
  const corpus = await cut(world);
  const orders = [0, 1, 2, 3, 4, 5].map((seed) => shuffleTasks(corpus, seed).tasks.map(({ name }) => name));
  expect(new Set(orders.map(String)).size).toBe(6);
  for (const order of orders)
    expect(order.toSorted()).toEqual(['Clinic A', 'Clinic B', 'Harbour A', 'Harbour B', 'School A', 'School B']);
});

test("a question is one true answer and three distinct false ones from the event's whole domain", async () => {
  const corpus = await cut(
    await table([
      ...grouped('D'),
      ...grouped('E').map(([d, e, intent, r]) => [d, `e ${e}`, intent.replaceAll(/\w+/g, 'x$&'), r]),
    ]),
  );
  const { question } = candidatesFor(corpus, 0, 0);
  const falseWords = new Set();
  for (const id of PARTS.flatMap((part) => [...corpus.tasks[0][part]])) {
    const [truth, ...others] = question(id, 'intents');
    expect(corpus.examples[id].intents).toEqual([truth]);
    expect(new Set([truth, ...others]).size).toBe(4);
    for (const other of others) falseWords.add(other.split(' ')[0]);
  }
  expect([...falseWords].sort()).toEqual(GROUPS.toSorted());
});

test('mined negatives are of another motive and near in words, then of the same motive and another emotion', async () => {
  const rows = grouped('D').map(([domain, event, intent, reaction], i) => [
    domain,
    `${event.replaceAll(' ', '_')} topic${i % 25}`,
    `${intent} ${intent} n${i}`,
    reaction,
  ]);
  const corpus = await cut(await table(rows));
  const ownerOf = (intent) => corpus.examples.find(({ intents }) => intents.includes(intent));
  const { candidateSet } = candidatesFor(corpus, 2, 0);
  const found = [...corpus.tasks[0].train]
    .map((id) => [corpus.examples[id], candidateSet(Uint32Array.of(id), 'intents', new Random(id)).candidates])
    .filter(([, candidates]) => candidates.length === 4);
  expect(found.length).toBeGreaterThan(30);
  for (const [example, [truth, , near, kin]] of found) {
    expect(truth).toBe(example.intents[0]);
    expect([ownerOf(near).motive === example.motive, ownerOf(near).text.split(' ')[1]]).toEqual([
      false,
      example.text.split(' ')[1],
    ]);
    expect([ownerOf(kin).motive, ownerOf(kin).emotion === example.emotion]).toEqual([example.motive, false]);
  }
});

test("a candidate that is also true is masked, except in the row's own column", async () => {
  const corpus = await cut(simulateSocialEvents());
  const ids = corpus.tasks[0].train.subarray(0, 12);
  const { candidates, mask } = candidatesFor(corpus, 2, 0).candidateSet(ids, 'intents', new Random('mask'));
  const alsoTrue = [...ids].flatMap((id, row) =>
    candidates.map((text, column) => column !== row && corpus.examples[id].intents.includes(text)),
  );
  expect(alsoTrue).toContain(true);
  expect([...mask].map((value) => value < 0)).toEqual(alsoTrue);
});

test('a side with too few distinct answers to score is named', async () => {
  const dataset = await table(grouped('D').map((row) => row.with(3, 'glad')));
  const { stream, learner } = await socialRun('ft', {}, { dataset });
  expect(learner.metrics).toEqual(['intent_accuracy']);
  expect(stream.notices.filter((notice) => notice.includes('not scored'))).toEqual([
    expect.stringMatching(/^The reactions/),
  ]);
});
