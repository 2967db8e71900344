import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { labWith, mrrOf, scratch, textOf } from '../support/command';
import { quickFlags } from '../support/quick';

const whileHeld = (times, out) =>
  labWith(
    { NODE_OPTIONS: `--require ${JSON.stringify(resolve('tests/support/held-file.cjs'))}`, HELD_TIMES: times },
    `run --strategies ft ${quickFlags()}`,
    ['--out', out],
  );

test('a file that another program holds is waited for, and is named if it stays held', async () => {
  const out = scratch();
  expect(await whileHeld('Infinity', out)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`error: ${join(out, 'summary.csv')} could not be replaced. If another program`),
  });
  expect(readdirSync(out).filter((name) => name.endsWith('.partial'))).toEqual([]);
  expect((await whileHeld('3', out)).status).toBe(0);
  expect(mrrOf(out)).toHaveLength(1);
});

test("a clone keeps its line ends under Git's default for Windows", () => {
  const folder = scratch();
  const git = (...words) => execFileSync('git', ['-c', 'core.autocrlf=true', ...words], { cwd: folder, stdio: 'pipe' });
  copyFileSync('.gitattributes', join(folder, '.gitattributes'));
  writeFileSync(join(folder, 'a.ts'), 'one\ntwo\n');
  git('init');
  git('add', '.');
  rmSync(join(folder, 'a.ts'));
  git('checkout', '--', 'a.ts');
  expect(textOf(folder, 'a.ts')).toBe('one\ntwo\n');
});
