import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { mean } from '../../../src/core/arrays';
import { finish } from '../../../src/core/work';
import { onDataset, presetExperiment } from '../../../src/experiment/experiment';
import { expand, runKey } from '../../../src/experiment/runs';
import { createGraphProblem, streamOf } from '../../../src/labs/graph/problem';
import { forecastTables } from '../../../src/results/forecasts';
import { lines, refusal } from '../../support/files';
import { eventsIn, readAny, SMALL, table, trained } from './support';

const daily = (from, to) =>
  lines(
    Array.from({ length: to - from }, (_, i) => [from + i, from + i]).flatMap(([day]) => [
      [0, 0, 1, day],
      [1, 0, 2, day],
    ]),
  );
const inFiles = (valid, test) =>
  readAny({ 'g/train.txt': daily(0, valid), 'g/valid.txt': daily(valid, test), 'g/test.txt': daily(test, 20) });
const specOn = (dataset, experiment = presetExperiment('forecast')) => expand(onDataset(experiment, dataset))[0];

function periodsIn(dataset, changes) {
  const { tasks, times } = streamOf(dataset, { ...specOn(dataset).settings, ...changes }, 0);
  return ['train', 'valid', 'test'].map((part) =>
    [Math.min, Math.max].map((end) => end(...Array.from(tasks[0][part], (id) => times[id]))).join(' to '),
  );
}

test("a dataset's own periods are kept, and any other is cut 80/10/10 by time", async () => {
  expect(periodsIn(await inFiles(10, 13))).toEqual(['0 to 9', '10 to 12', '13 to 19']);
  const overlapping = await readAny({
    'g/train.txt': daily(0, 11),
    'g/valid.txt': daily(10, 13),
    'g/test.txt': daily(13, 20),
  });
  for (const dataset of [overlapping, await readAny({ 'all.txt': daily(0, 20) })])
    expect(periodsIn(dataset)).toEqual(['0 to 15', '16 to 17', '18 to 19']);
});

test('the same events in other periods are another run', async () => {
  const [one, other] = [await inFiles(10, 13), await inFiles(12, 15)];
  expect(one.checksum).toBe(other.checksum);
  expect(runKey(specOn(one))).not.toBe(runKey(specOn(other)));
  const dated = await readAny({ 'a.csv': table(eventsIn(1, 2)) });
  expect(specOn(dated, onDataset(presetExperiment('forecast'), one)).settings.validFrom).toBe('');
});

test.for([
  [{ validFrom: '5', testFrom: '' }, 'Set both validFrom and testFrom'],
  [{ validFrom: '9', testFrom: '5' }, 'The validation period has no events'],
  [{ validFrom: '2014-01-01', testFrom: '5' }, 'validFrom must be a step number, not'],
])('periods of %o are refused', async ([changes, message]) => {
  const dataset = await inFiles(10, 13);
  expect(await refusal(Promise.resolve().then(() => periodsIn(dataset, changes)))).toContain(message);
});

test('both ends are ranked, without the other answers of that time, and ties take the mean rank', async () => {
  const files = {
    'g/train.csv': table([
      ['A', 'r', 'B', '2014-01-01'],
      ['A', 'r', 'C', '2014-01-02'],
      ['D', 'r', 'E', '2014-01-01'],
      ['E', 'r', 'D', '2014-01-01'],
    ]),
    'g/valid.csv': table([['A', 'r', 'C', '2014-01-03']]),
    'g/test.csv': table([
      ['A', 'r', 'B', '2014-01-04'],
      ['A', 'r', 'C', '2014-01-04'],
      ['D', 'r', 'B', '2014-01-04'],
    ]),
  };
  const { record } = await trained('forecast', 'recurrence', { backOff: 'off' }, await readAny(files));
  const scores = Object.fromEntries(
    record.cells.filter(({ afterTask }) => afterTask === 1).map(({ metric, value }) => [metric, value]),
  );
  // A's two events rank first both ways. D has only had E, so B ties with three for second. B has only had A, which is left out, so D ties with three for first.
  const novel = [1 / 3.5, 1 / 2.5];
  expect(scores.mrr).toBeCloseTo(mean([1, 1, 1, 1, ...novel]));
  expect(scores).toMatchObject({ repeated_mrr: 1, novel_mrr: mean(novel), rare_mrr: scores.mrr });
  expect(scores).not.toHaveProperty('common_mrr');
});

test('with several tasks, each row is scored on the next window and on the test period', async () => {
  const dataset = await readAny({ 'a.csv': table(eventsIn(1, 2, 3, 4, 5)) });
  const { record, weights } = await trained('forecast', 'ft', { ...SMALL, tasks: 9, window: 'month' }, dataset);
  const { stream, learner } = createGraphProblem(dataset, record.spec.settings, 0);
  const monthOf = (id) => new Date(stream.times[id] * 864e5).getUTCMonth() + 1;
  expect(stream.forecasts.map(({ next }) => [...new Set(Array.from(next, monthOf))].join())).toEqual([
    '2',
    '3',
    '4',
    '4,5',
  ]);
  const lastLearned = Math.max(...stream.tasks.at(-1).train);
  expect(Math.min(...stream.forecasts[3].next)).toBeGreaterThan(lastLearned);
  const cells = record.cells.filter(({ metric }) => metric === 'test_period_mrr');
  expect(cells.map(({ afterTask }) => afterTask)).toEqual([1, 2, 3, 4]);
  const { mrr } = await finish(learner.evaluate(tf.tensor(weights), stream.forecasts[0].test_period));
  expect(cells[3].value).toBe(mrr);
  expect(forecastTables([[record]])[0].cellsOf([record])[0]).toBe(mrr.toFixed(3));
  expect(record.outline.events).toEqual({ used: dataset.times.length, total: dataset.times.length });
  expect(record.outline.notices.join()).toContain('below the diagonal is no forecast');
});

const MODELS = [
  ['ft', { model: 'renet' }],
  ['ft', { model: 'distmult' }],
  ['ft', { model: 'counts' }],
  ['full', { model: 'counts', tasks: 2, topEntities: 10 }],
  ['recurrence', {}],
  ['recurrence', { backOff: 'off' }],
];

test.for(MODELS)('nothing sees the future: %s with %o', async ([strategy, changes]) => {
  const [events, t] = [eventsIn(1, 2, 3), '2014-03-20'];
  const query = ['Actor 1', 'meets', 'Actor 2', t];
  async function logitsWith(change) {
    const dataset = await readAny({ 'a.csv': table([...events.flatMap(change), query]) });
    const settings = { ...SMALL, validFrom: '2014-03-01', testFrom: '2014-03-15', ...changes };
    const { record, weights } = await trained('forecast', strategy, settings, dataset);
    const { stream, learner } = createGraphProblem(dataset, record.spec.settings, 0);
    const { subjects, relations, objects, times, entityNames, relationNames } = stream;
    const event = times.findIndex(
      (time, id) =>
        String([entityNames[subjects[id]], relationNames[relations[id]], entityNames[objects[id]], time]) ===
        String(query.with(3, Date.parse(t) / 864e5)),
    );
    return { entityNames, logits: await finish(learner.logits(tf.tensor(weights), Uint32Array.of(event))) };
  }
  const usual = await logitsWith((event) => [event]);
  // Every event from t on gets other ends, and more come months later.
  const other = ([subject, , object, date]) => [
    [object, 'helps', subject, date],
    ['Actor 1', 'meets', 'Actor 11', date],
    ['Actor 11', 'meets', subject, date.replace('2014-03', '2014-07')],
  ];
  expect(await logitsWith((event) => (event[3] >= t ? other(event) : [event]))).toEqual(usual);
  const justBefore = (event) =>
    event[3] === '2014-03-19' ? [event, ['Actor 1', 'meets', 'Actor 4', event[3]]] : [event];
  if (changes.model !== 'distmult') expect(await logitsWith(justBefore)).not.toEqual(usual);
});
