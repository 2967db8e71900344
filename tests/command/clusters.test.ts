import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { COMMAND } from '../../scripts/product';
import { fileWith, labWith, mrrOf, scratch } from '../support/command';
import { QUICK, quickFlags } from '../support/quick';

const LONG = {
  strategies: ['ft'],
  seeds: [0],
  settings: { ...QUICK, tasks: 12, epochs: 5, batch: 8, topEntities: 0 },
};

/** Runs a job's script in a folder that has `forgetting-lab` and an experiment that is long. */
function submit(script) {
  const folder = scratch();
  writeFileSync(join(folder, 'sweep.json'), JSON.stringify(LONG));
  writeFileSync(join(folder, 'forgetting-lab'), `#!/bin/sh\nexec "${process.execPath}" "${COMMAND}" "$@"\n`, {
    mode: 0o755,
  });
  writeFileSync(join(folder, 'job.sh'), script);
  const env = { ...process.env, PATH: folder + delimiter + process.env.PATH, SLURM_ARRAY_TASK_ID: '1' };
  const job = spawn('sh', ['job.sh'], { cwd: folder, env });
  onTestFinished(() => job.kill('SIGKILL'));
  let stderr = '';
  job.stderr.on('data', (more) => (stderr += more));
  return {
    folder,
    job,
    ended: once(job, 'exit').then(([status]) => status),
    says: (words) => expect.poll(() => stderr).toContain(words),
  };
}

const LIMITED = 'ulimit -v 4000000; exec forgetting-lab';

describe.runIf(process.platform === 'linux')('on a cluster', () => {
  test.each([
    ["the manual's Slurm job", /#!\/bin\/sh[^`]*/.exec(readFileSync('docs/clusters.md', 'utf8'))[0]],
    ['a job with a limit on its address space', `${LIMITED} run sweep.json --out out`],
  ])('%s saves before it ends, when only its script gets SIGTERM', async (_, script) => {
    const { job, ended, says } = submit(script);
    await says('task 1 of');
    job.kill('SIGTERM');
    expect(await ended).toBe(143);
    await says('Every run is saved');
  });

  test('under ulimit -v the command trains, with no more workers than fit', async () => {
    const flags = quickFlags().replace('--jobs 1', '--jobs 8');
    const { folder, ended, says } = submit(`${LIMITED} run --seeds 0,1,2,3 ${flags} --out out`);
    expect(await ended).toBe(0);
    await says('8 runs, 1 at a time');
    expect(mrrOf(join(folder, 'out'))).toHaveLength(8);
  });

  test('under ulimit -v nothing trains on once the command is killed', async () => {
    const { job, says } = submit(`${LIMITED} run sweep.json --out out`);
    await says('task 1 of');
    job.kill('SIGKILL');
    // The output closes when the last process that holds it ends, and a finished run would print its scores.
    expect(await text(job.stdout)).toBe('');
  });

  test('a limit that is too low is named', async () => {
    const { ended, says } = submit(`ulimit -v 1200000; exec forgetting-lab run ${quickFlags()} --out out`);
    expect(await ended).not.toBe(0);
    await says('ulimit -v limits each process to 1.2 GB');
  });

  test('--backend webgpu says which glibc it needs', async () => {
    const refusal = "/lib64/libc.so.6: version `GLIBC_2.34' not found";
    const older = fileWith('older.cjs', `process.dlopen = () => { throw new Error(${JSON.stringify(refusal)}); };`);
    expect(
      await labWith({ NODE_OPTIONS: `--require "${older}"` }, 'run --backend webgpu --jobs 1', ['--out', scratch()]),
    ).toMatchObject({ status: 2, stderr: expect.stringMatching(/needs glibc 2\.34.*--backend wasm/) });
  });

  test('a job whose folder is purged while it trains ends', async () => {
    const { folder, ended, says } = submit('exec forgetting-lab run sweep.json --out out');
    await says('task 1 of');
    rmSync(folder, { recursive: true, maxRetries: 9 });
    expect(await ended).toBe(1);
  });
});
