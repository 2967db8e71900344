import { deepStrictEqual } from 'node:assert';
import * as tf from '@tensorflow/tfjs';
import Papa from 'papaparse';
import { beforeAll, expect, test } from 'vitest';
import { startBackend } from '../../../src/compute/backend';
import { Random } from '../../../src/core/random';
import { finish } from '../../../src/core/work';
import { amend, presetExperiment } from '../../../src/experiment/experiment';
import { labOf } from '../../../src/experiment/labs';
import { expand } from '../../../src/experiment/runs';
import { canRunIn } from '../../../src/experiment/strategies';
import { designStudy } from '../../../src/experiment/studies';
import probes from '../../../src/labs/classification/probes';
import { methods } from '../../../src/methods';
import { resultFiles } from '../../../src/results/csv';
import { emptyRecord, reduce } from '../../../src/results/record';
import { analyseStudy } from '../../../src/results/study';
import { Problems } from '../../../src/runtime/problems';
import { Trainer } from '../../../src/runtime/trainer';
import { runToEnd, startRun } from '../../../src/training/loop';
import { loadState, saveState } from '../../../src/training/state';
import { lowestOnCurves, matrixOf } from '../../../src/training/summary';
import { release } from '../../../src/training/tensor-tree';
import { expectClose } from '../../support/close';
import { socialRun } from '../../support/social';
import { ending, tinyRun } from '../../support/tiny';
import { classRun, classSpec, TINY_CLASSES } from './support';

beforeAll(() => startBackend('wasm'));

const HERE = methods.all.map(({ name }) => name).filter((name) => canRunIn(name, labOf({ lab: 'classification' })));
const TASK = { scenario: 'task' };

async function recordOf(spec, job) {
  const trainer = new Trainer();
  let record = reduce(emptyRecord(spec), {
    type: 'begun',
    outline: await trainer.begin({ spec, snapshotBytes: 1e8, ...job }),
  });
  const frames = [];
  for (let update; (update = await trainer.advance()); record = reduce(record, update)) frames.push(update.frame);
  return { record, frames: frames.filter(Boolean) };
}

test('every method runs here but those that need a graph or social events', () => {
  expect(methods.all.map(({ name }) => name).filter((name) => !HERE.includes(name))).toEqual([
    'a-emr',
    'dr-emr',
    'patterns',
  ]);
});

test.each([
  ...HERE.map((name) => [name, name === 'xdg' ? TASK : {}]),
  ['lwf+dgr', TASK],
  ['si+derpp+xdg', TASK],
  ['icarl+merge', { keepEpoch: 'best' }],
  ['ewc+xdg', { ...TASK, lambda: 'auto' }],
])('%s with %o differs from ft, resumes exactly, and leaves no tensor if abandoned', async (strategy, settings) => {
  const before = tf.memory().numTensors;
  const run = await classRun(strategy, settings);
  const unbroken = await ending(run);
  expect(unbroken.weights).not.toEqual((await ending(await classRun('ft', settings))).weights);

  const [state, moments] = [startRun(run), []];
  for await (const _ of runToEnd(run, state)) moments.push(structuredClone(await saveState(state)));
  release(state);
  for (const share of [0.2, 0.45, 0.7, 0.95]) {
    const place = Math.floor(share * moments.length);
    deepStrictEqual(await ending(await classRun(strategy, settings), loadState(moments[place])), unbroken);
    const abandoned = startRun(run);
    const work = runToEnd(run, abandoned);
    for (let i = 0; i <= place; i++) await work.next();
    await work.return();
    release(abandoned);
  }
  expect(tf.memory().numTensors).toBe(before);
});

test.each([
  ['icarl', 'points', {}, /icarl answers by the nearest mean .* scenario=class/],
  ['xdg', 'digits', {}, /xdg chooses hidden units by the task.* scenario=task/],
  ['dgr', 'playground', {}, /dgr generates its examples.* temporal-graph lab/],
  ['derpp', 'playground', { world: 'open' }, /derpp stores logits/],
  ['derpp', 'social-playground', {}, /derpp stores logits.* social-events lab/],
])('%s says why it cannot run with %s and %o', (strategy, preset, settings, reason) =>
  expect(() => classSpec(strategy, settings, preset)).toThrow(reason),
);

test('iCaRL refuses a buffer with no room for a class', async () =>
  expect(ending(await classRun('icarl', { buffer: 5 }))).rejects.toThrow('buffer must be 6 or more'));

test('generative replay stores no example, and XdG leaves on the share that it should', async () => {
  expect((await recordOf(classSpec('dgr', TINY_CLASSES))).record.storedEvents).toBe(0);
  const masks = (await ending(await classRun('xdg', { ...TASK, gated: 0.75 }))).kept.xdg;
  expect(
    masks.map((mask) => [mask.slice(0, 8), mask.slice(8)].map((layer) => layer.filter(Boolean).length)).flat(),
  ).toEqual(Array(6).fill(2));
  expect(new Set(masks.map(String)).size).toBe(3);
});

test('shrink and perturb acts once before each later task', async () => {
  const endOf = async (settings) =>
    (await ending(await classRun('shrink-perturb', { epochs: 0, width: 60, ...settings }))).weights.values;
  const start = await endOf({ shrink: 0, perturb: 0 });
  expectClose(
    await endOf({ shrink: 0.5, perturb: 0 }),
    start.map((weight) => weight / 4),
  );
  const noise = await endOf({ shrink: 1, perturb: 0.3 });
  expect(Math.hypot(...noise) / Math.sqrt(noise.length)).toBeCloseTo(0.3, 1);
});

test("on a graph, stored logits come back in the rows of their queries, as the teacher's would", async () => {
  const run = tinyRun('ft', { dropout: 0 });
  const [{ weights }, ids] = [startRun(run), run.tasks[1].train.subarray(0, 20)];
  const teacher = tf.mul(weights, 2);
  const seenWith = (term) => {
    let seen;
    const onLogits = (outputs) => ((seen = outputs.teacher.dataSync()), tf.sum(outputs.logits));
    run.learner.gradient(weights, [{ ids, weight: 1, onLogits, ...term }], new Random());
    return seen;
  };
  expectClose(seenWith({ teacherLogits: await finish(run.learner.logits(teacher, ids)) }), seenWith({ teacher }));
});

test.each(['er-balanced', 'lwf', 'shrink-perturb'])('%s runs on social events', async (strategy) => {
  const quick = { epochs: 1, curvePoints: 0 };
  const [own, plain] = [await ending(await socialRun(strategy, quick)), await ending(await socialRun('ft', quick))];
  expect(own.weights.values.every(Number.isFinite)).toBe(true);
  expect(own.weights).not.toEqual(plain.weights);
});

test('the lowest scores, worked on paper', () => {
  const curve = [
    [1, 0.5, 0.1],
    [1, 1, 0.9],
    [1, 1.2, 0.4],
    [1, 3, 0.8],
    [2, 1.5, 0],
    [2, 2, 0.6],
    [2, 3, 0.7],
    [3, 3, 0.2],
  ].map(([onTask, position, value]) => ({ onTask, position, value, metric: 'm' }));
  expect(lowestOnCurves(curve, 'm')).toBe(0.5);
});

test.each([
  ['points', TINY_CLASSES, 'min_accuracy'],
  ['playground', { tasks: 2, epochs: 1, dim: 4, topEntities: 30 }, 'min_mrr'],
])('summary.csv of %s has the lowest score only if steps are scored', async (preset, settings, name) => {
  const experiment = amend(presetExperiment(preset), {
    strategies: ['er'],
    settings: { ...settings, scoreEvery: [0, 1] },
  });
  const records = [];
  for (const spec of expand(experiment)) records.push((await recordOf(spec)).record);
  const rows = Papa.parse(resultFiles(experiment, records)['summary.csv'], { header: true }).data.filter(
    ({ metric }) => metric === name,
  );
  expect(rows.map(({ scoreEvery, average }) => [scoreEvery, Number(average)])).toEqual([
    ['1', lowestOnCurves(records[1].curve, name.replace('min', 'sample'))],
  ]);
});

test('scoring only the newest task gives the diagonal of the whole matrix, and nothing else', async () => {
  const matrixWith = async (scored) =>
    matrixOf((await recordOf(classSpec('ft', { ...TINY_CLASSES, scored }))).record.cells, 'accuracy');
  const [whole, newest] = [await matrixWith('all'), await matrixWith('newest')];
  expect(newest.flat()).toEqual([1, 2, 3].map((task) => whole[task][task - 1]));
});

test('a unit is dead if no example turns it on', async () => {
  const { learner, tasks } = await classRun('ft', { layers: 1, width: 4 });
  // After the 2 × 4 weights come the four biases.
  const weights = tf.tensor1d(new Float32Array(learner.weightCount).map((_, i) => Number(i === 9)));
  expect((await finish(learner.evaluate(weights, tasks[0].test))).dead_units).toBe(0.75);
});

test('the table of scenarios has each method only where it can run', () => {
  const runs = expand(designStudy('scenarios', presetExperiment('points')));
  const scenariosOf = (name) =>
    runs.filter(({ strategy }) => strategy === name).map(({ settings }) => settings.scenario);
  expect(['ft', 'icarl', 'xdg'].map(scenariosOf)).toEqual([['task', 'domain', 'class'], ['class'], ['task']]);
});

async function studied(name, changes) {
  const records = [];
  for (const spec of expand(amend(designStudy(name, presetExperiment('points')), changes)))
    records.push((await recordOf(spec)).record);
  return analyseStudy(name, records);
}

test('with perfect replay, the first task dips early in the second, and recovers', async () => {
  const { chart, findings } = await studied('stability-gap', {
    strategies: ['upp'],
    settings: { examplesPerTask: 300, tasks: 2, scoreEvery: 1 },
  });
  const scores = chart.lines[0].points.map(({ mean }) => mean);
  const [before, lowest] = [scores[chart.ticks.indexOf('0')], Math.min(...scores)];
  expect(before - lowest).toBeGreaterThan(0.1);
  expect(scores.at(-1) - lowest).toBeGreaterThan(0.1);
  expect(findings[0].gap.mean).toBeGreaterThan(0.1);
});

test.each([
  ['ft', {}],
  ['icarl', {}],
  ['xdg', TASK],
])("with %s, the views answer as the run's own scores did", async (strategy, settings) => {
  const spec = classSpec(strategy, { ...TINY_CLASSES, epochs: 6, ...settings });
  const [{ record }, problem] = [await recordOf(spec), await new Problems().of(spec)];
  const matrix = matrixOf(record.cells, 'accuracy');
  for (const snapshot of record.snapshots) {
    const wanted = matrix[snapshot.task].slice(0, snapshot.task);
    expect((await probes.surface(problem, snapshot)).scores.map(({ accuracy }) => accuracy)).toEqual(wanted);
    const { classes, answers, counts } = await probes.confusion(problem, snapshot);
    const right = classes.map((name, row) => counts[row][answers.indexOf(name)]);
    expect(wanted.map((_, task) => (right[2 * task] + right[2 * task + 1]) / 100)).toEqual(wanted);
  }
});

test('frames show every few steps of a run, end at its last weights, and change no result', async () => {
  const spec = classSpec('er', TINY_CLASSES);
  const [plain, { record, frames }] = [await recordOf(spec), await recordOf(spec, { stepsPerFrame: 2 })];
  expect(plain.frames).toEqual([]);
  expect(Math.max(...frames.map(({ steps }, i) => steps - (frames[i - 1]?.steps ?? 0)))).toBe(2);
  expect(frames.at(-1).weights).toEqual(plain.record.snapshots[2].weights);
  expect(record.cells).toEqual(plain.record.cells);
  expect(record).not.toHaveProperty('frames');
});
