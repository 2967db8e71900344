import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fileWith, lab, mrrOf, scratch, textOf } from '../support/command';

const set = (settings) => settings.replace(/(^| )/g, '$1--set ');

test('a large run gives the same weights on any number of threads, and when it is stopped and carries on', async () => {
  const events = Array.from(
    { length: 2400 },
    (_, i) => `e${i % 2 ? i % 7 : i}\tr${i % 2}\te${(i * i) % 31}\t${i >> 3}\n`,
  );
  const settings = set('topEntities=0 dim=66 tasks=2 epochs=1 curvePoints=0 buffer=50 shortcuts=on,off');
  const run = [
    `run --preset classroom --strategies dewc+er --export model ${settings} --data`,
    [fileWith('a.tsv', events.join(''))],
  ];
  const [alone, shared] = [scratch(), scratch()];
  await lab(...run, '--jobs 1 --out', [alone]);
  const stopped = lab(...run, '--jobs 6 --out', [shared]);
  stopped.child.stderr.on(
    'data',
    (text) => /task 1 of 2/.test(text) && !stopped.child.killed && stopped.child.kill('SIGINT'),
  );
  await stopped;
  expect((await lab(...run, '--jobs 4 --out', [shared])).status).toBe(0);

  const weightsOf = (folder) =>
    mrrOf(folder).map(({ run }) => readFileSync(join(folder, 'model', `${run}.safetensors`)).subarray(-1e6));
  const [[on, off], [sharedOn, sharedOff]] = [alone, shared].map(weightsOf);
  expect([on.equals(sharedOn), off.equals(sharedOff), on.equals(off)]).toEqual([true, true, false]);
  expect(textOf(shared, 'scores.csv')).toBe(textOf(alone, 'scores.csv'));
});

test('a folder from before there were shortcuts carries on without them, unless they are asked for', async () => {
  const out = scratch();
  const data = fileWith(
    'a.tsv',
    Array.from({ length: 90 }, (_, i) => `a${i % 5}\tr${i % 2}\tb${i % 3}\t${i}\n`).join(''),
  );
  const run = [
    `run --preset classroom --strategies ft --jobs 1 ${set('tasks=2 epochs=1')}`,
    ['--data', data, '--out', out],
  ];
  await lab(...run, '--set shortcuts=off');
  expect((await lab(...run)).stderr).toContain('shortcuts is off there and on here');

  const {
    settings: { shortcuts, ...settings },
    ...file
  } = JSON.parse(textOf(out, 'experiment.json'));
  expect(shortcuts).toBe('off');
  writeFileSync(join(out, 'experiment.json'), JSON.stringify({ ...file, settings }));
  expect(await lab(...run)).toMatchObject({ status: 0, stderr: expect.stringContaining('1 of 1 runs are finished') });
  expect((await lab(...run, '--set shortcuts=on')).status).toBe(2);
});
