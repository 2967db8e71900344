// The store's own property test is in tests/unit. These check that the page shows what the store holds.
import { expect, test } from 'vitest';
import { Random } from '../../src/core/random';
import { placeAt } from '../../src/experiment/links/address';
import { readLink } from '../../src/experiment/links/read-link';
import { open } from '../support/browser/open';
import { button, downloaded, goTo, runsFinish, savedBy, type } from '../support/browser/page';
import { quickLink } from '../support/quick';

const hashOf = (page) => new URL(page.url()).hash;
const valueOf = (page, label) => page.getByLabel(`${label} value`, { exact: true }).inputValue();
const arrived = (page) => page.locator('body:not([aria-busy]) nav [aria-current=page]').waitFor();

test("on a random walk under a teacher's link, the address, the controls and the cards agree", async () => {
  const page = await open({
    address: quickLink({ lock: 'lambda,strategies', lambda: 3, strategies: 'dewc+er' }),
    holdAt: 1,
  });
  const random = new Random('walk');
  const tab = (name) => page.getByRole('navigation', { name: 'Pages' }).getByRole('button', { name }).click();
  const first = await page.evaluate(() => navigation.currentEntry.index);
  const moves = [
    async () => (await tab('Lab'), type(page, 'Buffer value', String(1 + random.below(99)))),
    () => tab(random.pick(['Lessons', 'Studies', 'Runs', 'Data'])),
    async () => (await tab('Lessons'), page.reload()),
    async () => (await page.evaluate(() => navigation.currentEntry.index)) > first && page.goBack(),
    () => page.goForward(),
    () => goTo(page, '#/lesson'),
  ];
  for (let step = 0; step < 18; step++) {
    await arrived(page);
    await (moves[step] ?? random.pick(moves))();
    await arrived(page);
    const { page: at, pairs } = placeAt(hashOf(page));
    const [lambda, buffer] = [await valueOf(page, 'λ'), await valueOf(page, 'Buffer')];
    expect([lambda, await page.getByLabel('λ value', { exact: true }).isDisabled()]).toEqual(['3', true]);
    await expect
      .poll(() => page.locator('.results .strategy > header .help').allTextContents())
      .toEqual([`λ 3 · α 0.9 · Buffer ${buffer}`]);
    if (at === 'Lab')
      expect(readLink({ page: at, pairs }).experiment.settings).toMatchObject({
        lambda: [3],
        buffer: [Number(buffer)],
      });
  }
});

test('a link has the pins, the metric, the view, the task and the panel, and no probe keeps an old answer', async () => {
  const page = await open({ address: quickLink({ tasks: 3, strategies: 'recurrence,er' }) });
  await runsFinish(page, 2);
  await page.locator('.projection:not(.stale)', { hasText: 'clusters' }).waitFor();
  await page.getByLabel('Strategy in the picture').selectOption({ index: 0 });
  await expect.poll(() => page.locator('.projection .point').count()).toBe(0);

  await button(page, 'Pin').last().click();
  await type(page, 'Buffer value', '9');
  await page.getByText('was Buffer 400').waitFor();
  await runsFinish(page, 2);
  await page.getByLabel('Save: MRR on each task with Random replay (Buffer 9)').click();
  const svg = String((await savedBy(button(page, 'As SVG'))).bytes);
  expect([svg.match(/class="trace scatter/g).length, svg.match(/class="legendtext"/g).length]).toEqual([3, 3]);
  await page.getByText('MRR is the mean of').waitFor();

  await page.getByLabel('Panel').selectOption('movement');
  await page.locator('.probe:not(.stale) .point').first().waitFor();
  await page.getByLabel('Look back to an earlier task').fill('1');
  await expect.poll(() => page.locator('.probe .point').count()).toBe(0);
  await page.getByLabel('Metric').selectOption('hits10');
  await button(page, 'Change since learned').click();
  const shown = (tab) =>
    tab.locator('.results :is(.toolbar, .cards .matrix, .cards .figures b, .cards h3, .caption)').allTextContents();
  const other = await open({ address: hashOf(page) });
  await expect.poll(() => shown(other)).toEqual(await shown(page));
  expect(await other.locator('.cards h3').count()).toBe(3);
});

test('a sweep says what it holds fixed, comes back as it was, and is saved with its intervals', async () => {
  const page = await open({ address: quickLink({ alpha: 0.6, curvePoints: 0 }) });
  const sweep = quickLink(
    { strategies: 'dewc', lambda: '1,3', alpha: '0.3,0.5', sweep: 'alpha,lambda', seeds: '0,1', curvePoints: 0 },
    'studies',
  );
  await arrived(page);
  await goTo(page, sweep);
  await runsFinish(page, 8);
  await page.getByLabel(/^Save: Decayed EWC: test MRR by α and λ/).click();
  expect(String((await savedBy(button(page, 'As SVG'))).bytes)).toMatch(/± 0\.\d{3}[^]*Means over seeds 0, 1/);
  await page.reload();
  await page.getByRole('columnheader', { name: 'α 0.3' }).waitFor();
  await type(page, 'λ values', '1,000');
  await page.getByRole('alert').getByText('one number or two').waitFor();
  await page.getByLabel('First setting').selectOption('epochs');
  await page.getByText(/Simulated world · α 0.6 · /).waitFor();
  await page.goBack();
  await runsFinish(page, 8);
  expect([await page.getByLabel('λ values').inputValue(), await page.getByRole('alert').count()]).toEqual(['1, 3', 0]);
  await button(page, 'Runs').click();
  await page.getByRole('button', { name: /α 0.3, 0.5/ }).click();
  await button(page, 'Reopen').click();
  await page.getByRole('columnheader', { name: 'α 0.3' }).waitFor();
  expect(JSON.parse(await downloaded(page, 'Export CSV', 'experiment.json')).settings.alpha).toEqual([0.3, 0.5]);
});

test('the plots have room on a laptop, a projector and a phone', async () => {
  const page = await open({
    address: quickLink({ tasks: 5, strategies: 'ft,er,dewc' }),
    viewport: { width: 1280, height: 800 },
  });
  const boxes = (selector) =>
    page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  await runsFinish(page, 3);
  expect(new Set((await boxes('.strategy')).map(({ top }) => top)).size).toBe(1);

  await button(page, 'Remove Decayed EWC').click();
  await runsFinish(page, 2);
  await page.setViewportSize({ width: 1366, height: 768 });
  await button(page, 'Projector size').click();
  expect((await boxes('.strategy > .plot'))[0].height).toBeGreaterThan(140);
  expect((await boxes('.probes'))[0].bottom).toBeLessThan(768);

  await button(page, 'Projector size').click();
  await page.setViewportSize({ width: 390, height: 800 });
  await goTo(page, '#/lessons/shift/1');
  await page.locator('.step-panels .matrix').first().waitFor();
  const size = await page
    .locator('.step-panels .matrix tbody td')
    .first()
    .evaluate((cell) => parseFloat(getComputedStyle(cell).fontSize));
  expect(size).toBeGreaterThanOrEqual(12);
  await goTo(
    page,
    quickLink({ strategies: 'dewc', lambda: '0.1,1,3,10,30,100', alpha: '0.5,0.9', epochs: 1000 }, 'studies'),
  );
  await page.locator('.heat-map').waitFor();
  expect(Math.min(...(await boxes('.heat-map td button')).map(({ width }) => width))).toBeGreaterThan(44);
});

test('the simulated society says which words it knows', async () => {
  const page = await open({ address: '#/lab?preset=social-playground&epochs=1000' });
  await button(page, 'Its words').click();
  expect(await page.getByRole('dialog').textContent()).toMatch(/Harbour\. Roles: sailor, .* drops anchor/);
});

test('a browser that does not tell its memory is taken for a modest machine, and is told how Safari clears storage', async () => {
  const page = await open({
    address: '#/lab?strategies=ft&dim=512&history=30&batch=2400',
    beforeLoad: () => delete Navigator.prototype.deviceMemory,
  });
  await page.getByText("does not fit in this machine's memory").waitFor();
  await button(page, 'Runs').click();
  await page.getByText('Safari does after seven days').waitFor();
});
