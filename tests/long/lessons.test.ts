import { readdirSync, readFileSync } from 'node:fs';
import { expect, inject, test } from 'vitest';
import { audit } from '../support/browser/audit';
import { open, sharedProfile } from '../support/browser/open';
import { button, drop, explained, exported, goTo, runsFinish, trained, type } from '../support/browser/page';
import { fileWith } from '../support/command';

const profile = sharedProfile({ reducedMotion: 'reduce' });
const course = readdirSync('lessons')
  .sort()
  .map((name) => JSON.parse(readFileSync(`lessons/${name}`, 'utf8')));
/** The tests share their runs, and not their guesses. */
const newSitting = () => localStorage.clear();
const heading = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();
const typeset = (page) => page.locator('.equation annotation').textContent();

async function expectAsExplained(page, { title, question, equation, explain }) {
  if (question) {
    expect(await page.locator('.explanation').textContent()).toBe('');
    await button(page, question.answers[0].text).click();
  }
  const text = await explained(page);
  expect(text, title).not.toMatch(/–|\[\[|otherwise than/);
  // A claim that fails says something else, in words of its own or with "otherwise than".
  for (const { otherwise } of explain ?? []) if (otherwise) expect(text, title).not.toContain(otherwise);
  expect(text.length > 0, title).toBe(explain !== undefined);
  if (question)
    expect(await page.locator('.prediction .found span').textContent()).toBe(
      question.answers.find(({ usual }) => usual).text,
    );
  if (equation) expect(await typeset(page)).not.toContain('[[');
}

const AUDITED = ['watch-it-forget/2', 'replay/4', 'ewc/1', 'ewc/2', 'decay/1', 'is-it-real/1', 'challenge/2'];

test('every lesson can be walked to its end with no download, comes out as it expects, and passes axe', async () => {
  const page = await open({ address: '#/lessons', profile, cores: 2 });
  const unaudited = new Set(AUDITED);
  await page.getByRole('link', { name: course[0].title }).click();
  for (const [place, { id, steps, seeds = [0] }] of course.entries()) {
    for (const [index, step] of steps.entries()) {
      await heading(page, step.title);
      const isAudited = unaudited.delete(`${id}/${index + 1}`);
      if (inject('isLong') || isAudited || (step.seeds ?? seeds).length === 1) await expectAsExplained(page, step);
      if (isAudited) await audit(page, step.title);
      await button(
        page,
        index < steps.length - 1 ? 'Next' : place < course.length - 1 ? 'Next lesson' : 'Finish',
      ).click();
    }
  }
  await expect.poll(() => page.locator('.mark.done').count()).toBe(course.length);
  expect([...unaudited]).toEqual([]);
});

test("a step's result is hidden until the prediction, even if the Lab has run it", async () => {
  const page = await open({ profile, beforeLoad: newSitting });
  await runsFinish(page, 2);
  const summary = await page.locator('.strategy .sentence').last().textContent();
  await goTo(page, '#/lessons/watch-it-forget/4');
  const filled = (name) => page.locator('.step-panels').getByRole('region', { name }).locator('td.filled').count();
  await expect.poll(() => filled('Plain training')).toBe(25);
  expect(await filled('With both safeguards')).toBe(0);
  await button(page, 'No more than before').click();
  expect(await explained(page)).toContain(/kept (\d+%)/.exec(summary)[1]);
  expect(await page.locator('.prediction small').allTextContents()).toEqual(['Your guess', 'What happened']);
});

test('a lesson, a cell and a search need only the keyboard, and the probes agree with the matrix', async () => {
  const page = await open({ address: '#/lessons/watch-it-forget/2', profile, beforeLoad: newSitting });
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  const tabTo = async (pattern) => {
    for (let presses = 0; presses < 40 && !pattern.test(await focused()); presses++) await page.keyboard.press('Tab');
    expect(await focused()).toMatch(pattern);
  };
  const press = async (pattern) => (await tabTo(pattern), page.keyboard.press('Enter'));
  await page.locator('.prediction').waitFor();
  await press(/^It falls/);
  await explained(page);
  await page.locator('.ask:not(.stale) .question').waitFor();
  await press(/^Search$/);
  await page.keyboard.type('trades BRORIA');
  await expect
    .poll(() => page.locator('.facts button').first().textContent())
    .toMatch(/trades with.*Broria|Broria.*trades with/);
  const [, subject, object] = /^(\w+) · .* · (\w+)/.exec(
    await page.locator('.facts button span').first().textContent(),
  );
  await press(/ · trades with · /);
  await page.locator('.question', { hasText: `${subject} · trades with · ?True answer: ${object}` }).waitFor();
  await expect.poll(focused).toBe('Search');
  for (const row of await page.locator('.top-answers tbody tr').all()) {
    const top = await row.locator('td').first().locator('*').allTextContents();
    expect(top.indexOf(object) + 1).toBe(
      Number(await row.locator('.rank').textContent()) <= 3 ? Number(await row.locator('.rank').textContent()) : 0,
    );
  }

  await press(/^Next$/);
  await expect.poll(focused).toBe('Read the matrix');
  await page.locator('.step-panels .matrix td button').last().waitFor();
  await tabTo(/After learning February, tested on January/);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Enter');
  await page
    .getByRole('dialog', { name: 'What was lost of February by the end of March' })
    .getByRole('table')
    .waitFor();
  const [tested, lost, gained] = (await page.getByRole('dialog').getByRole('status').textContent())
    .match(/\d+/g)
    .map(Number);
  await page.keyboard.press('Escape');
  await expect.poll(focused).toMatch(/After learning March, tested on February/);

  await press(/^Lab$/);
  await runsFinish(page, 2);
  await page.getByLabel('Metric').selectOption('hits1');
  const hits = async (after) =>
    Number(
      (
        await page
          .locator(`main:visible td[title^="After learning ${after}, tested on February"]`)
          .first()
          .getAttribute('title')
      ).slice(-5),
    );
  expect((lost - gained) / tested).toBeCloseTo((await hits('February')) - (await hits('March')), 2);
});

test('the challenge holds to its budget, its equation and address follow the sliders, and it goes on in the Lab', async () => {
  const page = await open({ address: '#/lessons/challenge/2', profile, beforeLoad: newSitting });
  await explained(page);
  await type(page, 'Buffer value', '101');
  expect(await page.getByRole('alert').textContent()).toBe('In this step, Buffer may be 100 at most.');
  await page.keyboard.press('Escape');
  await type(page, 'λ value', '3');
  await page.getByLabel('Strategy', { exact: true }).selectOption('full');
  await trained(page, page.getByText('you did it'));
  expect(await page.getByRole('table', { name: 'Your attempts' }).locator('tbody th').allTextContents()).toEqual([
    '★ Decayed EWC + clustered replay, λ 3, α 0.9, Buffer 100',
    'Random replay, Buffer 100',
  ]);
  expect(page.url()).toContain('#/lessons/challenge/2?v=1&lambda=3&strategy=full');
  await button(page, 'Open this experiment in the Lab').click();
  await runsFinish(page, 6);
  expect(JSON.parse(await exported(page, 'experiment.json'))).toMatchObject({
    strategies: ['ft', 'full', 'upp'],
    settings: { lambda: 3, buffer: 100 },
  });

  await goTo(page, '#/lessons/decay/1');
  await type(page, 'α value', '0.25');
  await expect.poll(() => typeset(page)).toContain('10 \\cdot 0.25^');
});

test("the manual's own lesson loads, stays text, is kept, and travels in a link", async () => {
  const [, example] = /```json\n(.*?)```/s.exec(readFileSync('docs/lessons.md', 'utf8'));
  const lesson = { ...JSON.parse(example), title: '<img src=x onerror=boom()>' };
  const page = await open({ address: '#/lessons' });
  await drop(page, fileWith('bad.json', JSON.stringify(lesson).replace('average(short)', 'average(shrot)')));
  expect(await page.getByRole('alert').textContent()).toMatch(
    /bad.json cannot be read as a lesson. Step 1: .* needs one of the runs short, long/,
  );
  await drop(page, fileWith('mine.json', JSON.stringify(lesson)));
  await page.locator('.prediction button').first().click();
  const text = await explained(page);
  const address = new URL(page.url()).hash;
  await button(page, '‹ All lessons').click();
  await page.reload();
  await page.getByRole('link', { name: lesson.title }).waitFor();

  const student = await open({ address });
  await student.locator('.prediction button').first().click();
  expect(await explained(student)).toBe(text);
});
