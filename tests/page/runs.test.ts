import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { fileWith, lab, scratch, textOf } from '../support/command';
import { open } from '../support/open';
import { button, downloaded, drop, exported, runsFinish, savedBy, stored, type } from '../support/page';
import { quickFlags, quickLink } from '../support/quick';

const listed = (page) => page.getByRole('list', { name: 'Experiments' }).locator('b');

test('past experiments are renamed, compared, reopened and deleted', async () => {
  const page = await open({ address: quickLink() });
  await runsFinish(page, 2);
  const scores = await exported(page, 'scores.csv');
  await type(page, 'λ value', '3');
  await runsFinish(page, 2);
  await button(page, 'Runs').click();
  await button(page, 'Rename').click();
  await type(page, 'Name', '<b>gentle');
  await page.getByRole('heading', { name: '<b>gentle' }).waitFor();
  await page.reload();
  await expect.poll(() => listed(page).allTextContents()).toEqual(['<b>gentle', 'ft, full on Simulated world']);
  await page.getByText(/The lab uses \d/).waitFor();

  await button(page, 'Tick all').click();
  const rows = page.getByRole('table', { name: 'MRR compared' }).locator('tbody th');
  await expect.poll(() => rows.count()).toBe(4);
  expect((await rows.allTextContents())[1]).toBe('full, λ 3 <b>gentle');

  page.on('dialog', (dialog) => dialog.accept());
  await listed(page).first().click();
  await button(page, 'Delete').click();
  await button(page, 'Clear caches').click();
  await page.getByText('The caches are cleared').waitFor();
  expect(Object.keys(await stored(page)).filter((key) => key.endsWith('.record'))).toHaveLength(2);
  await button(page, 'Reopen').click();
  await runsFinish(page, 2);
  expect(await exported(page, 'scores.csv')).toBe(scores);
});

test("the command's folder opens in the page, and the page's file in another browser, with the same embeddings", async () => {
  const out = join(scratch(), 'nightly');
  await lab(`run --strategies er ${quickFlags()} --export embeddings`, ['--out', out]);
  const first = await open({ address: '#/runs' });
  await drop(first, out);
  await first.getByText('Opened nightly, with 1 finished run').waitFor();
  const { name, bytes: zip } = await savedBy(button(first, 'Save to a file'));

  const page = await open({ address: '#/runs' });
  const files = unzipSync(zip);
  const cut = files['state/er_seed=0.record'].slice(0, 200);
  await drop(page, fileWith('cut.zip', zipSync({ ...files, 'state/er_seed=0.record': cut })));
  expect(await page.getByRole('alert').textContent()).toMatch(/er_seed=0.record.* cannot be read. It is damaged/);
  expect(await stored(page)).toEqual({});
  await drop(page, fileWith(name, zip));
  await page.getByText('read from a file, and not computed here').waitFor();
  expect(await exported(page, 'summary.csv')).toBe(textOf(out, 'summary.csv'));
  expect(String(await downloaded(page, 'Export CSV', 'Trained embeddings'))).toBe(
    textOf(out, 'embeddings/er_seed=0.csv'),
  );
});
