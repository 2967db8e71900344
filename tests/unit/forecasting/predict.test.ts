import * as tf from '@tensorflow/tfjs';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { sum } from '../../../src/core/arrays';
import { finish } from '../../../src/core/work';
import { presetExperiment } from '../../../src/experiment/experiment';
import { expand } from '../../../src/experiment/runs';
import { nearestNames } from '../../../src/labs/graph/data/names';
import { createGraphProblem, eventInWords } from '../../../src/labs/graph/problem';
import { readQueries } from '../../../src/labs/readers';
import { given } from '../../support/files';
import { asked, eventsIn, readAny, SMALL, table, trained, updated } from './support';

const forecaster = async (settings, strategy = 'ft') =>
  trained('forecast', strategy, { ...SMALL, ...settings }, await readAny({ 'a.csv': table(eventsIn(1, 2, 3)) }));

test.for(['renet', 'distmult', 'counts'])('%s answers a test event as it was scored, both ways', async (model) => {
  const run = await forecaster({ model });
  const { stream, learner } = createGraphProblem(run.dataset, run.record.spec.settings, 0);
  const [event, { entityNames }] = [stream.tasks[0].test[0], stream];
  const [subject, relation, object] = eventInWords(stream, event);
  const time = new Date(stream.times[event] * 864e5).toISOString().slice(0, 10);
  const [both] = await finish(learner.logits(tf.tensor(run.weights), Uint32Array.of(event)));
  for (const [end, query] of [{ subject }, { object }].entries()) {
    const odds = Array.from(both.subarray(end * entityNames.length, (end + 1) * entityNames.length), Math.exp);
    const { answers, notices } = await asked(run, { ...query, relation, time }, 1000);
    expect(answers).toHaveLength(entityNames.length);
    for (const answer of answers)
      expect(answer.probability).toBeCloseTo(
        odds[entityNames.indexOf(answer[end ? 'subject' : 'object'])] / sum(odds),
        6,
      );
    expect(answers).toEqual(answers.toSorted((a, b) => b.probability - a.probability));
    expect(notices[0]).toContain('within the data');
  }
});

test('an answer comes with the latest events between the two, those of the asked relation first', async () => {
  const events = [
    ...eventsIn(1, 2),
    ['Ann', 'meets', 'Bo', '2014-01-11'],
    ['Bo', 'helps', 'Ann', '2014-02-24'],
    ['Ann', 'meets', 'Bo', '2014-02-20'],
  ];
  const run = await trained('forecast', 'recurrence', {}, await readAny({ 'a.csv': table(events) }));
  const { asked: words, answers, notices } = await asked(run, { subject: 'ann', relation: 'MEETS' }, 1);
  expect([words, notices]).toEqual(['Ann · meets · ? · 2014-02-25', []]);
  expect(answers[0].evidence.map((event) => Object.values(event))).toEqual([
    events.at(-1),
    events.at(-3),
    events.at(-2),
  ]);
  const earlier = await asked(run, { object: 'Bo', relation: 'meets', time: '2014-02-20' }, 1);
  expect(earlier.answers[0]).toMatchObject({ subject: 'Ann', evidence: [{ time: '2014-01-11' }] });

  const refused = (query) => expect(asked(run, { subject: 'Ann', relation: 'meets', ...query })).rejects;
  await refused({ subject: 'Anne', where: 'q.csv, line 3' }).toThrow(
    'q.csv, line 3: The model knows no entity "Anne". The nearest are "Ann"',
  );
  await refused({ object: 'Bo' }).toThrow('either its subject or its object');
  await refused({ time: '2014-02-30' }).toThrow('must be a date');
  await refused({ text: 'hello' }).toThrow('has no text');
});

test.for([
  ['obama', 'Barack_Obama'],
  ['Barak Obamma', 'Barack_Obama'],
  ['nigeria citizens', 'Citizen_(Nigeria)'],
  ['francois', 'François_Hollande'],
  ['Nigerai', 'Nigeria'],
])('the nearest name to %s is %s', ([typed, name]) => {
  expect(
    nearestNames(['Oman', 'Citizen_(Nigeria)', 'Barack_Obama', 'Nigeria', 'France', 'François_Hollande'], typed)[0],
  ).toBe(name);
});

/** A dark bar on white paper. */
function drawn(isUpright, place, side = 56) {
  const png = new PNG({ width: side, height: side });
  for (let i = 0; i < side * side; i++) {
    const [x, y] = [i % side, Math.floor(i / side)].map((at) => (56 * at) / side);
    const isInk =
      isUpright === 'dot' ? Math.hypot(x - place, y - 44) < 7 : y > 4 && Math.abs((isUpright ? x : y) - place) < 6;
    png.data.fill(isInk ? 0 : 255, 4 * i, 4 * i + 3)[4 * i + 3] = 255;
  }
  return PNG.sync.write(png);
}
const folder = (name, shape) => Array.from({ length: 10 }, (_, i) => [`set/${name}/${i}.png`, drawn(shape, 23 + i)]);

test('a picture of any size is made like those that were learned, to classify or to learn', async () => {
  const dataset = await readAny(Object.fromEntries([...folder('upright', true), ...folder('flat', false)]));
  const first = await trained('own-few', 'upp', { tasks: 1, width: 16, epochs: 6, batch: 4, curvePoints: 0 }, dataset);
  const second = await updated(first, Object.fromEntries(folder('dot', 'dot')));
  const files = given({
    'a.png': drawn(true, 27.5, 112),
    'b.png': drawn(false, 27.5, 90),
    'c.png': drawn('dot', 28, 70),
  });
  const answers = [];
  for (const query of await readQueries(files, expand(second.experiment)[0], second.dataset))
    answers.push((await asked(second, query)).answers[0].class);
  expect(answers).toEqual(['upright', 'flat', 'dot']);
});

test('a table of one column is read line by line, and any other by its separator', async () => {
  const [spec] = expand(presetExperiment('social-playground'));
  const texts = ['PersonX eats, then leaves', 'PersonX runs home'];
  for (const contents of [`Event\n${texts.join('\n')}`, `id,event\n1,"${texts[0]}"\n2,${texts[1]}`])
    expect((await readQueries(given({ 'q.csv': contents }), spec)).map(({ text }) => text)).toEqual(texts);
});

test("a graph's queries are read with a spreadsheet's headings and dates, and no date is passed over", async () => {
  const [[spec], dataset] = [expand(presetExperiment('forecast')), await readAny({ 'a.csv': table(eventsIn(1)) })];
  const read = (text) => readQueries(given({ 'q.csv': text }), spec, dataset);
  expect(
    await read('My questions\nSource Name;Event Text;Target Name;Event Date\nA;meets;;25.4.2014\n;helps;B;\n'),
  ).toMatchObject([
    { subject: 'A', relation: 'meets', object: '', time: '2014-04-25T00:00:00Z', where: 'q.csv, line 3' },
    { subject: '', relation: 'helps', object: 'B', time: undefined },
  ]);
  await expect(read('subject,relation,as of\nA,meets,2014-04-25\n')).rejects.toThrow('has dates under "as of"');
  await expect(read('subject,relation,date\nA,meets,4/5/2014\n')).rejects.toThrow('cannot be told apart');
});
