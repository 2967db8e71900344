import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMAND } from '../../scripts/product';
import { mean } from '../../src/core/arrays';
import { lab, mrrOf, rowsOf, scratch, textOf } from '../support/command';
import { quickFlags } from '../support/quick';

const QUICK = quickFlags({ tasks: 3, batch: 32 });

function expectSameResults(folder, other) {
  for (const name of ['scores.csv', 'curves.csv', 'experiment.json'])
    expect(textOf(folder, name)).toBe(textOf(other, name));
  const timeless = (from) => rowsOf(from, 'summary.csv').map((row) => ({ ...row, seconds: 0 }));
  expect(timeless(folder)).toEqual(timeless(other));
}

test("the manual's GNU parallel recipe gives the unsharded result", async ({ skip }) => {
  if (!String(spawnSync('parallel', ['--version']).stdout).includes('GNU parallel'))
    skip('GNU parallel is not installed.');
  const folder = scratch();
  const [experiment, recipe] = [...readFileSync('docs/clusters.md', 'utf8').matchAll(/```\w+\n([^]*?)```/g)].map(
    ([, code]) => code,
  );
  writeFileSync(join(folder, 'sweep.json'), experiment);
  writeFileSync(join(folder, 'forgetting-lab'), `#!/bin/sh\nexec "${process.execPath}" "${COMMAND}" "$@"\n`);
  chmodSync(join(folder, 'forgetting-lab'), 0o755);
  const env = { ...process.env, PATH: folder + delimiter + process.env.PATH, PARALLEL_HOME: folder };
  execFileSync('sh', ['-ec', recipe], { cwd: folder, env, stdio: 'pipe' });

  await lab('run', [join(folder, 'sweep.json'), '--out', join(folder, 'whole')]);
  expect(mrrOf(join(folder, 'merged'))).toHaveLength(6);
  expectSameResults(join(folder, 'merged'), join(folder, 'whole'));
});

test('merge names the runs that are missing, refuses another experiment, and then joins a study', async () => {
  const [first, second, other, whole] = [scratch(), scratch(), scratch(), scratch()];
  const merged = join(scratch(), 'merged');
  const study = `run --study ewc-variants --seeds 0,1 ${QUICK}`;
  await lab(`${study} --shard 1/2`, ['--out', first]);
  const incomplete = await lab('merge', [first, '--out', merged]);
  expect(incomplete.status).toBe(2);
  expect(incomplete.stderr.match(/\S+_seed=\d/g)).toEqual([
    'ewc_seed=0',
    'ewc-permuted_seed=0',
    'ewc_seed=1',
    'ewc-permuted_seed=1',
  ]);
  await lab(`${study} --lambda 2 --shard 8/8`, ['--out', other]);
  expect(await lab('merge', [first, other, '--out', merged])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('lambda is 2 there'),
  });
  expect(existsSync(merged)).toBe(false);

  await lab(`${study} --shard 2/2`, ['--out', second]);
  const [joined, unsharded] = [
    await lab('merge', [first, second, '--out', merged]),
    await lab(study, ['--out', whole]),
  ];
  expect([joined.status, joined.stdout]).toEqual([0, unsharded.stdout]);
  expectSameResults(merged, whole);
  for (const name of ['study.csv', 'study.svg']) expect(textOf(merged, name)).toBe(textOf(whole, name));
});

test("a study's findings are the paired differences of its summary", async () => {
  const out = scratch();
  const { stdout } = await lab(`run --study ablation --seeds 0,1 ${QUICK}`, ['--out', out]);
  expect(stdout).toMatch(/Ablation on Simulated world[^]*cer above er/);
  const averages = (name) =>
    mrrOf(out)
      .filter(({ strategy }) => strategy === name)
      .map(({ average }) => average);
  const gaps = averages('full').map((value, seed) => value - averages('dewc')[seed]);
  expect(rowsOf(out, 'study.csv').find(({ row }) => row === 'full above dewc')).toMatchObject({
    mean: expect.closeTo(mean(gaps), 12),
    margin: expect.closeTo((12.706 * Math.abs(gaps[0] - gaps[1])) / 2, 9),
  });
  expect(textOf(out, 'study.svg').match(/<polyline/g)).toHaveLength(5);
});

test('exported ranks join the split and give the scores, even for a run that finished without them', async () => {
  const out = scratch();
  const command = `run --strategies er --set filter=time ${QUICK}`;
  await lab(command, ['--out', out]);
  await lab(`${command} --export splits,ranks`, ['--out', out]);
  const [split, ranks] = [rowsOf(out, 'splits/seed=0.csv'), rowsOf(out, 'ranks/er_seed=0.csv')];
  const cells = rowsOf(out, 'scores.csv').filter((cell) => cell.metric === 'mrr' && cell.after_task > 0);
  expect(cells).toHaveLength(9);
  for (const { after_task, on_task, value } of cells) {
    const own = ranks.filter((row) => row.after_task === after_task && row.on_task === on_task);
    expect(own.map(({ event }) => event)).toEqual(
      split.filter(({ task, part }) => task === on_task && part === 'test').map(({ event }) => event),
    );
    expect(mean(own.map(({ rank }) => 1 / rank))).toBeCloseTo(value, 10);
  }
});

test.each([
  ['icews-m', 13, 0.5, 3000],
  ['icews-2m', 13, 0.5, 5000],
  ['gdelt', 21, 0.6, 3000],
])('the preset %s cuts dated events into %i calendar tasks', async (preset, tasks, trainShare, buffer) => {
  const folder = scratch();
  const day = (i) => new Date(Date.UTC(2015, 0, 1 + Math.floor(i / 5))).toISOString().slice(0, 10);
  writeFileSync(
    join(folder, 'events.csv'),
    Array.from({ length: 4500 }, (_, i) => `a${i % 5},r,b${i % 3},${day(i)}\n`).join(''),
  );
  const out = join(folder, 'out');
  await lab(`run --preset ${preset} --jobs 1 --set epochs=1 --set dim=4 --set curvePoints=0 --export splits`, [
    '--data',
    join(folder, 'events.csv'),
    '--out',
    out,
  ]);
  const split = rowsOf(out, 'splits/seed=0.csv');
  expect(split.at(-1).task).toBe(tasks);
  expect(split.filter(({ part }) => part === 'train').length / split.length).toBeCloseTo(trainShare, 1);
  expect(
    split
      .map(({ time }) => time)
      .sort()
      .at(-1),
  ).toBe({ 'icews-m': '2016-01-31', 'icews-2m': '2017-02-28', gdelt: '2015-01-21' }[preset]);
  expect(mrrOf(out).at(-1)).toMatchObject({ strategy: 'full', lambda: 10, alpha: 0.9, buffer });
});
