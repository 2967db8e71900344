import fc from 'fast-check';
import { zipSync } from 'fflate';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { factsOf } from '../../../src/experiment/labs';
import { contentFilter } from '../../../src/labs/social/data/content-filter';
import { lines } from '../../support/files';
import { readAny } from '../../support/social';

const eventsOf = ({ domains }) =>
  domains.flatMap(({ name, events }) =>
    events.map(({ text, intents, reactions, paraphrases }) => [
      name,
      text,
      ...[intents, reactions, paraphrases].map((texts) => texts.join(';')),
    ]),
  );
const csv = (rows, options) => Papa.unparse(rows, options);
const ONE_EVENT = { 'mine.csv': 'event,intent\nAnn sings,to be heard\n' };

test("a user's table joins rows that share an event, and a role makes another event", async () => {
  const dataset = await readAny({
    'mine.csv': csv([
      ['Notes', 'Role', 'Event', 'Intent', 'Reaction', 'Domain', 'Paraphrase'],
      ['', 'student', 'takes course', 'to pass', 'nervous', 'School', 'attends class'],
      ['', 'student', 'Takes  course', 'to learn, a lot', 'none', 'School', ''],
      ['', 'student', 'takes course', 'to pass', '', 'School', ''],
      ['', 'teacher', 'PersonX takes course', 'to teach', '', 'School', ''],
      ['', 'cook', 'a cook stirs', 'to thicken', '', '', ''],
      ['', '', 'it rains', '', 'wet', 'School', ''],
      ['', '', '', 'lost', '', '', ''],
    ]),
  });
  expect(eventsOf(dataset)).toEqual([
    ['mine', 'a cook stirs', 'to thicken', '', ''],
    ['School', 'student takes course', 'to learn, a lot;to pass', 'nervous', 'attends class'],
    ['School', 'teacher takes course', 'to teach', '', ''],
  ]);
  expect(factsOf(dataset)).toMatchObject({
    kind: 'social-events',
    events: 3,
    duplicates: 1,
    skipped: 1,
    notices: [
      'Events with no intent were dropped: 1 in School.',
      expect.stringContaining('columns were not read: "Notes".'),
    ],
  });
  expect(dataset.hasRoles).toBe(true);
});

test('a table with reactions alone keeps its events', async () => {
  expect(eventsOf(await readAny({ 'a.tsv': 'event\treaction\nit rains\twet\n' }))).toEqual([
    ['a', 'it rains', '', 'wet', ''],
  ]);
});

test('ATOMIC, its 2020 edition and a zipped Event2Mind are one domain', async () => {
  const event2mind = csv([
    ['Source', 'Event', 'Xintent', 'Xemotion', 'Otheremotion'],
    ['x', 'PersonX buys ___', '["to own it", "none"]', '["nan"]', '["jealous"]'],
  ]);
  const dataset = await readAny({
    'e.zip': zipSync({ 'train.csv': new TextEncoder().encode(event2mind), 'README.md': new Uint8Array(3) }),
    'v4.csv': csv([
      ['event', 'oReact', 'xIntent', 'xReact'],
      ['PersonX buys ___', '["sad"]', '[]', '["glad"]'],
    ]),
    'release.tsv': lines([
      ['PersonX naps', 'xIntent', 'to rest'],
      ['PersonX naps', 'xNeed', 'a bed'],
    ]),
    'eval.tsv': lines([['PersonX naps @@ xReact', 'fresh| none| slow']], '\t', '\r\n'),
  });
  expect(eventsOf(dataset)).toEqual([
    ['ATOMIC/Event2Mind', 'PersonX buys ___', 'to own it', 'glad', ''],
    ['ATOMIC/Event2Mind', 'PersonX naps', 'to rest', 'fresh;slow', ''],
  ]);
});

test("ConceptNet's five relations play their parts, and false or foreign triples none", async () => {
  const assertion = (relation, start, end) => [`/a/[${relation}]`, `/r/${relation}`, start, end, '{"weight": 1}'];
  const dataset = await readAny({
    'train.txt': lines([
      ['MotivatedByGoal', 'nap', 'rest'],
      ['CausesDesire', 'long day', 'nap'],
      ['Causes', 'nap', 'dream'],
      ['HasSubevent', 'nap', 'snore'],
      ['IsA', 'nap', 'thing'],
    ]),
    'dev.txt': lines([
      ['MotivatedByGoal', 'nap', 'bicycle', 0],
      ['Entails', 'nap', 'lie down', 1],
    ]),
    'assertions.csv': lines([
      assertion('Causes', '/c/en/nap/n', '/c/en/stiff_neck'),
      assertion('Causes', '/c/en/nap', '/c/fr/rêve'),
    ]),
  });
  expect(eventsOf(dataset)).toEqual([['ConceptNet', 'nap', 'long day;rest', 'dream;stiff neck', 'lie down;snore']]);
  expect(dataset.skipped).toBe(3);
});

test('ConceptNet and hard similarity survive a spreadsheet, and a file of no known layout is pointed out', async () => {
  const dataset = await readAny({
    'triples.csv': 'My triples\n"motivatedByGoal";"nap";"rest"\n"Causes";"nap";"dream"\n',
    'hard.csv': `Cases\n${[...'abcdefghijkl'].join()},\n`,
    'notes.txt': 'Remember the milk.',
  });
  expect([eventsOf(dataset), dataset.tests.similarity.length]).toEqual([
    [['ConceptNet', 'nap', 'rest', 'dream', '']],
    1,
  ]);
  expect(dataset.notices).toEqual(['notes.txt was not read: its layout is unknown.']);
});

const storyLabel =
  '<mot> The motive of He who is tall is spiritual growth . </mot> <emo> The emotion of He could be joy . </emo> \r\n';

test("StoryCommonsense opens in both of HAIL's layouts, with the annotators' emotion", async () => {
  const dataset = await readAny({
    'hail/train.source': storyLabel,
    'hail/train.target': 'He climbed.\r\n',
    'hail/dev.tsv': lines([
      ['char', 'behavior', 'motive', 'emotion_expect', 'emotion_result'],
      ['Jo', '"No," Jo said.', 2, 1, 7],
    ]),
  });
  expect(eventsOf(dataset).map((row) => row.slice(1, 4))).toEqual([
    ['"No," Jo said.', 'stability', 'anger'],
    ['He climbed.', 'spiritual growth', 'joy'],
  ]);
});

test('GLUCOSE gives a motive and a feeling, and nothing of its workers', async () => {
  const dataset = await readAny({
    'g.csv': csv([
      ['worker_id', 'selected_sentence', '2_specificNL', '7_specificNL'],
      ['W123', 'Jo ran.', 'Jo want(s) air >Motivates> Jo runs', 'escaped'],
      ['W456', 'Jo ran.', 'escaped', 'Jo runs >Causes> Jo feel(s) alive'],
    ]),
  });
  expect(eventsOf(dataset)).toEqual([['GLUCOSE', 'Jo ran.', 'Jo want(s) air', 'alive', '']]);
  expect(JSON.stringify(dataset)).not.toMatch(/W123|W456/);
});

const question = JSON.stringify({ context: 'c', question: 'q', answerA: 'a', answerB: 'b', answerC: 'z' });
const EXTRAS = {
  'quora.jsonl': '{"src": "Why?", "trg": "How come?"}\n',
  'quora.tsv': lines([
    ['id', 'question1', 'question2', 'is_duplicate'],
    [1, 'A?', 'B?', 1],
    [2, 'C?', 'D?', 0],
  ]),
  'hard.txt': `${[...'abcdefghijkl'].join(' | ')}\n`,
  'tweets.txt': lines([
    ['u', 'v', '(4,6)', 'url'],
    ['u', 'w', '(3,6)', 'url'],
    ['u', 'x', '(2, 6)', '', 'url'],
  ]),
  'train/a.toks': 'one\n',
  'train/b.toks': 'two\n',
  'train/sim.txt': '1\n',
  'dev.jsonl': `${question}\n`,
  'dev-labels.lst': '3\n',
};

test('paraphrases and test sets are read with the events, or added to them later', async () => {
  const dataset = await readAny({ ...ONE_EVENT, ...EXTRAS });
  expect(dataset.pairs).toEqual([
    ['A?', 'B?'],
    ['Why?', 'How come?'],
  ]);
  expect(dataset.tests).toEqual({
    similarity: [['a b c', 'd e f', 'g h i', 'j k l']],
    paraphrasesTrain: [{ texts: ['one', 'two'], same: true }],
    paraphrasesTest: [
      { texts: ['u', 'v'], same: true },
      { texts: ['u', 'x'], same: false },
    ],
    socialIqaTrain: [],
    socialIqaTest: [{ context: 'c', question: 'q', answers: ['a', 'b', 'z'], right: 2 }],
  });
  expect((await readAny(EXTRAS, await readAny(ONE_EVENT))).checksum).toBe(dataset.checksum);
});

const about = (context) => JSON.stringify({ context, question: 'q', answerA: 'a', answerB: 'b', answerC: 'z' });

test('a stray blank line does not part a question from its label', async () => {
  const files = { 'dev.jsonl': `${about('c')}\n  \n${about('d')}\n`, 'dev-labels.lst': '1\n3\n' };
  expect((await readAny(files)).tests.socialIqaTest).toMatchObject([
    { context: 'c', right: 0 },
    { context: 'd', right: 2 },
  ]);
});

test.each([
  [about(null), /Line 1 of dev.jsonl .* should hold JSON with context/],
  [`// mine\n${about('c')}`, /should align line by line, but have 3 and 2 lines/],
])('questions that begin wrongly are not taken for a graph: %#', async (start, message) => {
  const files = { 'dev.jsonl': `${start}\n${about('d')}\n`, 'dev-labels.lst': '1\n3\n' };
  await expect(readAny(files)).rejects.toThrow(message);
});

test.each([
  ['source,event,target,date,reaction\nA,meets,B,2014-01-01,calm\n', 'temporal-graph'],
  ['relation,head,tail,time\nCauses,rain,flood,1\nCauses,flood,rot,2\n', 'temporal-graph'],
  ['A,meets,B,31 Jan 2014,e,f,g,h,i,j,k,l\n', 'temporal-graph'],
  ['event,intent,c,d,e,f,g,h,i,j,k,l\nAnn sings,fun,c,d,e,f,g,h,i,j,k,l\n', 'social-events'],
])('a table that looks a little like another format is read as what it is: %#', async (table, kind) => {
  expect((await readAny({ 'g.csv': table })).kind).toBe(kind);
});

test.each([
  [{ 'a.csv': 'event,intent\nAnn sings, loudly,to be heard\n' }, /a.csv, line 2, has more cells than the header/],
  [{ 'a.csv': 'what,intent,reaction\nAnn sings,fun,glad\n' }, /names no event column/],
  [{ 'a.csv': 'event,why\nAnn sings,fun\n' }, /Social events need a header with event, and intent or reaction/],
  [{ 'a.csv': 'Ann sings,fun,glad,singer\n' }, /Social events need a header/],
  [{ 'a.csv': 'event,intent\nAnn sings,none\n' }, /no events with an intent or a reaction in a.csv/],
  [{ 'a.csv': 'event,intent\nAnn sings,fun\n"Bo hums,calm\n' }, /line 3, opens a quote/],
  [{ 'c.txt': 'Causes\tnap\tdream\nCauses\tlong\tnap\tdream\n' }, /line 2, should hold a relation, a head, a tail/],
  [{ 'train.source': storyLabel }, /train.source needs train.target beside it/],
  [{ 'train.source': storyLabel, 'train.target': 'One.\nTwo.\n' }, /have 1 and 2 lines/],
  [{ ...ONE_EVENT, 'dev.jsonl': question, 'dev-labels.lst': '4' }, /Line 1 .* a label of 1, 2 or 3/],
  [{ ...ONE_EVENT, 'more.zip': 'not a zip' }, /more.zip is not a whole zip/],
])('a fault is named: %#', async (files, message) => {
  await expect(readAny(files)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
});

test('any table reads back the same, whatever its dialect and order', async () => {
  const text = fc.stringMatching(/^[a-zé=]([a-z,;"'|é]| [a-z]){2,10}[xyz]$/);
  const rows = fc.uniqueArray(fc.tuple(text, text, text), { minLength: 1, maxLength: 8, selector: ([event]) => event });
  const dialect = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    newline: fc.constantFrom('\n', '\r\n'),
    quotes: fc.boolean(),
  });
  const property = fc.asyncProperty(rows, dialect, async (table, options) => {
    const header = ['event', 'intent', 'reaction'];
    const dataset = await readAny({ 't.csv': csv([header, ...table], options) });
    expect(
      eventsOf(dataset)
        .map((row) => row.slice(1, 4))
        .sort(),
    ).toEqual(table.toSorted());
    expect((await readAny({ 't.csv': csv([header, ...table.toReversed()]) })).checksum).toBe(dataset.checksum);
  });
  await fc.assert(property, { seed: 4, numRuns: 150 });
});

test('the content filter goes by whole words', () => {
  const isFlagged = contentFilter();
  expect(
    ['PersonX kills PersonY', 'to have sex', 'what the f*ck fucking', 'they make love', 'He shot himself.'].filter(
      (text) => !isFlagged(text),
    ),
  ).toEqual([]);
  expect(
    [
      'learn a skill',
      'assess the class',
      'PersonX shoots a photo',
      'eat grapes in Essex',
      'analyse a document',
      'a stable job',
    ].filter(isFlagged),
  ).toEqual([]);
});
