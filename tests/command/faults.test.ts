import { spawnSync } from 'node:child_process';
import { readdirSync, watch } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMAND } from '../../scripts/product';
import { lab, rowsOf, scratch, textOf, unbrokenRun } from '../support/command';
import { quickFlags } from '../support/quick';

const COMMAND_LINE = `run --strategies full,ewc+er ${quickFlags({ tasks: 3, epochs: 3, dim: 16, batch: 8 })}`;
const expectUnbroken = unbrokenRun(COMMAND_LINE);

test('killed again and again at any moment, a command ends with the scores of an unbroken one', async () => {
  const out = scratch();
  let kills = 0;
  for (;;) {
    const doomed = lab(COMMAND_LINE, '--checkpoint-every 0', ['--out', out]);
    // A write is several changes, so kills come within writes and between them. They come ever later, to get somewhere.
    let changes = 3 * kills ** 2;
    const kill = () => doomed.child.kill('SIGKILL');
    const watcher =
      kills === 0
        ? watch(out, (_, name) => name === 'state' && kill())
        : watch(join(out, 'state'), () => --changes === 0 && kill());
    const { status } = await doomed.finally(() => watcher.close());
    if (status === 0) break;
    expect(status).toBeNull();
    kills++;
    expect(kills).toBeLessThan(25);
  }
  expect(kills).toBeGreaterThan(2);
  await expectUnbroken((name) => textOf(out, name));
});

test("a scheduler's SIGTERM, even when it is echoed, saves the run within its task", async () => {
  const out = scratch();
  const doomed = lab(COMMAND_LINE, ['--out', out]);
  const twice = () => (doomed.child.kill('SIGTERM'), setTimeout(() => doomed.child.kill('SIGTERM'), 5));
  doomed.child.stderr.on('data', (text) => /full_seed=0: task 1/.test(text) && twice());
  expect(await doomed).toMatchObject({ status: 143, stderr: expect.stringContaining('the same command carries on') });
  expect((await lab(COMMAND_LINE, ['--out', out])).stderr).not.toContain('full_seed=0: task 1');
  await expectUnbroken((name) => textOf(out, name));
});

test.skipIf(process.platform === 'win32')(
  'a file that does not fit is named, and leaves nothing half written',
  async () => {
    const out = scratch();
    const words = [process.execPath, COMMAND, ...COMMAND_LINE.split(' '), '--out', out];
    const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 16; exec "$@"', 'sh', ...words], { encoding: 'utf8' });
    expect(status).toBe(1);
    expect(stderr).toMatch(/error: Files may not be this large here, so .*checkpoint was not written/);
    expect(readdirSync(out, { recursive: true }).sort()).toEqual(['.written', 'experiment.json', 'state']);
    await lab(COMMAND_LINE, ['--out', out]);
    await expectUnbroken((name) => textOf(out, name));
  },
);

test('embeddings are exported for each entity and relation, or each social event', async () => {
  const [graph, social] = [scratch(), scratch()];
  const flags = '--strategies ft --set epochs=1 --export embeddings';
  await lab(`run ${flags} --set dim=4 --set tasks=1`, ['--out', graph]);
  const rows = rowsOf(join(graph, 'embeddings'), 'ft_seed=0.csv');
  expect(Object.keys(rows[0])).toEqual(['kind', 'id', 'name', 'x1', 'x2', 'x3', 'x4']);
  expect([...new Set(rows.map(({ kind }) => kind))]).toEqual(['entity', 'relation', 'inverse relation']);
  expect(new Set(rows.map(({ x4 }) => x4)).size).toBe(rows.length);

  await lab(`run --preset social-playground ${flags} --set eventsPerTask=12 --set pretrainEpochs=0`, ['--out', social]);
  expect(rowsOf(join(social, 'embeddings'), 'ft_seed=0.csv')[0]).toMatchObject({
    task: 1,
    part: 'train',
    event: expect.stringContaining(' '),
    x1: expect.any(Number),
  });
});
