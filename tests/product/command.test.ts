import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../../scripts/product';
import { lab, mrrOf, rowsOf, scratch, textOf } from '../support/command';

const QUICK = '--set epochs=1 --set tasks=2';

function writeEvents(path, count = 60) {
  writeFileSync(path, Array.from({ length: count }, (_, i) => `a${i % 5}\tr${i % 2}\tb${i % 3}\t${i}\n`).join(''));
  return [path];
}

test('on playground, ft forgets and full wins back more than half of it, on every seed tried', async () => {
  const out = scratch();
  const seeds = [0, 1, 2, 3, 4, 5, 1234, 4294967295];
  const { status, stdout } = await lab(`run --seeds ${seeds}`, ['--out', out]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Simulated world[^]*\nft +8 [^]*\nfull +8 /);
  for (const seed of seeds) {
    const [ft, full] = mrrOf(out).filter((row) => row.seed === seed);
    expect(ft.bwt).toBeLessThan(-0.15);
    expect(full.bwt).toBeGreaterThan(ft.bwt / 2);
  }
});

test('the files have the promised columns, and the summary follows from the scores', async () => {
  const out = scratch();
  await lab(`run --strategies ft,dewc+er --lambda 1,3 --set dim=4,8 ${QUICK}`, ['--out', out]);
  const header = (name) => textOf(out, name).split('\r\n')[0];
  expect(header('scores.csv')).toMatch(/^run,strategy,seed,after_task,on_task,metric,value,/);
  expect(header('curves.csv')).toMatch(/^run,step,on_task,metric,value,/);
  expect(header('summary.csv')).toMatch(
    /^run,strategy,seed,metric,average,current,bwt,fwt,forgetting,lambda,alpha,buffer,stored_events,steps,seconds,backend,dim,/,
  );

  const summary = mrrOf(out);
  expect(summary.map(({ dim, lambda }) => [dim, lambda])).toEqual([
    [4, null],
    [8, null],
    [4, 1],
    [4, 3],
    [8, 1],
    [8, 3],
  ]);
  const last = summary.at(-1);
  const [, , p11, , p21, p22] = rowsOf(out, 'scores.csv')
    .filter(({ run, metric }) => run === last.run && metric === 'mrr')
    .map(({ value }) => value);
  expect(last).toMatchObject({
    average: (p21 + p22) / 2,
    current: p22,
    bwt: p21 - p11,
    stored_events: 400,
    filter: 'raw',
    data: 'Simulated world',
  });
  expect(last.fisher).toMatch(/sampled-labels/);
});

test('with one task, the figures that need two are empty', async () => {
  const out = scratch();
  await lab('run --strategies ft --set epochs=1 --set tasks=1', ['--out', out]);
  expect(mrrOf(out)[0]).toMatchObject({ bwt: null, fwt: null, forgetting: null });
});

test('a killed command carries on, to the same scores', async () => {
  const [whole, broken] = [scratch(), scratch()];
  const command = 'run --jobs 1 --set epochs=3';
  await lab(command, ['--out', whole]);
  const doomed = lab(command, ['--out', broken]);
  doomed.child.stderr.on(
    'data',
    (text) => String(text).includes('full_seed=0: task 2') && doomed.child.kill('SIGKILL'),
  );
  expect((await doomed).status).toBe(null);

  const { stderr } = await lab(command, ['--out', broken]);
  expect(stderr).toContain('1 of 2 runs are finished already');
  expect(stderr).not.toContain('task 2 of');
  for (const name of ['scores.csv', 'curves.csv']) expect(textOf(broken, name)).toBe(textOf(whole, name));
});

test('an experiment file repeats its run, flags override it, and changed data is noticed', async () => {
  const folder = scratch();
  const [first, second, third] = ['1', '2', '3'].map((name) => join(folder, name));
  const data = writeEvents(join(folder, '=mine.tsv'));
  await lab(`run --buffer 7 ${QUICK} --data`, data, ['--out', first]);
  const file = [join(first, 'experiment.json')];
  await lab('run', file, ['--out', second]);
  expect(textOf(second, 'scores.csv')).toBe(textOf(first, 'scores.csv'));
  await lab('run', file, '--strategies er', ['--out', third]);
  expect(mrrOf(third)).toMatchObject([{ strategy: 'er', buffer: 7, data: "'=mine" }]);

  writeEvents(data[0], 61);
  expect(await lab('run', file, ['--out', join(folder, '4')])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is not the data'),
  });
});

test('a folder with other results is refused and left as it is', async () => {
  const out = scratch();
  await lab(`run ${QUICK}`, ['--out', out]);
  const contents = () => readdirSync(out).map((name) => name === 'state' || textOf(out, name));
  const before = contents();
  expect(await lab(`run ${QUICK} --lambda 2`, ['--out', out])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('lambda is 10 there and 2 here'),
  });
  expect(contents()).toEqual(before);

  const strangers = join(out, 'other');
  mkdirSync(strangers);
  writeFileSync(join(strangers, 'scores.csv'), 'mine');
  expect((await lab(`run ${QUICK}`, ['--out', strangers])).status).toBe(2);
  expect(textOf(strangers, 'scores.csv')).toBe('mine');
});

test('a run that diverges ends with a message, and the others go on', async () => {
  const out = scratch();
  const { status, stderr } = await lab(`run --strategies ft --jobs 1 --set learningRate=1e30,0.01 ${QUICK}`, [
    '--out',
    out,
  ]);
  expect(status).toBe(1);
  expect(stderr).toContain('The loss stopped being finite');
  expect(mrrOf(out).map(({ learningRate }) => learningRate)).toEqual([0.01]);
});

test.each([
  ['run --alpha 2', 'alpha must be a number from 0 to 1'],
  ['run --strategies magic', 'no strategy "magic"'],
  ['run --preset classroom', '--data'],
  ['run --preset none', 'no preset "none"'],
  ['run --data nowhere', 'nowhere cannot be read'],
  ['run --set dim', '--set takes key=value'],
  ['run --jobs 0', '--jobs'],
  ['run --colour red', '--colour'],
  ['run missing.json', 'missing.json cannot be read'],
  ['run --set dim=1024 --set history=100 --set batch=16384', 'Lower batch'],
])('%s is a mistake, with status 2, no stack trace and nothing written', async (command, cause) => {
  const out = join(scratch(), 'out');
  const { status, stdout, stderr } = await lab(command, ['--out', out]);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect(existsSync(out)).toBe(false);
});

test('inspect prints what a file holds', async () => {
  const path = join(scratch(), 'events.csv');
  writeFileSync(path, 'a,r,b,2020-03-01\na,r,b,2020-03-01\nb,r,c,2019-12-31\nb,r,d,\n');
  expect(JSON.parse((await lab('inspect --json', [path])).stdout)).toMatchObject({
    ...{ kind: 'temporal-graph', events: 2, duplicates: 1, skipped: 1 },
    ...{ entities: 3, relations: 1, first: '2019-12-31', last: '2020-03-01' },
  });
});

test('serve gives the page on loopback, and nothing outside the site', async () => {
  const { url, stop } = await serveSite();
  onTestFinished(stop);
  const { hostname, port } = new URL(url);
  const statusOf = (path) =>
    new Promise((resolve) => get({ hostname, port, path }, (response) => resolve(response.resume().statusCode)));
  expect(hostname).toBe('127.0.0.1');
  expect(await Promise.all(['/', '/../command/main.js', '/%2e%2e/command/main.js'].map(statusOf))).toEqual([
    200, 404, 404,
  ]);
  expect(await lab(`serve --port ${port}`)).toMatchObject({ status: 2, stderr: expect.stringContaining('is in use') });
});
