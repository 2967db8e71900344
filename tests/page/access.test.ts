import { expect, test } from 'vitest';
import { audit } from '../support/browser/audit';
import { open } from '../support/browser/open';
import { button, drop, goTo, runsFinish, savedBy } from '../support/browser/page';
import { fileWith } from '../support/command';
import { quickLink } from '../support/quick';

const events = Array.from({ length: 600 }, (_, i) => `a${i % 7},r${i % 2},b${i % 5},${i}\n`).join('');

/** Each screen, and how to come to it from the one before. The lessons' steps are audited as they are walked. */
const SCREENS = {
  async lab(page) {
    await runsFinish(page, 2);
    await page.locator('.projection:not(.stale) .point').first().waitFor();
    await page.locator('.ask:not(.stale) .question').waitFor();
  },
  'more settings': (page) => page.getByText('More settings').click(),
  async 'lost facts'(page) {
    await page.locator('.matrix td button').first().click();
    await page.getByRole('table', { name: 'Lost facts' }).waitFor();
  },
  async search(page) {
    await button(page, 'Search').click();
    await page.locator('.facts button').first().waitFor();
  },
  'top answers': (page) => button(page, 'Top 3').click(),
  table: (page) =>
    page
      .getByRole('button', { name: /^Table: MRR/ })
      .first()
      .click(),
  async share(page) {
    await button(page, 'Share').click();
    await page.getByText('For a class').click();
  },
  async 'class table'(page) {
    await button(page, 'Hand in').click();
    await page.getByLabel('Your name').fill('Ada');
    const { bytes } = await savedBy(button(page, 'Save the file'));
    await page.keyboard.press('Escape');
    await drop(page, fileWith('ada.csv', bytes));
    await page.locator('.class-plot .point').first().waitFor();
  },
  async 'hand in'(page) {
    await button(page, 'Close').click();
    await button(page, 'Hand in').click();
    await page.getByLabel('Your name').waitFor();
  },
  async 'social lab'(page) {
    await goTo(page, '#/lab?preset=social-playground&epochs=1&eventsPerTask=30&pretrainEpochs=0&curvePoints=1');
    await runsFinish(page, 2);
    await page.locator('.drift:not(.stale) .point').first().waitFor();
  },
  async study(page) {
    await goTo(page, quickLink({ study: 'ablation', seeds: [0, 1] }, 'studies'));
    await runsFinish(page, 10);
  },
  async sweep(page) {
    await goTo(page, quickLink({ strategies: 'dewc', lambda: [1, 10], alpha: [0.5, 1] }, 'studies'));
    await runsFinish(page, 4);
  },
  async course(page) {
    await button(page, 'Lessons').click();
    await page.locator('.course').waitFor();
  },
  async runs(page) {
    await button(page, 'Runs').click();
    await page.locator('.runs .matrix').first().waitFor();
  },
  data: (page) => button(page, 'Data').click(),
  async preview(page) {
    await drop(page, fileWith('mine.csv', events));
    await page.locator('.preview .timeline').waitFor();
  },
  async dataset(page) {
    await button(page, 'Add and open in the Lab').click();
    await runsFinish(page, 2);
    await button(page, 'Data').click();
    await button(page, 'Details of mine').click();
    await page.getByText('Busiest actors').waitFor();
  },
};

test('axe finds nothing serious on any screen in either theme, and none is wider than a phone', async () => {
  const page = await open({ reducedMotion: 'reduce' });
  for (const [name, reach] of Object.entries(SCREENS)) {
    await reach(page);
    await audit(page, name);
    await page.keyboard.press('Escape');
  }
});

test('the theme and the size are kept, and a plot is saved light whatever the theme', async () => {
  const page = await open({ address: '#/lessons/ewc/1' });
  const paper = () =>
    page
      .locator('.step-panels .main-svg')
      .first()
      .evaluate((svg) => svg.style.background);
  const height = async () => (await button(page, 'Next').boundingBox()).height;
  const usual = await height();
  await button(page, 'Dark theme').click();
  await expect.poll(paper).toBe('rgb(26, 33, 44)');
  await button(page, 'Projector size').click();
  await page.reload();
  await expect.poll(paper).toBe('rgb(26, 33, 44)');
  expect((await height()) / usual).toBeCloseTo(1.3, 1);
  await page.getByRole('button', { name: /^Save:/ }).click();
  const svg = String((await savedBy(button(page, 'As SVG'))).bytes);
  expect([svg.includes('rgb(255, 255, 255)'), svg.includes('rgb(26, 33, 44)')]).toEqual([true, false]);
});
