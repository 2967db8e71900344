import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../../scripts/product';
import { expectClose } from '../support/close';
import { fileWith, lab, labWith, mrrOf, scratch, textOf, vulkanOrSkip } from '../support/command';
import { quickFlags } from '../support/quick';

function writeEvents(path, count = 60) {
  writeFileSync(path, Array.from({ length: count }, (_, i) => `a${i % 5}\tr${i % 2}\tb${i % 3}\t${i}\n`).join(''));
  return [path];
}

test('with one task, the figures that need two are empty', async () => {
  const out = scratch();
  await lab(`run --strategies ft ${quickFlags({ tasks: 1 })}`, ['--out', out]);
  expect(mrrOf(out)[0]).toMatchObject({ bwt: null, fwt: null, forgetting: null });
});

test('an experiment file repeats its run, flags override it, and changed data is noticed', async () => {
  const folder = scratch();
  const [first, second, third] = ['1', '2', '3'].map((name) => join(folder, name));
  const data = writeEvents(join(folder, '=mine.tsv'));
  await lab(`run --buffer 7 ${quickFlags()} --data`, data, ['--out', first]);
  const file = [join(first, 'experiment.json')];
  await lab('run --jobs 1', file, ['--out', second]);
  expect(textOf(second, 'scores.csv')).toBe(textOf(first, 'scores.csv'));
  await lab('run --jobs 1', file, '--strategies er', ['--out', third]);
  expect(mrrOf(third)).toMatchObject([{ strategy: 'er', buffer: 7, data: "'=mine" }]);

  writeEvents(data[0], 61);
  expect(await lab('run --jobs 1', file, ['--out', join(folder, '4')])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is not the data'),
  });
});

test('a folder with other results is refused and left as it is', async () => {
  const out = scratch();
  await lab(`run ${quickFlags()}`, ['--out', out]);
  const contents = () => readdirSync(out).map((name) => name === 'state' || textOf(out, name));
  const before = contents();
  expect(await lab(`run ${quickFlags()} --lambda 2`, ['--out', out])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('lambda is 10 there and 2 here'),
  });
  expect(contents()).toEqual(before);

  const strangers = join(out, 'other');
  mkdirSync(strangers);
  writeFileSync(join(strangers, 'scores.csv'), 'mine');
  expect((await lab(`run ${quickFlags()}`, ['--out', strangers])).status).toBe(2);
  expect(textOf(strangers, 'scores.csv')).toBe('mine');
});

test('results say how many events they used, why, and when a task is too small to mean anything', async () => {
  const [out, data] = [scratch(), writeEvents(join(scratch(), 'mine.tsv'))];
  // b0, b1 and b2 have 20 events each, and a0 to a4 have 12. So the five busiest keep those of a0 and a1.
  const command = ['run', '--strategies', 'ft er', ...quickFlags({ topEntities: 5 }).split(' '), '--data', ...data];
  for (const { stdout } of [await lab(command, ['--out', out]), await lab(command, ['--out', out])])
    expect(stdout).toMatch(/Events used: 24 of 60\.\n.* 5 busiest entities.*\nA task has only 3 test events/);
  expect(mrrOf(out)).toMatchObject(['ft', 'er'].map((strategy) => ({ strategy, events_used: 24, events_total: 60 })));
});

test("control characters in a file's names do not reach the terminal", async () => {
  const rows = Array.from({ length: 40 }, (_, i) => `a\x1b[2J\x9bb,deed ${i},aim ${'abcde'[i % 5]}\n`);
  const data = [fileWith('mine.csv', `domain,event,intent\n${rows.join('')}`)];
  const trained = await lab('run --jobs 1 --strategies ft --set epochs=1 --data', data, ['--out', scratch()]);
  const json = await lab('inspect --json', data);
  for (const { stdout, stderr } of [await lab('inspect', data), json, trained]) {
    expect(stdout).toContain('a\\u001b[2J\\u009bb');
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  }
  expect(Object.keys(JSON.parse(json.stdout).domains)).toEqual(['a\x1b[2J\x9bb']);
});

test('a run that diverges ends with a message, and the others go on', async () => {
  const out = scratch();
  const { status, stderr } = await lab(`run --strategies ft ${quickFlags({ batch: 8, learningRate: [1e30, 0.01] })}`, [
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
  ['run --lambda 1 --lambda 3', '--lambda is given twice'],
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
  const [page, licences] = await Promise.all([fetch(url), fetch(`${url}licences.txt`)]);
  expect(page.headers.get('content-security-policy')).toContain("script-src 'self' 'wasm-unsafe-eval';");
  expect(await page.text()).toContain('http-equiv="Content-Security-Policy"');
  const notices = await licences.text();
  for (const name of ['react', '@tensorflow/tfjs', 'plotly.js', '@xenova/transformers', 'katex'])
    expect(notices).toMatch(new RegExp(`^${name} \\d`, 'm'));
  expect(await lab(`serve --port ${port}`)).toMatchObject({ status: 2, stderr: expect.stringContaining('is in use') });
});

test.runIf(process.platform === 'linux')(
  '--backend webgpu matches Wasm on a software adapter, and says so if there is none',
  async (context) => {
    const driver = vulkanOrSkip(context);
    const tiny = `run --strategies ft,dewc+er ${quickFlags({ dim: 8, topEntities: 30, curvePoints: 0, batch: 64 })}`;
    const [gpu, cpu] = [scratch(), scratch()];
    expect(await labWith(driver('none.json'), tiny, '--backend webgpu', ['--out', gpu])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('found no GPU'),
    });
    expect((await labWith(driver('vk_swiftshader_icd.json'), tiny, '--backend webgpu', ['--out', gpu])).status).toBe(0);
    await lab(tiny, ['--out', cpu]);
    expect(mrrOf(gpu).map(({ backend }) => backend)).toEqual(['webgpu', 'webgpu']);
    expectClose(...[gpu, cpu].map((out) => mrrOf(out).map(({ average }) => average)), 0.005);
  },
);

test.runIf(process.platform === 'linux')(
  'a worker is not cut off within Dawn, which would abort the command',
  async () => {
    const folder = scratch();
    const variables = {
      NODE_OPTIONS: `--require "${resolve('tests/support/slow-addon.cjs')}"`,
      PROGRESS_FILE: join(folder, 'progress'),
      VK_ICD_FILENAMES: join(folder, 'no-driver.json'),
    };
    const { status } = await labWith(variables, 'run --backend webgpu --jobs 2', ['--out', scratch()]);
    expect([status, textOf(folder, 'progress')]).toEqual([2, 'loaded']);
  },
);
