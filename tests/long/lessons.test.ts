import { readFileSync } from 'node:fs';
import { expect, inject, test } from 'vitest';
import { readHandIns } from '../../src/teaching/classroom/hand-in-file';
import { builtInLessons, classes, further } from '../../src/teaching/course/course';
import { audit } from '../support/browser/audit';
import { open, sharedProfile } from '../support/browser/open';
import { button, drop, explained, exported, goTo, runsFinish, savedBy, trained, type } from '../support/browser/page';
import { fileWith } from '../support/command';

const profile = sharedProfile({ reducedMotion: 'reduce' });
/** The tests share their runs, and not their guesses. */
const newSitting = () => localStorage.clear();
const heading = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();
const typeset = (page) => page.locator('.equation annotation').textContent();

function keyboardOf(page) {
  const focused = () =>
    page.evaluate(() => {
      const { type, ariaLabel, textContent } = document.activeElement;
      return type === 'range' ? type : (ariaLabel ?? textContent);
    });
  const tabTo = async (pattern) => {
    const isThere = async () =>
      pattern.test(await focused()) && (await page.evaluate(() => document.activeElement !== document.body));
    for (let presses = 0; presses < 60 && !(await isThere()); presses++) await page.keyboard.press('Tab');
    expect(await focused()).toMatch(pattern);
  };
  return { focused, tabTo, press: async (pattern) => (await tabTo(pattern), page.keyboard.press('Enter')) };
}

async function expectAsExplained(page, { title, question, equation, explain, code }) {
  if (question) {
    expect(await page.locator('.explanation').textContent()).toBe('');
    await button(page, question.answers[0].text).click();
  }
  if (code) await button(page, 'Run the code').click();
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

const AUDITED = ['points/2', 'digits/2', 'replay/4', 'ewc/1', 'plasticity/1', 'own-method/1', 'decay/1'];
const sections = [...classes.map(({ lessons }) => lessons), further];

// The short form opens every step, and waits only for those that it audits.
test('every lesson can be walked to its end with no download, comes out as it expects, and passes axe', async () => {
  const page = await open({ address: '#/lessons', profile, cores: 2 });
  const unaudited = new Set(AUDITED);
  for (const ids of sections) {
    const lessons = ids.map((id) => builtInLessons.find((lesson) => lesson.id === id));
    await page.locator(`.course a[href="#/lessons/${ids[0]}/1"]`).click();
    for (const { id, steps } of lessons) {
      for (const [index, step] of steps.entries()) {
        await heading(page, step.title);
        const isAudited = unaudited.delete(`${id}/${index + 1}`) || inject('isLong');
        if (isAudited) await expectAsExplained(page, step);
        if (isAudited) await audit(page, step.title);
        await button(page, index < steps.length - 1 ? 'Next' : id === ids.at(-1) ? 'Finish' : 'Next lesson').click();
      }
    }
  }
  await expect.poll(() => page.locator('.mark.done').count()).toBe(builtInLessons.length);
  expect([...unaudited]).toEqual([]);

  // Whatever the lessons ran, the teacher must be able to read the hand-in.
  await button(page, 'Hand in').click();
  await page.getByLabel('Your name').fill('Ana');
  const { name, bytes } = await savedBy(button(page, 'Save the file'));
  const { handIns, refusals } = await readHandIns([{ path: name, blob: new Blob([bytes]) }]);
  expect([refusals, handIns[0]?.rows.some(({ activity }) => activity === 'lesson plasticity/1')]).toEqual([[], true]);
});

test("class 1 can be done on a phone's screen with only the keyboard, and a term gives its meaning", async () => {
  const page = await open({
    address: '#/lessons',
    viewport: { width: 360, height: 640 },
    isMobile: true,
    reducedMotion: 'reduce',
    cores: 2,
  });
  const { press, tabTo } = keyboardOf(page);
  const walked = inject('isLong') ? classes[0].lessons.length : 1;
  await page.locator('.course').waitFor();
  await press(/Forgetting in two dimensions/);
  for (const { steps } of builtInLessons.slice(0, walked)) {
    for (const { title, question, sliders } of steps) {
      await heading(page, title);
      if (question) await press(new RegExp(`^${question.answers[0].text.slice(0, 12)}`));
      const text = await explained(page);
      if (sliders) {
        await tabTo(/^range$/);
        await page.keyboard.press('ArrowRight');
        await expect.poll(() => explained(page)).not.toBe(text);
      }
      expect(await page.evaluate(() => document.querySelector('main.lessons').scrollWidth), title).toBe(360);
      if (title === 'Four groups') {
        await page.getByRole('heading', { name: title }).focus();
        await tabTo(/^tasks$/);
        await page.getByRole('tooltip', { name: /One batch of things to learn/ }).waitFor();
        await page.keyboard.press('Escape');
        expect(await page.getByRole('tooltip').count()).toBe(0);
      }
      await press(/^(Next|Next lesson|Finish)$/);
    }
  }
  await goTo(page, '#/lessons');
  await expect.poll(() => page.locator('.mark.done').count()).toBe(walked);
});

test("a step's result is hidden until the prediction, even if the Lab has run it", async () => {
  const page = await open({ profile, beforeLoad: newSitting });
  await runsFinish(page, 2);
  const summary = await page.locator('.strategy .sentence').last().textContent();
  await goTo(page, '#/lessons/watch-it-forget/4');
  const filled = (name) => page.locator('.step-panels').getByRole('region', { name }).locator('td.filled').count();
  await expect.poll(() => filled('Fine-tuning')).toBe(25);
  expect(await filled('With both safeguards')).toBe(0);
  await button(page, 'No more than before').click();
  expect(await explained(page)).toContain(/kept (\d+%)/.exec(summary)[1]);
  expect(await page.locator('.prediction small').allTextContents()).toEqual(['Your guess', 'What happened']);
});

test('a lesson, a cell and a search need only the keyboard, and the probes agree with the matrix', async () => {
  const page = await open({ address: '#/lessons/watch-it-forget/2', profile, beforeLoad: newSitting });
  const { focused, press, tabTo } = keyboardOf(page);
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
  expect(JSON.parse(example)).toEqual(JSON.parse(readFileSync('examples/lesson.json', 'utf8')));
  const lesson = { ...JSON.parse(example), title: '<img src=x onerror=boom()>' };
  const page = await open({ address: '#/lessons' });
  await drop(page, fileWith('bad.json', JSON.stringify(lesson).replace('average(short)', 'average(shrot)')));
  expect(await page.getByRole('alert').textContent()).toMatch(
    /bad.json cannot be read as a lesson or an assignment. Step 1, explain, item 1: .* needs one of the runs short, long/,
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
