import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { audit } from '../support/audit';
import { fileWith } from '../support/command';
import { open } from '../support/open';
import { button, drop, explained, exported, goTo, runsFinish, trained, type } from '../support/page';

const course = readdirSync('lessons')
  .sort()
  .map((name) => JSON.parse(readFileSync(`lessons/${name}`, 'utf8')));
const heading = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();
const typeset = (page) => page.locator('.equation annotation').textContent();

const AUDITED = ['watch-it-forget/2', 'replay/4', 'ewc/1', 'ewc/2', 'decay/1', 'is-it-real/1', 'challenge/2'];

test('every lesson can be walked to its end with no download, comes out as it expects, and passes axe', async () => {
  const page = await open({ address: '#/lessons', reducedMotion: 'reduce' });
  const unaudited = new Set(AUDITED);
  await page.getByRole('link', { name: course[0].title }).click();
  for (const [place, { id, steps }] of course.entries()) {
    for (const [index, { title, question, equation, explain }] of steps.entries()) {
      await heading(page, title);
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
      if (unaudited.delete(`${id}/${index + 1}`)) await audit(page, title);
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
  const page = await open();
  await runsFinish(page, 2);
  const summary = await page.locator('.strategy .sentence').last().textContent();
  await goTo(page, '#/lessons/watch-it-forget/4');
  const filled = (name) => page.locator('.stage').getByRole('region', { name }).locator('td.filled').count();
  await expect.poll(() => filled('Plain training')).toBe(25);
  expect(await filled('With both safeguards')).toBe(0);
  await button(page, 'No more than before').click();
  expect(await explained(page)).toContain(/kept (\d+%)/.exec(summary)[1]);
  expect(await page.locator('.prediction small').allTextContents()).toEqual(['Your guess', 'What happened']);
});

test('the challenge holds to its budget, its equation and address follow the sliders, and it goes on in the Lab', async () => {
  const page = await open({ address: '#/lessons/challenge/2' });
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
