import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { COMMAND } from '../../scripts/product';
import { fileWith, lab, parseCsv, rowsOf, scratch } from '../support/command';
import { eventsIn, table } from '../unit/forecasting/support';

const FLAGS =
  '--preset forecast --strategies full --set splitBy=chance --set window=month --set tasks=6 --set world=open --set dim=4 --set countUnits=4 --set epochs=6 --set buffer=12';
const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name)));
const lastRow = (folder) =>
  rowsOf(folder, 'scores.csv')
    .filter((row) => row.after_task === 6)
    .map((row) => ({ ...row, data: '' }));

test('a model is updated, though killed on the way, and then asked', async () => {
  const [five, six, whole, moved] = [scratch(), scratch(), scratch(), scratch()];
  const [earlier, june] = [
    fileWith('spring.csv', table(eventsIn(1, 2, 3, 4, 5))),
    fileWith('new.csv', table(eventsIn(6))),
  ];
  await lab('run', FLAGS, ['--data', earlier, '--out', five]);
  await lab('run', FLAGS, ['--data', earlier, june, '--out', whole]);
  const before = contentsOf(five);

  const update = () => lab('update', [five, '--data', june, '--out', six]);
  const killed = update();
  killed.child.stderr.on('data', (text) => String(text).includes('carrying on') && killed.child.kill('SIGKILL'));
  expect((await killed).status).toBe(null);
  expect(contentsOf(five)).toEqual(before);
  expect((await lab('predict', [six], '--subject A --relation B')).stderr).toContain('has not finished');
  const { stdout } = await update();
  expect(stdout).toMatch(/full_seed=0 +MRR +June 2014 \(new\) +0\.\d+ +0\.\d+ +\+0\.\d+/);
  expect(lastRow(six)).toEqual(lastRow(whole));
  expect(contentsOf(five)).toEqual(before);
  expect(await lab('update', [six, '--data', june, '--out', scratch()])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('No event in new comes after'),
  });

  // The updated folder needs none of the files, and can be moved.
  const ask = async (folder) =>
    JSON.parse((await lab('predict', [folder, '--subject', 'actor 17'], '--relation blames --top 3 --json')).stdout);
  const answers = await ask(whole);
  writeFileSync(june, table(eventsIn(7)));
  cpSync(six, moved, { recursive: true });
  rmSync(six, { recursive: true });
  expect(await ask(moved)).toEqual(answers);
  expect(answers.map(Object.keys)).toEqual(Array(3).fill(['object', 'probability', 'evidence']));
  expect((await lab('predict', [whole], '--subject A --relation B')).stderr).toContain('Give it with --data');

  const queries = fileWith('queries.csv', 'Subject;Relation;Object\r\nActor 17;blames;\r\n;meets;Actor 1\r\n');
  const rows = parseCsv((await lab('predict', [moved, '--queries', queries], '--top 3')).stdout);
  expect(rows.map(({ query, kind, rank }) => [query, kind, rank].join())).toEqual(
    ['1,object', '2,subject'].flatMap((query) => [1, 2, 3].map((rank) => `${query},${rank}`)),
  );
  expect(rows[0]).toMatchObject({ answer: answers[0].object, probability: answers[0].probability });

  const script = `import { predict, run, update } from '${resolve(dirname(COMMAND), 'index.js')}';
    const { settings } = ${readFileSync(join(five, 'experiment.json'), 'utf8')};
    const first = await run({ preset: 'forecast', strategies: ['full'], settings, data: [${JSON.stringify(earlier)}] });
    const second = await update(first, { data: [${JSON.stringify(fileWith('new.csv', table(eventsIn(6))))}] });
    const { answers } = await predict(second, { subject: 'Actor 17', relation: 'blames', top: 3 });
    console.log(JSON.stringify([answers, second.changes.length]));`;
  expect(JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', script]))).toEqual([answers, 6]);
});

test("a forecast's ranks of both ends are exported, and score as the run did", async () => {
  const [data, out, scored] = [fileWith('a.csv', table(eventsIn(1, 2, 3))), scratch(), scratch()];
  await lab('run --preset forecast --strategies recurrence --export splits,ranks', ['--data', data, '--out', out]);
  const [ranks, splits] = ['ranks/recurrence_seed=0.csv', 'splits/seed=0.csv'].map((name) => join(out, name));
  await lab('score', [ranks, '--splits', splits, '--out', scored]);
  const scoresIn = (folder) =>
    rowsOf(folder, 'scores.csv')
      .filter(({ after_task, metric }) => after_task === 1 && metric !== 'valid_mrr')
      .map(({ metric, value }) => [metric, value]);
  expect(scoresIn(scored)).toEqual(scoresIn(out));
  expect(scoresIn(scored).flat()).toContain('repeated_mrr');
});
