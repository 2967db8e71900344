import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../../scripts/product';
import { CONTENT_SECURITY_POLICY } from '../../src/core/content-security';
import { methods } from '../../src/methods';
import { audit } from '../support/browser/audit';
import { open } from '../support/browser/open';
import {
  button,
  downloaded,
  drop,
  exported,
  runsFinish,
  savedBy,
  status,
  trained,
  type,
} from '../support/browser/page';
import { fileWith, lab, parseCsv, rowsOf, scratch, textOf } from '../support/command';
import { fromDisk, modelOrSkip, ONNX_MODEL } from '../support/hub';
import { copiesFile } from '../support/plugins/copies';
import { expectSandboxed } from '../support/plugins/intruder';
import { quickFlags } from '../support/quick';

const scoresOf = (rows, name) => rows.filter(({ strategy }) => strategy === name).map(({ value }) => value);

async function runCode(page, source) {
  await page.locator('.cm-content').click();
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText(source);
  await page.keyboard.press('Control+Enter');
}

test('EWC is copied, changed, broken, stopped, reloaded, saved, shared and handed in', async () => {
  const page = await open({
    address: '#/lab?preset=points&strategies=ewc&epochs=3&curvePoints=0',
    reducedMotion: 'reduce',
  });
  const isShown = () => trained(page, page.getByText('The cards show this version'));
  const fault = page.getByRole('region', { name: 'Editor' }).getByRole('alert');
  const marked = page.locator('.cm-line:has(.cm-lintRange-error)');
  await button(page, "Read or change a method's code").click();
  expect(await page.locator('.formula').textContent()).toContain('(λ / 2) Σ_τ F_τ');
  await button(page, 'Copy and change it').click();
  const copy = String((await savedBy(button(page, 'Save as a file'))).bytes);

  await runCode(page, copy.replace('settings.lambda)', 'settings.lambda *)'));
  await expect.poll(() => fault.textContent()).toMatch(/my-ewc.ts, line 20: the syntax/);
  await runCode(page, copy.replace('settings.lambda)', 'settings.lambda.a.b)'));
  await runsFinish(page, 1);
  await expect.poll(() => fault.textContent()).toMatch(/In steer .*line 20/);
  expect(await marked.textContent()).toContain('settings.lambda.a.b');

  // The page has one worker, so nothing more could run if the loop went on.
  await runCode(page, copy.replace('addTask(at, 1)', '{ for (;;); }'));
  await trained(page, page.locator('.status:visible', { hasText: 'task 1 of' }));
  await page.getByRole('region', { name: 'EWC (copy)' }).first().locator('.filled').first().waitFor();
  await button(page, 'Stop the code').click();
  await status(page, 'Ready');

  const boost = "boost: { label: 'Boost', help: 'Times λ.', default: 1, min: 0, max: 1000 }";
  await runCode(
    page,
    copy.replace('{ lambda }', `{ lambda, ${boost} }`).replace('settings.lambda)', 'settings.lambda * settings.boost)'),
  );
  await page.getByRole('slider', { name: 'Boost' }).waitFor();
  await page.locator('.status:visible', { hasNotText: 'Preparing' }).waitFor();
  await isShown();
  const same = parseCsv(await exported(page, 'scores.csv'));
  expect(scoresOf(same, 'my-ewc')).toEqual(scoresOf(same, 'ewc'));
  await type(page, 'Boost value', '100');
  await page.reload();
  await isShown();
  const scores = await exported(page, 'scores.csv');
  expect(scoresOf(parseCsv(scores), 'my-ewc')).not.toEqual(scoresOf(same, 'ewc'));

  const { name, bytes } = await savedBy(button(page, 'Save as a file'));
  const [file, out] = [fileWith('experiment.json', await exported(page, 'experiment.json')), scratch()];
  expect((await lab('run', [file, '--out', out])).stderr).toContain('the code in a file is never run');
  await lab('run --jobs 1', [file, '--plugin', fileWith(name, bytes), '--out', out]);
  expect(textOf(out, 'scores.csv')).toBe(scores);
  const saved = fileWith('saved.zip', await downloaded(page, 'Export CSV', 'The whole experiment'));
  await audit(page, 'the editor');
  await button(page, 'Hand in').click();
  await page.getByLabel('Your name').fill('A student');
  const handIn = fileWith(
    'work.csv',
    (await savedBy(page.getByRole('dialog').getByRole('button', { name: /Save/ }))).bytes,
  );

  const other = await open({ address: '#/runs' });
  await drop(other, saved);
  await other.getByRole('table', { name: 'Accuracy with EWC (copy)' }).waitFor();
  await drop(other, handIn);
  await other.getByText(/A student: my-ewc.ts/).click();
  expect(await other.locator('.listing').textContent()).toContain('settings.lambda * settings.boost');
  await other.goto(page.url());
  await button(other, 'Run this code').waitFor();
  await audit(other, 'the approval');
  await button(other, 'Go on without it').click();
  await runsFinish(other, 1);
  await other.goBack();
  await button(other, 'Run this code').waitFor();
  expect(await other.locator('iframe').count()).toBe(0);
});

test('shared code runs only once it is approved, and reaches nothing, and the page itself still evaluates no text', async () => {
  // The usual guard would fail a page whose policy refuses anything.
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await expectSandboxed({ goTo: (url) => page.goto(url), evaluate: (work) => page.evaluate(work) }, inject('site'));
  expect(await page.locator('meta[http-equiv]').getAttribute('content')).toBe(CONTENT_SECURITY_POLICY);
  expect(CONTENT_SECURITY_POLICY).toContain("default-src 'self'; script-src 'self' 'wasm-unsafe-eval';");
});

test("a copy of each built-in method has the built-in's scores, in the command and in the page", async () => {
  const file = copiesFile(scratch());
  const small =
    '--jobs 1 --preset points --set tasks=3 --set width=8 --set epochs=1 --set curvePoints=0 --set generatorSteps=3 --set generatorWidth=8';
  const social =
    '--jobs 1 --preset social-playground --set epochs=1 --set eventsPerTask=12 --set pretrainPairs=12 --set curvePoints=0';
  const flagsFor = ({ needs }) =>
    ({ tasks: `${small} --set scenario=task`, triples: quickFlags(), anchors: social })[needs] ??
    `${small} --set scenario=class`;
  const page = await open({ address: '#/runs' });
  let isApproved = false;
  for (const flags of new Set(methods.all.map(flagsFor))) {
    const names = methods.all.filter((method) => flagsFor(method) === flags).map(({ name }) => name);
    const [copies, out] = [names.map((name) => `my-${name}`), scratch()];
    await lab(`run ${flags} --strategies ${[...names, ...copies]}`, ['--plugin', file, '--out', out]);
    writeFileSync(
      join(out, 'copies.json'),
      JSON.stringify({ ...JSON.parse(textOf(out, 'experiment.json')), strategies: copies }),
    );
    await drop(page, join(out, 'copies.json'));
    if (!isApproved) await button(page, 'Run this code').click();
    isApproved = true;
    await page
      .locator('.chip', { hasText: methods.find(names[0]).title })
      .first()
      .waitFor();
    await runsFinish(page, copies.length);
    const [inCommand, inPage] = [rowsOf(out, 'scores.csv'), parseCsv(await exported(page, 'scores.csv'))];
    for (const name of names) {
      const wanted = scoresOf(inCommand, name);
      expect(wanted.length, name).toBeGreaterThan(10);
      expect([scoresOf(inCommand, `my-${name}`), scoresOf(inPage, `my-${name}`)], name).toEqual([wanted, wanted]);
    }
  }
});

test('a copy of DR-EMR trains in the sandbox on a real BERT, which it cannot download', async (context) => {
  await modelOrSkip(context, ONNX_MODEL, 'onnx/model_quantized.onnx');
  const settings = 'encoder=frozen&eventsPerTask=4&pretrainPairs=0&epochs=1&curvePoints=0&paraphrases=dropout';
  const page = await open({
    address: `#/lab?preset=social-playground&strategies=dr-emr&${settings}`,
    answer: fromDisk,
  });
  await button(page, "Read or change a method's code").click();
  await page.getByLabel('Code to show').selectOption('dr-emr');
  await button(page, 'Copy and change it').click();
  await button(page, 'Run the code').click();
  await trained(page, page.getByText('The cards show this version'));
  await runsFinish(page, 2);
  const rows = parseCsv(await exported(page, 'scores.csv'));
  expect(scoresOf(rows, 'my-dr-emr')).toEqual(scoresOf(rows, 'dr-emr'));
});
