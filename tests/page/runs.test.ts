import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { holdAt, letGo } from '../support/browser/hold';
import { open } from '../support/browser/open';
import {
  add,
  again,
  button,
  downloaded,
  drop,
  exported,
  runReaches,
  runsFinish,
  savedBy,
  status,
  stored,
  type,
} from '../support/browser/page';
import { fileWith, lab, scratch, textOf } from '../support/command';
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
  await expect
    .poll(() => listed(page).allTextContents())
    .toEqual(['<b>gentle', 'Fine-tuning, Decayed EWC + clustered replay on Simulated world']);
  await page.getByText(/The lab uses \d/).waitFor();

  expect(await page.getByRole('checkbox', { checked: true }).count()).toBe(0);

  await button(page, 'Tick all').click();
  await page.getByLabel('Search the experiments').fill('gentle');
  expect(await page.getByRole('checkbox', { checked: true }).count()).toBe(2);
  await page.reload();
  const rows = page.getByRole('table', { name: 'MRR compared' }).locator('tbody th');
  await expect.poll(() => rows.count()).toBe(4);
  expect((await rows.allTextContents())[1]).toBe('Decayed EWC + clustered replay, λ 3 <b>gentle');

  const asked = [];
  page.on('dialog', (dialog) => (asked.push(dialog.message()), dialog.accept()));
  await listed(page).first().click();
  await button(page, 'Delete').click();
  await expect.poll(() => listed(page).count()).toBe(1);
  expect(asked[0]).toContain('<b>gentle');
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
  expect(await page.getByRole('alert').textContent()).toMatch(/er_seed=0.record.* is damaged/);
  expect(await stored(page)).toEqual({});
  await drop(page, fileWith(name, zip));
  await page.getByText('read from a file, and not computed here').waitFor();
  expect(await exported(page, 'summary.csv')).toBe(textOf(out, 'summary.csv'));
  expect(String(await downloaded(page, 'Export CSV', 'Trained embeddings'))).toBe(
    textOf(out, 'embeddings/er_seed=0.csv'),
  );
});

test('a reload on another tab keeps the Lab training, and deleting a running experiment stops it', async () => {
  const page = await open({ address: quickLink({ tasks: 3, strategies: 'ft,er', lambda: 4 }), holdAt: 99 });
  await runsFinish(page, 2);
  await holdAt(page, 2);
  await again(page);
  await runReaches(page, 2);
  await button(page, 'Runs').click();
  await page.reload();
  // Runs that are half way through being trained again are still there as they finished.
  await page.getByRole('button', { name: /^Fine-tuning, Random replay on .*Random replay 0\.\d/ }).waitFor();

  await button(page, 'Lab').click();
  await runsFinish(page, 2);
  expect(await page.getByLabel('λ value', { exact: true }).inputValue()).toBe('4');
  await again(page);
  await status(page, /task \d of 3/);
  await button(page, 'Runs').click();
  page.on('dialog', (dialog) => dialog.accept());
  await button(page, 'Delete').click();
  await letGo(page);
  await page.getByText('No experiments yet').waitFor();
  await button(page, 'Lab').click();
  await status(page, 'Ready');
  expect(await stored(page)).toEqual({});
});

test("a saved experiment reopens from a renamed table, with its probes, and Run again leaves the file's results", async () => {
  const table = `event,intent\n${Array.from({ length: 60 }, (_, i) => `deed ${i},aim ${'abcde'[i % 5]}\n`).join('')}`;
  const { checksum } = JSON.parse((await lab('inspect --json', [fileWith('diary.csv', table)])).stdout);
  const first = await open({
    address: `#/lab?preset=social-playground&strategies=ft&epochs=1&dim=4&name=diary&data=${checksum}`,
  });
  await add(first, fileWith('diary.csv', table));
  await runsFinish(first, 1);
  await button(first, 'Export CSV').click();
  const { name, bytes } = await savedBy(first.getByRole('button', { name: 'The whole experiment' }));
  expect(name).toMatch(/^fine-tuning-on-diary-\w{6}\.zip$/);

  const [page, zip] = [await open({ address: '#/runs' }), fileWith(name, bytes)];
  await drop(page, zip);
  await button(page, 'Rename').click();
  await type(page, 'Name', 'mine');
  await page.getByRole('heading', { name: 'mine' }).waitFor();
  await button(page, 'Dismiss').click();
  await drop(page, zip);
  await page.getByText('Opened').waitFor();
  expect(await listed(page).allTextContents()).toEqual(['mine']);
  const records = async () => Object.entries(await stored(page)).filter(([key]) => key.endsWith('.record'));
  const imported = await records();

  await button(page, 'Reopen').click();
  await add(page, fileWith('other.csv', `${table}one more,aim a\n`));
  await page.getByText('it is not the diary that is needed').waitFor();
  await page.getByRole('button', { name: /^Details/ }).click();
  await page.goBack();
  await page.getByText('This link needs the dataset diary').waitFor();
  await add(page, fileWith('diary (1).csv', table));
  await page.getByText(/moved \d/).waitFor();
  await page.getByText('These results are from a file').waitFor();
  await button(page, 'Run again').click();
  await expect.poll(async () => (await records()).length).toBe(2);
  expect(await records()).toEqual(expect.arrayContaining(imported));
});

test('Clear caches keeps a model that was loaded from a folder, which has a button of its own', async () => {
  const folder = join(scratch(), 'my-bert');
  mkdirSync(folder);
  for (const name of ['config.json', 'tokenizer.json', 'tokenizer_config.json'])
    writeFileSync(join(folder, name), '{}');
  const page = await open({ address: '#/lab?preset=social-playground&epochs=1000' });
  await page.getByText('More settings').click();
  await page.locator('.field input[type=file]').first().setInputFiles(folder);
  await page.waitForURL(/my-bert/);
  const cached = async (entries) => Object.keys(await stored(page, entries, 'forgetting-lab-cache')).sort();
  const model = await cached();
  await cached({ download: 1 });
  await button(page, 'Runs').click();
  page.on('dialog', (dialog) => dialog.accept());
  await button(page, 'Clear caches').click();
  await page.getByText('The caches are cleared').waitFor();
  expect([model.length > 3, await cached()]).toEqual([true, model]);
  await button(page, 'Remove the model ./my-bert').click();
  await expect.poll(cached).toEqual([]);
});
