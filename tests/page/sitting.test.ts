import { expect, test } from 'vitest';
import { open } from '../support/browser/open';
import { button, drop, explained, savedBy, type } from '../support/browser/page';
import { fileWith, parseCsv } from '../support/command';
import { QUICK } from '../support/quick';

const LESSON = {
  id: 'mine',
  title: 'Mine',
  settings: QUICK,
  steps: [
    {
      title: 'After [[epochs]] epoch',
      text: [],
      runs: { plain: { strategy: 'ft' } },
      show: ['average'],
      question: { ask: 'Well?', answers: [{ text: 'Under [[tasks]]', when: 'true' }, { text: 'Over' }] },
      explain: ['Done.'],
    },
    {
      title: 'Try',
      text: [],
      runs: { mine: { strategy: 'er' } },
      sliders: ['buffer'],
      show: ['attempts'],
      explain: ['[[buffer]] kept.'],
    },
  ],
};

const idleFor = (page, hours) =>
  page.evaluate((hours) => {
    const sitting = JSON.parse(localStorage['forgetting-lab/sitting']);
    localStorage['forgetting-lab/sitting'] = JSON.stringify({ ...sitting, touched: Date.now() - hours * 3_600_000 });
  }, hours);

test('a guess, attempts and a seed outlast a reload and a corrected name, and the class has one student', async () => {
  const page = await open({ address: '#/lessons?seedFrom=name', reducedMotion: 'reduce' });
  await type(page, 'Your name', 'Zoe');
  await drop(page, fileWith('mine.json', JSON.stringify(LESSON)));
  await page.getByRole('heading', { name: 'After 1 epoch' }).waitFor();
  await button(page, 'Over').click();
  await explained(page);
  await page.reload();
  await explained(page);
  expect(await page.locator('.prediction button').allTextContents()).toEqual([
    'Under 2What happened',
    'OverYour guess',
  ]);

  await button(page, 'Next').click();
  await page.getByText('400 kept.').waitFor();
  await type(page, 'Buffer value', '5');
  await page.getByText('Your attempts: 2').waitFor();
  await button(page, 'Back').click();
  await button(page, 'Next').click();
  await page.getByText('400 kept.').waitFor();
  expect(await page.getByText('Your attempts:').textContent()).toBe('Your attempts: 2');

  const handIn = async (name) => {
    await button(page, 'Hand in').click();
    await page.getByLabel('Your name').fill(name);
    const { bytes } = await savedBy(button(page, 'Save the file'));
    await page.keyboard.press('Escape');
    return bytes;
  };
  const files = [await handIn('Zoe'), await handIn('Zoë Li')];
  await idleFor(page, 5);
  await page.reload();
  await type(page, 'Your name', 'zoë li');
  await page.getByText('400 kept.').waitFor();
  files.push(await handIn('Zoë Li'));
  const seeds = files.map((bytes) => parseCsv(String(bytes)).flatMap(({ seed }) => seed ?? []));
  expect([seeds[2], new Set(seeds.flat()).size]).toEqual([seeds[0], 1]);

  await drop(page, fileWith('cut.csv', files[0].subarray(0, 400)));
  await page
    .getByRole('alert')
    .getByText(/cut.csv.* cut short/)
    .waitFor();
  await drop(page, ...files.map((bytes, i) => fileWith(`${i}.csv`, bytes)));
  await page.getByRole('heading', { name: 'The class: 1 student' }).waitFor();
  await page.reload();
  await page.getByRole('rowheader', { name: 'Zoë Li (also handed in as Zoe)' }).waitFor();
  const table = (await savedBy(button(page, 'Export the table'))).bytes;
  expect([files[0], table].map((bytes) => bytes.toString('hex', 0, 3))).toEqual(['efbbbf', 'efbbbf']);
});

test('typed answers are offered again after four idle hours', async () => {
  const page = await open({ address: '#/data' });
  await button(page, 'Hand in').click();
  await page.getByLabel('Your answers or notes').fill('It forgot.');
  await idleFor(page, 5);
  await page.reload();
  await Promise.all([page.waitForEvent('load'), button(page, 'Carry on with it').click()]);
  await button(page, 'Hand in').click();
  expect(await page.getByLabel('Your answers or notes').inputValue()).toBe('It forgot.');
});

test('two tabs share typed answers, and one asks for the name again when another student gives theirs', async () => {
  const address = '#/data?seedFrom=name';
  const first = await open({ address });
  const second = await open({ address, beside: first });
  for (const page of [first, second]) {
    await type(page, 'Your name', 'Ann');
    await button(page, 'Hand in').click();
  }
  await first.getByLabel('Your answers or notes').fill('It forgot.');
  await expect.poll(() => second.getByLabel('Your answers or notes').inputValue()).toBe('It forgot.');
  await type(await open({ address, beside: first }), 'Your name', 'Bo');
  await first.getByText('What is your name?').waitFor();
});
