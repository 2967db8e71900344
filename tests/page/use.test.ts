import { expect, test } from 'vitest';
import { audit } from '../support/browser/audit';
import { begunAt } from '../support/browser/hold';
import { open } from '../support/browser/open';
import { add, button, drop, runsFinish, type } from '../support/browser/page';
import { fileWith, lab, scratch } from '../support/command';
import { eventsIn, table } from '../unit/forecasting/support';

test("a model is asked by name and given next month's file, with the command's results", async () => {
  const [spring, april] = [fileWith('spring.csv', table(eventsIn(1, 2, 3))), fileWith('april.csv', table(eventsIn(4)))];
  const page = await open({ address: '#/data', holdAt: Infinity });
  await add(page, spring);
  await runsFinish(page, 2);
  await page.getByText('More settings').click();
  await button(page, 'forecast').click();
  await button(page, 'Forecast scores').click();
  await page
    .getByRole('table', { name: /Forecasts of the test period/ })
    .getByRole('row', { name: /^full 0\.\d/ })
    .waitFor();
  await button(page, 'Close').click();

  await button(page, 'Use the model').click();
  const dialog = page.getByRole('dialog');
  await type(page, 'Actor', 'Acter 3');
  await dialog.getByText('The nearest are "Actor 3"').waitFor();
  await drop(page, fileWith('asked.csv', 'subject,relation\nActor 2,helps\n'));
  await dialog.getByRole('heading', { name: 'asked.csv, line 2: Actor 2 · helps · ? · 2014-03-25' }).waitFor();
  await button(page, 'Update').click();
  await drop(page, fileWith('april.csv', table(eventsIn(3, 4))));
  await button(page, 'Read it from 2014-04-10 on').click();
  const changes = dialog.getByRole('table', { name: 'Gained and lost' });
  await changes.waitFor();
  expect((await begunAt(page)).slice(-2)).toEqual([2, 2]);
  const shown = await changes.locator('tbody tr').nth(1).locator('td').allTextContents();
  await audit(page, 'an update');

  await page.reload();
  await button(page, 'Use the model').click();
  await page.getByLabel('Relation', { exact: true }).fill('helps');
  await type(page, 'Actor', 'actor 13');
  await dialog.getByRole('heading', { name: 'Actor 13 · helps · ? · 2014-04-25' }).waitFor();
  const names = await dialog.locator('tbody th').allTextContents();
  await audit(page, 'a prediction');

  const [first, second] = [scratch(), scratch()];
  await lab('run --preset forecast --strategies ft', ['--data', spring, '--out', first]);
  const { stdout } = await lab('update', [first, '--data', april, '--out', second]);
  expect(stdout.replace(/ +/g, ' ')).toContain(shown.join(' '));
  const asked = await lab('predict', [second, '--subject', 'Actor 13'], '--relation helps --json');
  expect(JSON.parse(asked.stdout).map(({ object }) => object)).toEqual(names);

  await page.goBack();
  await expect.poll(() => page.url()).toContain('name=spring&');
  await runsFinish(page, 2);
});
