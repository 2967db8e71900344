import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { audit } from '../support/browser/audit';
import { open } from '../support/browser/open';
import { button, drop, passAsRealGpu, savedBy, trained, type, useGpu } from '../support/browser/page';
import { fileWith, lab, parseCsv, rowsOf, scratch } from '../support/command';
import { example, EXAMPLE_FILE, handIn } from '../support/teaching/hand-ins';

const METHOD = example.questions[3];
const write = async (page, label, text) => {
  await page.getByLabel(label, { exact: true }).press('Control+a');
  await page.keyboard.insertText(text);
};
const checked = (page, count) => trained(page, page.locator(`.checks[data-done] .met >> nth=${count - 1}`));

test('a teacher writes an assignment, a student does it with the GPU chosen, and the teacher marks it', async () => {
  const teacher = await open({ address: '#/lessons?view=write', reducedMotion: 'reduce' });
  const text = readFileSync(EXAMPLE_FILE, 'utf8');
  await write(teacher, 'The file', text.replace('"marks": 2', '"marks": "two"'));
  await teacher
    .getByRole('alert')
    .getByText(/Question 2, marks: It must be a number. See line \d+/)
    .waitFor();
  expect(await teacher.locator('.cm-lintRange-error').textContent()).toContain('"two"');
  await write(teacher, 'The file', text.replace('A number"', 'A <i>number</i>"'));
  await teacher.reload();
  await button(teacher, 'Question 2: A <i>number</i>').click();
  await trained(teacher, teacher.locator('.key-note', { hasText: 'By the end it is 0.' }));
  await audit(teacher, 'the editor');
  await button(teacher, 'Question 3: A goal').click();
  await button(teacher, 'Try it on ten seeds').click();
  await teacher.getByText('It gets the marks on 10 of 10 seeds').waitFor();
  await button(teacher, 'Open it as a student').click();
  await teacher.getByText('What is your name?').waitFor();

  const page = await open({ site: teacher.url(), beforeLoad: passAsRealGpu, reducedMotion: 'reduce' });
  await useGpu(page);
  await type(page, 'Your name', '=Zoë');
  await page.getByLabel('Only the newest task').check();
  await audit(page, 'a choice');
  await button(page, 'Next').click();
  const cell = page.locator('.matrix td.filled').first();
  await trained(page, page.locator('.matrix td.filled >> nth=3'));
  await page.getByLabel('Your answer').fill(await cell.textContent());
  await button(page, 'Next').click();
  await type(page, 'Buffer value', '1');
  await page.locator('.checks[data-done] b').waitFor();
  await button(page, 'Question 3: A goal, with checks not met').waitFor();
  await type(page, 'Buffer value', '100');
  await checked(page, 1);
  await page.reload();
  await checked(page, 1);
  await button(page, 'Next').click();
  await write(page, 'Your code', METHOD.key.answer.join('\n'));
  await button(page, 'Run the code').click();
  await checked(page, 1);
  await audit(page, 'a method');
  await button(page, 'Next').click();
  await button(page, 'Hand it in').click();
  await page.getByText('Not answered: question 5.').waitFor();
  await page.keyboard.press('Escape');
  await page.getByLabel('Your answer').fill('It may learn nothing.');
  await button(page, 'Hand it in').click();
  await page.getByLabel('Your student number').fill('zoe@example.org');
  const { name, bytes } = await savedBy(button(page, 'Save the file'));
  expect(new Set(parseCsv(String(bytes)).flatMap(({ backend }) => backend ?? []))).toEqual(new Set(['wasm-simd']));

  // The command repeats the browser's runs exactly, and leaves the code and the text.
  const [file, out] = [fileWith(name, bytes), scratch()];
  await lab('grade --jobs 1', [file, '--assignment', EXAMPLE_FILE, '--out', out]);
  expect(Object.values(rowsOf(out, 'marks.csv')[0]).slice(2)).toEqual([1, 2, 3, null, null, null, 10, null]);

  await button(teacher, 'Runs').click();
  await drop(
    teacher,
    file,
    resolve(EXAMPLE_FILE),
    fileWith('broken.csv', handIn('Broken', { freeze: 'export default nothing;' })),
  );
  const marks = async () =>
    (await teacher.getByRole('table', { name: 'Marks' }).locator('tbody tr').allInnerTexts()).map((row) =>
      row.split(/\s+/).slice(0, -1).join(' '),
    );
  await expect.poll(marks).toEqual(['=Zoë 1 2 3 ? ? ?', 'Broken 0 0 0 ? 0 ?']);
  expect(await teacher.locator('iframe').count()).toBe(0);
  await teacher.getByLabel("Run the students' code").check();
  await expect.poll(marks).toEqual(['=Zoë 1 2 3 2 ? ?', 'Broken 0 0 0 0 0 0']);
  await teacher.getByLabel('Marks for =Zoë').pressSequentially('15');
  await teacher.getByRole('alert').getByText('from 0 to 2').waitFor();
  expect((await marks())[0]).toBe('=Zoë 1 2 3 2 ? ?');
  await teacher.getByLabel('Marks for =Zoë').fill('1,5');
  await audit(teacher, 'marking');
  await teacher.reload();
  await teacher.getByLabel("Run the students' code").check();
  await teacher.getByText('Every answer is marked').waitFor();
  const files = unzipSync((await savedBy(button(teacher, 'Everything, with the feedback'))).bytes);
  expect(parseCsv(new TextDecoder().decode(files['moodle.csv']))).toMatchObject([
    { 'Email address': 'zoe@example.org', 'An example assignment': 9.5 },
  ]);
  expect(new TextDecoder().decode(files['feedback/Zoë.html'])).toContain('=Zoë: 9.5 of 10');
});
