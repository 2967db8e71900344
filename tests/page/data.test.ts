import { expect, test } from 'vitest';
import { catalogue } from '../../src/experiment/catalogue';
import { open } from '../support/browser/open';
import { button, drop, exported, runsFinish, type } from '../support/browser/page';
import { dataOrSkip, fileWith } from '../support/command';
import { lines } from '../support/files';
import { fromDataFolder, GITHUB, publishedFiles } from '../support/mirror';
import { quickLink } from '../support/quick';

const HOSTILE = '=1+<img src=x onerror=boom()>';

const outcome = (page, text) => page.locator('.outcome:visible', { hasText: text }).waitFor();

test('a preview asks what it cannot know, follows every change, and leads to a dataset that can be renamed and deleted', async () => {
  const rows = Array.from({ length: 288 }, (_, i) => [
    `${HOSTILE}${i % 5}`,
    'meets',
    `b${i % 7}`,
    `${1 + (i % 12)}/${1 + Math.floor(i / 24)}/2020`,
    `c${i % 2}`,
  ]);
  const text = lines(
    [
      ['My events'],
      ['who', 'did', 'whom', 'when', HOSTILE],
      ...rows,
      ['a', 'meets', 'b', ''],
      ['a', 'meets', 'b', 'soon'],
    ],
    ';',
  );
  const page = await open({ address: quickLink() });
  await drop(page, fileWith('mine.csv', text));
  await page.getByRole('button', { name: /relation "meets" \(did\), object "b0" \(whom\)/ }).click();
  await outcome(page, 'line 292: the time "soon"');
  expect(await button(page, 'Add and open in the Lab').isDisabled()).toBe(true);
  await button(page, 'Skip such rows').click();
  await button(page, 'Day first').click();
  await outcome(page, '288 events · 12 entities · 1 relation · 2020-01-01 to 2020-12-12');
  expect(await page.locator('.omissions li').allTextContents()).toEqual([
    '1 row for no time. mine.csv, line 291',
    '1 row for a time that cannot be read. mine.csv, line 292',
  ]);
  expect(await page.locator('.columns tbody tr').first().locator('td').allTextContents()).toEqual(['3', ...rows[0]]);
  await page.locator('.timeline .point').first().waitFor({ state: 'attached' });

  await page.getByLabel('Relation column').selectOption({ label: HOSTILE });
  await outcome(page, '2 relations');
  await type(page, 'Keep up to value', '2020-06-30');
  await outcome(page, '144 events');
  await page.getByLabel('Date order').selectOption('mdy');
  await outcome(page, '2020-01-01 to 2020-06-12');
  await button(page, 'Add and open in the Lab').click();
  await runsFinish(page, 2);
  expect(JSON.parse(await exported(page, 'experiment.json')).data.options).toMatchObject({
    dateOrder: 'mdy',
    to: '2020-06-30',
    columns: { relation: HOSTILE },
  });

  await button(page, 'Data').click();
  await button(page, 'Details of mine').click();
  expect(await page.getByRole('table', { name: 'Overlap of facts' }).locator('tbody tr').last().textContent()).toMatch(
    /^6(\d+%){5}$/,
  );
  expect(await page.getByRole('table', { name: 'Busiest actors' }).locator('th').first().textContent()).toContain(
    HOSTILE,
  );
  await button(page, 'Rename').click();
  await type(page, 'Name', HOSTILE);
  await page.getByRole('heading', { name: HOSTILE }).waitFor();
  await button(page, 'Open in the Lab').click();
  await runsFinish(page, 2);
  expect(await exported(page, 'summary.csv')).toContain(`'${HOSTILE}`);

  await page.reload();
  await page.getByLabel('Dataset').selectOption(HOSTILE);
  // The tab gives back the details that it was left with.
  await button(page, 'Data').click();
  await button(page, '‹ All data').click();
  await page.getByText('In use in the Lab').waitFor();
  await button(page, `Details of ${HOSTILE}`).click();
  page.once('dialog', (dialog) => dialog.accept());
  await button(page, 'Delete').click();
  await page.getByText('Public datasets').waitFor();
  await button(page, 'Lab').click();
  await page.getByRole('rowheader', { name: 'Jan' }).first().waitFor();
  expect(await page.getByLabel('Dataset').locator('option').allTextContents()).toEqual(['Simulated world']);
});

test('a question is answered with a click, and the preview says what will be learned', async () => {
  const page = await open({ address: '#/data' });
  await drop(page, new URL('../fixtures/layouts/snap-signed-source-target-rating-time.csv', import.meta.url).pathname);
  await outcome(page, 'it is not clear which column is which');
  expect(await button(page, 'Add and open in the Lab').isDisabled()).toBe(true);
  await page.getByRole('button', { name: /relation "4" \(column 3\)/ }).click();
  await outcome(page, 'From 120 events among 20 entities, with 6 relations');
  await page.getByLabel('Relation column').selectOption('none');
  await page.getByLabel('Subjects and objects are').selectOption('two');
  await outcome(page, '"user 10" and the relation "links to", the object is "item 1"');
});

test('JSON and workbooks open in the page, and unknown headings can be made social events', async () => {
  const page = await open({ address: '#/data' });
  await drop(page, new URL('../fixtures/workbook.xlsx', import.meta.url).pathname);
  await outcome(page, '4 events · 6 entities');
  await drop(
    page,
    fileWith('mine.json', JSON.stringify({ version: 2, rows: [{ Sentence: 'Ann sings', Why: 'fun' }] })),
  );
  await outcome(page, 'choose the columns below');
  await page.locator('.columns').getByRole('button', { name: 'Social events' }).click();
  await page.getByLabel('Event column').selectOption({ label: 'Sentence' });
  await page.getByLabel('Intent column').selectOption({ label: 'Why' });
  await outcome(page, '1 event · 1 domain');
  await page.getByLabel('The first row is a header').uncheck();
  await outcome(page, '2 events · 1 domain');
});

test('a public dataset is one click away; a cancelled or failed download keeps nothing, and takes the files by hand', async (context) => {
  const published = publishedFiles(context);
  let answer = fromDataFolder(context);
  const page = await open({ address: '#/data', host: GITHUB, answer: (route) => answer(route) });
  const names = () => page.locator('.card.dataset h3').allTextContents();
  await button(page, 'Download ConceptNet').click();
  await page.getByText('Added ConceptNet: 1,142 events').waitFor();
  await button(page, 'Download Hard similarity').click();
  await page.getByText('tests: hard similarity').waitFor();

  const withLast = (last) => (route) =>
    route.request().url().endsWith('relation2id.txt') ? last(route) : fromDataFolder(context)(route);
  await new Promise((resolve) => {
    answer = withLast(resolve);
    button(page, 'Download ICEWS14').click();
  });
  expect(await page.locator('.catalogue-group progress').evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await button(page, 'Cancel').click();
  answer = withLast((route) => route.abort());
  await button(page, 'Download ICEWS14').click();
  expect(await page.getByRole('alert').textContent()).toContain('relation2id.txt could not be downloaded');
  expect(await page.locator('.by-hand a').evaluateAll((links) => links.map(({ href }) => href))).toEqual(
    catalogue().icews14.files.map(({ url }) => url),
  );
  expect(await names()).toEqual(['ConceptNet', 'ConceptNet (2)']);

  await page
    .locator('.by-hand input')
    .setInputFiles(catalogue().icews14.files.map(({ url }) => published.get(url).file));
  await page.getByText('90,730 events · 7,128 entities · 230 relations · 2014-01-01 to 2014-12-31').waitFor();
});

test("raw GDELT's codes are named with one click", async (context) => {
  const page = await open({ address: '#/data', host: GITHUB, answer: fromDataFolder(context) });
  await drop(page, dataOrSkip(context, 'formats/gdelt-2.0'));
  await button(page, 'Download the CAMEO list').click();
  await page.getByText('The relations are CAMEO codes').waitFor({ state: 'detached' });
  await button(page, 'Add and open in the Lab').click();
  await runsFinish(page, 2);
  expect(await page.locator('.question').textContent()).not.toMatch(/\d{3}/);
});
