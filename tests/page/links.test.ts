import { expect, test } from 'vitest';
import { open } from '../support/browser/open';
import { add, button, exported, goTo, runsFinish, status, type } from '../support/browser/page';
import { dataOrSkip, fileWith, lab, parseCsv } from '../support/command';
import { fromDataFolder, GITHUB } from '../support/mirror';
import { quickLink } from '../support/quick';

const addressOf = (page) => new URL(page.url()).hash;
const valueOf = (page, label) => page.getByLabel(`${label} value`, { exact: true }).inputValue();

test('a link repeats an experiment, and back and forward step through its changes', async () => {
  const page = await open({ address: '#/lab?tasks=2&epochs=1' });
  await type(page, 'λ value', '3');
  await type(page, 'Buffer value', '50');
  await runsFinish(page, 2);
  await button(page, 'Share').click();
  const address = new URL(await page.getByLabel('Link', { exact: true }).inputValue()).hash;
  await page.keyboard.press('Escape');
  expect(address).toBe('#/lab?v=1&preset=playground&strategies=ft,full&seeds=0&tasks=2&epochs=1&buffer=50&lambda=3');
  const other = await open({ address });
  await runsFinish(other, 2);
  expect(await exported(other, 'scores.csv')).toBe(await exported(page, 'scores.csv'));

  await button(page, 'Data').click();
  const after = async (move, values) => {
    await page[move]();
    await expect.poll(() => Promise.all([valueOf(page, 'λ'), valueOf(page, 'Buffer')])).toEqual(values);
  };
  await after('goBack', ['3', '50']);
  await status(page, 'Finished');
  await after('goBack', ['3', '400']);
  await after('goBack', ['10', '400']);
  await after('goForward', ['3', '400']);
  await after('reload', ['3', '400']);
});

test('a damaged or oversized link gets a message and the defaults', async () => {
  const page = await open({ address: '#/lab?alpha=7', holdAt: 1 });
  await page.getByText('That link cannot be opened. The setting alpha must be a number from 0 to 1').waitFor();
  await status(page, 'task 1 of 5');
  const many = Array.from({ length: 200 }, (_, i) => i).join();
  for (const [address, cause] of [
    ['#/lab?lambda=%E0%A4%A', 'damaged, or cut short'],
    [`#/lab?name=${'x'.repeat(30_000)}`, 'over the limit of 20,000 characters'],
    [`#/lab?lambda=${many}&buffer=${many}`, '10,000 runs'],
    [`#/lab?lambda=${many}`, 'results side by side'],
    ['#/lab?buffer=1,000', 'one number or two'],
    ['#/lab?v=2', 'newer version'],
    ['#/nowhere', 'no page "nowhere"'],
  ]) {
    await type(page, 'λ value', '0');
    await goTo(page, address);
    await page.getByRole('alert').getByText(cause).waitFor();
    await expect.poll(async () => [await valueOf(page, 'λ'), addressOf(page)]).toEqual(['10', '#/lab']);
  }
  await goTo(page, '#/lessons/mine/1?lesson=AAAA');
  await page.getByRole('alert').getByText('Its lesson is damaged').waitFor();
  await page.getByRole('link', { name: 'The challenge' }).waitFor();
});

test('a link starts no long run and no download without a click', async () => {
  const asked = [];
  const page = await open({
    address: '#/lab?epochs=1000',
    answer: (route) => (asked.push(route.request().url()), route.abort()),
  });
  await status(page, 'Ready. It will take about');
  await goTo(page, '#/lab?preset=social-playground&encoder=frozen');
  await status(page, 'Press Run. It may download a model first.');
  const openStudy = async () => {
    await goTo(page, '#/studies?preset=social-playground&study=encoder');
    await page.getByRole('heading', { name: 'Encoders' }).waitFor();
    await status(page, 'Press Run. It may download a model first.');
  };
  await openStudy();
  // The only worker takes its work in turn, so a download would have come before these runs.
  await goTo(page, quickLink());
  await runsFinish(page, 2);
  expect(asked).toEqual([]);
  await openStudy();
  await button(page, 'Run').click();
  await expect.poll(() => asked.length).toBeGreaterThan(0);
});

test('a link whose dataset is missing asks for it, and opens when it comes', async () => {
  const file = fileWith(
    'mine.csv',
    Array.from(
      { length: 144 },
      (_, i) => `a${i % 5},r,b${i % 7},${1 + (i % 12)}/${1 + Math.floor(i / 12)}/2020\n`,
    ).join(''),
  );
  const { checksum } = JSON.parse((await lab('inspect --json --date-order dmy', [file])).stdout);
  const page = await open({
    address: `#/lab?strategies=er&tasks=2&name=Mine&read={"dateOrder":"dmy"}&data=${checksum}`,
  });
  await page.getByText('This link needs the dataset Mine').waitFor();
  await add(page, file);
  await runsFinish(page, 1);
  expect(parseCsv(await exported(page, 'summary.csv'))[0]).toMatchObject({ strategy: 'er', data: 'mine' });
});

test('a link to a public dataset offers its download', async (context) => {
  const { checksum } = JSON.parse((await lab('inspect --json', [dataOrSkip(context, 'tkg/icews14')])).stdout);
  const address = `#/lab?preset=classroom&epochs=1000&name=ICEWS14&catalogue=icews14&data=${checksum}`;
  const page = await open({ address, host: GITHUB, answer: fromDataFolder(context) });
  await button(page, 'Download it and open the link').click();
  await status(page, 'Ready. It will take about');
  expect(addressOf(page)).toContain('&catalogue=icews14&');
});
