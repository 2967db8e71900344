import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import pictures from '../fixtures/pictures.json';
import { audit } from '../support/browser/audit';
import { open } from '../support/browser/open';
import { button, drop, exported, goTo, runsFinish, savedBy, trained } from '../support/browser/page';
import { fileWith, lab, scratch, textOf } from '../support/command';

const THREE = [
  [0.3, 0.2],
  [0.5, 0.12],
  [0.68, 0.25],
  [0.6, 0.42],
  [0.45, 0.48],
  [0.65, 0.55],
  [0.7, 0.75],
  [0.5, 0.88],
  [0.28, 0.8],
];
const ZERO = Array.from({ length: 13 }, (_, i) => [0.5 - 0.22 * Math.sin(i / 1.9), 0.5 - 0.35 * Math.cos(i / 1.9)]);

async function onCanvas(canvas, spots) {
  await canvas.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await canvas.boundingBox();
  return spots.map(([across, down]) => ({ x: x + across * width, y: y + down * height }));
}

async function byMouse(canvas, spots) {
  const { mouse } = canvas.page();
  for (const [i, { x, y }] of (await onCanvas(canvas, spots)).entries()) {
    await mouse.move(x, y);
    if (i === 0) await mouse.down();
  }
  await mouse.up();
}

async function byTouch(canvas, spots) {
  const session = await canvas.page().context().newCDPSession(canvas.page());
  for (const [i, point] of (await onCanvas(canvas, spots)).entries())
    await session.send('Input.dispatchTouchEvent', {
      type: i === 0 ? 'touchStart' : 'touchMove',
      touchPoints: [point],
    });
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

const texts = (page, selector) => expect.poll(() => page.locator(selector).allTextContents());
const choosePanel = (page, name) => page.getByLabel('Panel', { exact: true }).selectOption(name);

test('the bare address shows forgetting in plain words, and leads on to points that can be painted', async () => {
  const page = await open({ address: '' });
  await page.getByText(/^It forgot\. Group \d has fallen/).waitFor();
  const shown = await page.locator('.task-scores dd:last-child').allTextContents();
  expect(await page.locator('.start').innerText()).not.toMatch(
    /neural|network|model|task|train|replay|buffer|accuracy|catastroph/i,
  );
  await audit(page, 'the first screen');

  await button(page, 'Try it yourself').click();
  await runsFinish(page, 2);
  const lastRow = await page.locator('.strategy:first-child .matrix tbody tr:last-child td').allTextContents();
  expect(shown).toEqual(lastRow.map((score) => `${Math.round(100 * score)}%`));

  await button(page, 'Paint your own points').click();
  for (const [group, x] of [
    ['1', 0.2],
    ['2', 0.8],
  ]) {
    await button(page, group).click();
    await byMouse(page.locator('.painting canvas'), [[x, 0.2]]);
    expect(await button(page, 'Train').isDisabled()).toBe(true);
    await button(page, 'Blue').click();
    await byMouse(page.locator('.painting canvas'), [[x, 0.8]]);
  }
  await button(page, 'Train').click();
  expect(page.url()).toContain('source=painted&painting=77.7s-s7.ss');
  await texts(page, '.plane:first-child dt').toEqual(['Group 1', 'Group 2']);

  await page.getByRole('link', { name: 'Forgetting Lab' }).click();
  await page.getByRole('button', { name: /^World events/ }).click();
  await page.getByText('Decayed EWC + clustered replay').first().waitFor();
});

test('digits: a 3 becomes an 8, by mouse and by touch, and every view can be looked back on', async () => {
  const page = await open({ address: '#/lab?preset=digits', hasTouch: true, reducedMotion: 'reduce' });
  await runsFinish(page, 2);
  const [pad, answers] = [page.locator('.pad > canvas'), (row) => texts(page, `.pad tbody tr:nth-child(${row}) td`)];
  await byMouse(pad, THREE);
  await answers(1).toMatchObject({ 1: '3', 4: '8' });
  await answers(2).toMatchObject({ 1: '3', 4: '3' });
  await button(page, 'Clear').click();
  await byTouch(pad, ZERO);
  await answers(2).toEqual(Array(5).fill('0'));

  const wrongIn = (wall) => page.locator(`.wall:nth-child(${wall}) ul:not(:last-child) .wrong`).count();
  await expect.poll(() => wrongIn(1)).toBe(20);
  expect(await wrongIn(2)).toBeLessThan(6);
  await audit(page, 'digits');

  await page.getByLabel('Look back to an earlier task').fill('2');
  await expect.poll(() => page.locator('.wall:first-child .tile').count()).toBe(10);
  await choosePanel(page, 'memory');
  await expect.poll(async () => [...new Set(await page.locator('.replayed b').allTextContents())]).toEqual([...'0123']);
  await choosePanel(page, 'importance');
  await page.getByRole('img', { name: 'Fisher information of each pixel on 2/3' }).waitFor();
  await choosePanel(page, 'hidden');
  await texts(page, '.probes .legendtext').toEqual([...'0123']);
  await choosePanel(page, 'confusion');
  await page.reload();
  await expect.poll(() => page.locator('.confusion tbody tr:has(td[title])').count()).toBe(4);
});

test("a zip of pictures gives the command's scores, and a saved file brings back the generator's samples", async () => {
  const files = pictures.map(({ bytes }, i) => [
    `mine/${['<b>a', 'b', 'c'][i % 3]}/${i}.png`,
    Buffer.from(bytes, 'base64'),
  ]);
  const zip = fileWith('mine.zip', zipSync(Object.fromEntries(files)));
  const page = await open({ address: '#/lab?preset=points&strategies=dgr&epochs=0&generatorSteps=1' });
  await drop(page, zip);
  await button(page, 'Add and open in the Lab').click();
  await page.waitForURL(/name=mine/);
  await goTo(page, `${new URL(page.url()).hash}&epochs=2&width=8&generatorSteps=2`);
  await trained(page, page.locator('.sentence', { hasText: '<b>a/b' }));
  await runsFinish(page, 1);
  const out = scratch();
  await lab('run --strategies dgr --set epochs=2 --set width=8 --set generatorSteps=2', ['--data', zip, '--out', out]);
  expect(await exported(page, 'scores.csv')).toBe(textOf(out, 'scores.csv'));

  await button(page, 'Export CSV').click();
  const saved = await savedBy(page.getByRole('button', { name: 'The whole experiment' }));
  await drop(page, fileWith(saved.name, saved.bytes));
  await button(page, 'Reopen').click();
  await choosePanel(page, 'memory');
  await expect.poll(() => page.locator('.replayed canvas').count()).toBe(60);
});
