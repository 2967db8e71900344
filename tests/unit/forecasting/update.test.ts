import { expect, test } from 'vitest';
import { Random } from '../../../src/core/random';
import { packDataset } from '../../../src/datasets/packed';
import { changesBy } from '../../../src/results/update';
import { lines } from '../../support/files';
import { asked, eventsIn, fromTheStart, readAny, SMALL, table, trained, updated } from './support';

const byPlace = ({ record }) =>
  Object.fromEntries(record.cells.map(({ afterTask, onTask, metric, value }) => [[afterTask, onTask, metric], value]));

/** An update lacks only the new task's scores under weights that are gone. */
function expectSameRun(update, whole) {
  const last = whole.record.tasksDone;
  expect(update.jobs[0].from.saved.state.task).toBe(last - 1);
  expect(byPlace(whole)).toMatchObject(byPlace(update));
  expect(update.record.curve).toEqual(whole.record.curve);
  expect(update.weights).toEqual(whole.weights);
  expect(update.record.steps).toBe(whole.record.steps);
  const missing = Object.keys(byPlace(whole)).filter((key) => !(key in byPlace(update)));
  expect(missing.filter((key) => Number(key.split(',')[1]) < last || Number(key.split(',')[0]) >= last - 1)).toEqual(
    [],
  );
}

const MONTHLY = { ...SMALL, window: 'month', tasks: 12 };
const months = (...numbers) => ({ [`month${numbers.at(-1)}.csv`]: table(eventsIn(...numbers)) });

test.for([
  ['full', { model: 'renet' }],
  ['blend', { model: 'counts', optimizerState: 'carried' }],
  ['si+er', { model: 'distmult' }],
  ['ewc', { model: 'renet', lambda: 'auto' }],
  ['recurrence', {}],
])(
  'five months and then the sixth equal one run over six in an open world: %s with %o',
  async ([strategy, changes]) => {
    const run = async (files) =>
      trained('classroom', strategy, { ...MONTHLY, world: 'open', ...changes }, await readAny(files));
    const [update, whole] = [
      await updated(await run(months(1, 2, 3, 4, 5)), months(6)),
      await run(months(1, 2, 3, 4, 5, 6)),
    ];
    expectSameRun(update, whole);
    expect(update.record.outline.taskNames).toEqual(whole.record.outline.taskNames);
    expect(byPlace(update)).toHaveProperty(['0,6,mrr']);
  },
);

test.for([
  ['classroom', MONTHLY],
  ['forecast', SMALL],
])('a closed world gets rows for new entities, update after update: %s', async ([preset, settings]) => {
  const first = await trained(preset, 'full', settings, await readAny(months(3, 4)));
  const second = await updated(first, months(5));
  const third = await updated(second, months(6));
  expectSameRun(second, await fromTheStart(second));
  expect(third.weights).toEqual((await fromTheStart(third)).weights);
  expect(byPlace(third)).toMatchObject(byPlace(first));
  expect((await asked(third, { subject: 'Actor 17', relation: 'blames' })).asked).toBe(
    'Actor 17 · blames · ? · 2014-06-25',
  );
  expect(changesBy([third.record]).at(-1)).toMatchObject({
    isNew: true,
    metric: 'mrr',
    after: byPlace(third)[[third.record.tasksDone, third.record.tasksDone, 'mrr']],
  });

  const bytes = packDataset(third.dataset);
  expect((await readAny({ 'a.dataset': bytes })).updates.map(({ name }) => name)).toEqual(['month5', 'month6']);
  await expect(readAny({ 'a.dataset': bytes.with(99, bytes[99] ^ 1) })).rejects.toThrow('a.dataset is damaged');
});

test('a run that kept only its weights, as format 1 did, is updated from the start to the same model', async () => {
  const model = await trained('classroom', 'full', MONTHLY, await readAny(months(2, 3)));
  const { weights } = await updated(model, months(4));
  await model.runs.saveFinished('full_seed=0', model.record, { weights: model.weights });
  const again = await updated(model, months(4));
  expect([again.jobs[0].from, again.weights]).toEqual([undefined, weights]);
});

test('events that overlap those learned, come before them or are of other data are refused', async () => {
  const model = await trained('classroom', 'ft', MONTHLY, await readAny(months(2, 3)));
  const refused = (files) => expect(updated(model, files)).rejects;
  await refused(months(3, 4)).toThrow(/month4 overlaps .* events at or before 2014-03-24, .* --from 2014-04-10/);
  await refused(months(1)).toThrow('No event in month1 comes after 2014-03-24');
  await refused({
    'ids.txt': lines([
      [0, 0, 1, 400],
      [1, 0, 2, 401],
    ]),
  }).toThrow('has step numbers');
  await refused({ 'a.csv': table(eventsIn(4)).replaceAll('Actor ', '') }).toThrow(
    'Give ids with the files that name them',
  );
  await refused({ 'a.csv': table(eventsIn(4)).replaceAll('Actor ', 'Actor_') }).toThrow(
    `"Actor_0" looks like the model's "Actor 0"`,
  );
  const { notices } = (await updated(model, months(6))).record.outline;
  expect(notices.join(' ')).toMatch(
    /month6 begins at 2014-06-10, long after 2014-03-24.* 18 entities in month6, 6 are new/,
  );
  const storing = await trained('classroom', 'derpp', MONTHLY, await readAny(months(2, 3)));
  await expect(updated(storing, months(4))).rejects.toThrow('derpp stores logits');
  await expect(updated(await trained('points', 'ft', { epochs: 0 }), months(4))).rejects.toThrow('simulated data');
});

test("an update's spellings are the model's, and it may be of one day", async () => {
  const model = await trained('classroom', 'ft', MONTHLY, await readAny(months(2, 3)));
  const day = table(eventsIn(3).map((event) => event.with(3, '2014-03-25')));
  const [neat, shouted] = [
    await updated(model, { 'a.csv': day }),
    await updated(model, { 'a.csv': day.replaceAll('Actor ', 'ACTOR  ') }),
  ];
  expect(shouted.weights).toEqual(neat.weights);
  expect(neat.weights.length).toBe(model.weights.length);
});

function points(...classes) {
  const rows = classes.flatMap((label) => {
    const random = new Random('points', label);
    return Array.from({ length: 30 }, () => [
      10 * Math.cos(label) + random.float(),
      10 * Math.sin(label) + random.float(),
      `c${label}`,
    ]);
  });
  return lines([['x', 'y', 'label'], ...rows], ',');
}
const CLASSES = {
  width: 16,
  epochs: 8,
  batch: 8,
  learningRate: 0.02,
  buffer: 40,
  curvePoints: 1,
  generatorSteps: 2,
  generatorWidth: 4,
};

test.for([
  ['dewc+er-balanced', 'class'],
  ['icarl', 'class'],
  ['dgr', 'class'],
  ['er', 'domain'],
  ['lwf+xdg', 'task'],
])('a classifier learns new classes: %s, scenario %s', async ([strategy, scenario]) => {
  const first = await trained(
    'own-few',
    strategy,
    { ...CLASSES, scenario },
    await readAny({ 'a.csv': points(0, 1, 2, 3) }),
  );
  const second = await updated(first, { 'b.csv': points(4, 5) });
  expectSameRun(second, await fromTheStart(second));
  const { answers } = await asked(second, {
    values: { x: 10 * Math.cos(5) + 0.5, y: 10 * Math.sin(5) + 0.5 },
    task: 'b',
  });
  expect(answers[0].class).toBe(scenario === 'domain' ? 'c1/c3/c5' : 'c5');
  expect(answers[0]).toHaveProperty(strategy === 'icarl' ? 'similarity' : 'probability');
});

test('examples that a classifier has are left out of an update, and other columns are refused', async () => {
  const first = await trained(
    'own-few',
    'er',
    { ...CLASSES, scenario: 'class' },
    await readAny({ 'a.csv': points(0, 1, 2, 3) }),
  );
  const [overlapping, clean] = [
    await updated(first, { 'b.csv': points(3, 4) }),
    await updated(first, { 'b.csv': points(4) }),
  ];
  expect(overlapping.dataset.notices.join()).toContain('30 examples that it has already');
  expect(overlapping.weights).toEqual(clean.weights);
  await expect(updated(first, { 'b.csv': points(1, 2) })).rejects.toThrow("in the model's data already");
  await expect(updated(first, { 'b.csv': points(4).replace('x,', 'w,') })).rejects.toThrow(
    'the model learned from rows of 2 numbers',
  );
});

function diary(things) {
  const rows = things.flatMap((thing) =>
    ['buys', 'sells', 'finds', 'paints', 'loses', 'hides'].map((verb, i) => [
      `PersonX ${verb} a ${thing}`,
      `to ${['own', 'earn', 'use', 'show', 'drop', 'keep'][i]} the ${thing}`,
      i % 2 ? 'glad' : 'sad',
    ]),
  );
  return lines([['event', 'intent', 'reaction'], ...rows], ',');
}

test('a social model learns new events, and gets rows for their words', async () => {
  const settings = { dim: 8, epochs: 1, batch: 16, buffer: 20, curvePoints: 1 };
  const first = await trained(
    'social-playground',
    'dr-emr',
    settings,
    await readAny({ 'home.csv': diary('cup hat pen key bag box map toy'.split(' ')) }),
  );
  await expect(asked(first, { text: 'kayak' })).rejects.toThrow('knows no word');
  const second = await updated(first, { 'sea.csv': diary('kayak oar sail net rope cup'.split(' ')) });
  expect(second.dataset.notices.join()).toContain('6 events that it has already');
  expect(second.weights.length).toBeGreaterThan(first.weights.length);
  expectSameRun(second, await fromTheStart(second));
  const { answers, notices } = await asked(second, { text: 'PersonX buys a kayak today' }, 2);
  expect(answers.map((answer) => Object.keys(answer)[0])).toEqual(['intent', 'intent', 'reaction', 'reaction']);
  expect(notices).toEqual(['The model has not met "today".']);
});
