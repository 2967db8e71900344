import { appendFileSync, cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fileWith, lab, mrrOf, rowsOf, scratch, textOf } from '../support/command';
import { methodSource } from '../support/plugins';
import { quickFlags } from '../support/quick';

test('a method and a model go through a grid, shards, a merge and a report, and an edit needs another folder', async () => {
  const [l1, whole, merged, report] = [join(scratch(), 'l1 é#.mjs'), scratch(), scratch(), scratch()];
  cpSync('examples/l1.mjs', l1);
  const flags = [
    `run ${quickFlags({ model: 'lookup', threshold: '0.001,0.1' })} --strategies l1+er`,
    ['--plugin', l1, '--plugin', 'examples/lookup.mjs'],
  ];
  const shards = [scratch(), scratch()];
  await Promise.all([
    lab(...flags, ['--out', whole]),
    ...shards.map((out, i) => lab(...flags, ['--shard', `${i + 1}/2`, '--out', out])),
  ]);
  expect((await lab('merge', [...shards, '--out', merged])).status).toBe(0);
  expect(textOf(merged, 'scores.csv')).toBe(textOf(whole, 'scores.csv'));
  expect(mrrOf(merged).map(({ threshold }) => threshold)).toEqual([0.001, 0.1]);
  await lab('report', [merged, '--out', report]);
  expect(textOf(report, 'report.md')).toMatch(/L1 anchor \+ random replay .*Threshold = 0.1/);

  appendFileSync(l1, '// An edit.\n');
  expect(await lab(...flags, ['--out', whole])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("the plug-ins' code is"),
  });
});

test("an experiment file's code is not run, a plug-in that fails stops no other run, and check says why", async () => {
  const mark = join(scratch(), 'ran');
  const before = `import { writeFileSync } from 'node:fs'; writeFileSync(${JSON.stringify(mark)}, '');`;
  const source = methodSource(
    'mine',
    "needs: 'classes', consolidate: ({ weights }) => tf.neg(tf.neg(weights))",
    before,
  );
  const methods = [{ name: 'mine', title: 'mine', kind: 'memory', summary: '', citation: '', settings: {} }];
  const settings = { epochs: 1, scenario: 'class' };
  const experiment = {
    preset: 'points',
    strategies: ['mine', 'ft'],
    settings,
    code: [{ name: 'mine.mjs', source, methods, models: [] }],
  };
  const [file, plugin, out] = [fileWith('e.json', JSON.stringify(experiment)), fileWith('mine.mjs', source), scratch()];
  expect((await lab('run', [file, '--out', out])).status).toBe(2);
  expect(existsSync(mark)).toBe(false);

  const [ran, checked] = await Promise.all([
    lab('run --jobs 1', [file, '--plugin', plugin, '--out', out]),
    lab('check', [plugin]),
  ]);
  expect(existsSync(mark)).toBe(true);
  expect(ran).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('mine_seed=0: failed. mine.mjs leaked 1 tensor'),
  });
  expect(rowsOf(out, 'summary.csv')[0].strategy).toBe('ft');
  expect(checked).toMatchObject({ status: 1, stdout: expect.stringContaining('wrong. mine.mjs leaked 1 tensor') });
});
