import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serialize } from 'node:v8';
import * as cbor from 'cborg/extended';
import { describe, expect, test } from 'vitest';
import { open } from '../support/browser/open';
import { button, drop, exported, runsFinish, status, stored } from '../support/browser/page';
import { expectClose } from '../support/close';
import { lab, parseCsv, rowsOf, scratch } from '../support/command';
import { quickLink } from '../support/quick';

const SAMPLES = 'tests/fixtures/formats';
const CHECKPOINT = 'state/full_seed=0.checkpoint';
const values = (rows) => rows.filter(({ metric }) => metric === 'mrr').map(({ value }) => value);

function copyOf(sample) {
  const folder = join(scratch(), 'results');
  cpSync(join(sample, 'results'), folder, { recursive: true });
  return folder;
}
const carryOn = (folder, out = folder) => lab('run --jobs 1', [join(folder, 'experiment.json'), '--out', out]);

/** A tab that has the site's storage and runs none of its code. */
const idleTab = () => open({ address: 'licences.txt' });

describe.each(readdirSync(SAMPLES).filter((name) => /^\d+$/.test(name)))('what was stored in format %s', (version) => {
  const sample = join(SAMPLES, version);
  // Close, and not equal: the sample's first task may have been trained with other kernels.
  let unbroken;
  const expectUnbroken = async (rows) => {
    const out = scratch();
    unbroken ??= await carryOn(join(sample, 'results'), out).then(() => rowsOf(out, 'scores.csv'));
    expectClose(values(rows), values(unbroken), 0.02);
  };

  test.each([
    ['CBOR', cbor.encode],
    ["Node's own format", serialize],
  ])('an experiment file, a record and a checkpoint in %s carry on in the command', async (_, encode) => {
    const folder = copyOf(sample);
    for (const name of readdirSync(join(folder, 'state')).map((file) => join(folder, 'state', file)))
      writeFileSync(name, encode(cbor.decode(new Uint8Array(readFileSync(name)))));
    const { stderr } = await carryOn(folder);
    expect(stderr).toContain('1 of 2 runs are finished already');
    expect(stderr).not.toContain('task 1 of');
    await expectUnbroken(rowsOf(folder, 'scores.csv'));
  });

  test('a database opens whole, and a link finds its dataset there', async () => {
    const beside = await idleTab();
    await stored(beside, cbor.decode(new Uint8Array(readFileSync(join(sample, 'indexed-db.cbor')))));
    const page = await open({ beside, address: readFileSync(join(sample, 'link.txt'), 'utf8').trim() });
    await runsFinish(page, 1);
    expect(JSON.parse(await exported(page, 'experiment.json'))).toMatchObject({
      data: { name: 'mine' },
      settings: { tasks: 2, dim: 4 },
    });
    await button(page, 'Lessons').click();
    await page.getByRole('link', { name: 'A kept lesson' }).waitFor();
    await button(page, 'Runs').click();
    await page.getByRole('button', { name: /^results/ }).click();
    await button(page, 'Carry on').click();
    await status(page, 'Paused');
    await button(page, 'Resume').click();
    await status(page, 'Finished 2 runs');
    await expectUnbroken(parseCsv(await exported(page, 'scores.csv')));
  });
});

test('a checkpoint from a newer version is refused by the command and the page, and left as it is', async () => {
  const folder = copyOf(join(SAMPLES, '1'));
  const newer = Buffer.from(cbor.encode({ format: 99, value: 'unheard of' }));
  writeFileSync(join(folder, CHECKPOINT), newer);
  expect(await carryOn(folder)).toMatchObject({ status: 2, stderr: expect.stringContaining('by a newer version') });
  expect(readFileSync(join(folder, CHECKPOINT))).toEqual(newer);
  const page = await open({ address: '#/runs' });
  await drop(page, folder);
  expect(await page.getByRole('alert').textContent()).toMatch(/checkpoint.* by a newer version/);
});

test('a database from a newer version is left as it is, and the lab goes on in memory', async () => {
  const beside = await idleTab();
  await stored(beside, { theirs: 1 });
  await beside.evaluate(() =>
    new Promise((resolve) => (indexedDB.open('forgetting-lab', 99).onsuccess = resolve)).then(() => undefined),
  );
  const page = await open({ beside, address: quickLink() });
  await page.getByText('saved by a newer version of Forgetting Lab, and is left untouched').waitFor();
  await runsFinish(page, 2);
  expect(await stored(page)).toEqual({ theirs: 1 });
});
