import * as tf from '@tensorflow/tfjs';
import { afterEach, expect, test } from 'vitest';
import { memoryStore } from '../../../src/core/store';
import { amend, presetExperiment } from '../../../src/experiment/experiment';
import { expand } from '../../../src/experiment/runs';
import { labProbes } from '../../../src/labs/probes';
import { Archive } from '../../../src/persistence/archive';
import { emptyRecord } from '../../../src/results/record';
import { Probes, remoteProbes } from '../../../src/runtime/probes';
import { RunScheduler } from '../../../src/runtime/scheduler';
import { inProcessPool } from '../../support/in-process';
import { TINY, tinyWorld } from '../../support/tiny';

const dataset = tinyWorld();
const runsOf = (strategies, settings = {}) =>
  expand({
    ...amend(presetExperiment('playground'), { strategies, settings: { ...TINY, ...settings } }),
    data: dataset,
  });
const results = ({ records }) =>
  records.map(({ cells, curve, snapshots, steps }) => ({ cells, curve, snapshots, steps }));

const opened = [];
afterEach(() => opened.splice(0).forEach((bench) => bench.close()));

function open(workers = 1, archive = new Archive()) {
  const { pool, jobs, crashes } = inProcessPool(workers);
  let check = () => undefined;
  const bench = new RunScheduler(pool, archive, () => check());
  opened.push({ close: () => [bench.stop(), pool.close()] });
  const until = (condition) =>
    new Promise((resolve) => (check = () => condition(bench.view()) && resolve(bench.view()))());
  const reach = (wanted) => until(({ mode }) => mode === wanted);
  const complete = async (runs) => {
    await bench.select(runs, { dataset });
    return reach('finished');
  };
  return { bench, pool, jobs, crashes, until, reach, complete };
}

test('sharing a first task never changes a result', async () => {
  const strategies = ['ft', 'er', 'dewc', 'full', 'upp'];
  const { complete, jobs } = open();
  const shared = results(await complete(runsOf(strategies)));
  expect(jobs.map(({ from }) => from?.saved.state.phase)).toEqual([undefined, ...Array(4).fill('consolidating')]);
  for (const [i, strategy] of strategies.entries())
    expect(results(await open().complete(runsOf([strategy])))).toEqual([shared[i]]);
});

test('a change retrains only what it affects, and an earlier result comes back with no training', async () => {
  const { complete, jobs } = open();
  const first = results(await complete(runsOf(['er', 'dewc'])));
  await complete(runsOf(['er', 'dewc'], { lambda: 1 }));
  expect(results(await complete(runsOf(['er', 'dewc'])))).toEqual(first);
  expect(jobs.map(({ spec }) => spec.strategy)).toEqual(['er', 'dewc', 'dewc']);
});

test('a change cancels stale work, and frees its tensors', async () => {
  const { bench, until, complete } = open();
  await complete(runsOf(['ft']));
  const tensors = tf.memory().numTensors;
  await bench.select(runsOf(['ft'], { epochs: 1000 }), { dataset });
  bench.play();
  await until(({ records }) => records[0].steps > 0);
  await complete(runsOf(['er']));
  expect(tf.memory().numTensors).toBe(tensors);
});

test('pausing and stepping give the results of an unbroken run, with more runs than workers', async () => {
  const runs = runsOf(['ft', 'full', 'er'], { epochs: 15, tasks: 6 });
  const unbroken = results(await open().complete(runs));
  const { bench, until, reach } = open();
  await bench.select(runs, { dataset });
  await until(({ records }) => records[0].status === 'running');
  bench.pause();
  const { records } = await until(({ records }) => records[0].status === 'parked');
  const learned = records[0].cells.at(-1)?.afterTask ?? 0;
  for (const tasks of [learned + 1, learned + 2]) {
    bench.step();
    expect((await reach('paused')).records.map(({ tasksDone }) => tasksDone)).toEqual([tasks, tasks, tasks]);
  }
  bench.play();
  expect(results(await reach('finished'))).toEqual(unbroken);
});

test('after a reload, a paused run waits and a resumed one carries on', async () => {
  const [runs, store] = [runsOf(['ft'], { epochs: 1000 }), memoryStore()];
  const { bench, until } = open(1, new Archive(store));
  const modeAfterReload = async () => {
    const other = open(1, new Archive(store)).bench;
    await other.select(runs, { dataset });
    const { mode } = other.view();
    other.pause();
    return mode;
  };
  await bench.select(runs, { dataset });
  bench.play();
  await until(({ records }) => records[0].steps > 0);
  bench.pause();
  const [{ steps }] = (await until(({ records }) => records[0].status === 'parked')).records;
  expect(await modeAfterReload()).toBe('paused');
  bench.play();
  await until(({ records }) => records[0].steps > steps);
  expect(await modeAfterReload()).toBe('running');
});

test('a run that diverges, or that ends every worker that it is given, fails alone', async () => {
  const { bench, until, reach, crashes } = open();
  await bench.select(runsOf(['ft'], { learningRate: [0.01, 1e30, 0.02], epochs: 12 }), { dataset });
  await until(({ records }) => {
    if (records[0].status === 'running') crashes.at(-1)(new Error('Out of memory.'));
    return records[0].failure;
  });
  const { records } = await reach('finished');
  expect(records.map(({ failure }) => failure)).toEqual([
    'Out of memory.',
    expect.stringContaining('stopped being finite'),
    undefined,
  ]);
  expect(records[2].status).toBe('finished');
});

test.each([
  ['running', {}],
  ['running', { seeds: [7], settings: { lambda: 1000, alpha: 0.5, buffer: 50 } }],
  ['ready', { settings: { epochs: 7 } }],
  ['ready', { settings: { lambda: [1, 10] } }],
  ['ready', { strategies: ['upp'] }],
])('on a machine that seems slow, only the first screen starts by itself: %s with %j', async (mode, changes) => {
  const { bench, pool } = open();
  const estimate = pool.estimate.bind(pool);
  pool.estimate = async (...asked) => ({ ...(await estimate(...asked)), timing: { trained: 1, scored: 1 } });
  await bench.select(expand(amend(presetExperiment('playground'), changes)));
  expect(bench.view().mode).toBe(mode);
});

test('the time of a run is estimated with its training, even after one with no epochs', async () => {
  const { bench, complete } = open();
  await complete(runsOf(['ft'], { epochs: 0 }));
  await bench.select(runsOf(['ft'], { epochs: 1000 }), { dataset });
  expect(bench.view().estimate.timing.trained).toBeGreaterThan(0);
});

test('a run that would not fit is refused, with the setting to lower', async () => {
  const { bench } = open();
  await bench.select(runsOf(['ft'], { dim: 1024, history: 100, batch: 16_384 }), { dataset });
  expect(bench.view()).toMatchObject({ mode: 'refused', refusal: expect.stringMatching(/does not fit.*Lower batch/) });
});

test("the picture shows the memory's own clusters and picks", async () => {
  const [record] = (await open().complete(runsOf(['cer'], { buffer: 4, smallestCluster: 3 }))).records;
  const probes = new Probes(labProbes);
  probes.load(dataset);
  const picture = await remoteProbes(probes, record.spec).picture(record.spec, record.snapshots[0]);
  expect(picture.clusters).toBeGreaterThanOrEqual(4);
  const keptFrom = picture.marks.filter(({ kept }) => kept > 0).map(({ cluster }) => cluster);
  expect(new Set(keptFrom.filter((cluster) => cluster >= 0)).size).toBe(4);
  expect(picture.kept).toBe(4);
});

test("a task's weights are stored before its checkpoint, so a reload between them loses neither", async () => {
  const written = [];
  const logged = (name) => ({ ...memoryStore(), put: async () => void written.push(name) });
  const event = {
    type: 'update',
    status: 'running',
    checkpoint: {},
    snapshot: { task: 1, weights: new Float32Array(1) },
  };
  await new Archive(logged('checkpoint'), logged('snapshot')).saveEvent('key', emptyRecord({}), event);
  expect(written).toEqual(['snapshot', 'checkpoint']);
});
