import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { COMMAND, serveSite } from '../../scripts/product';
import { PATIENCE_MS } from '../support/browser/open';
import { openWebKit } from '../support/browser/webkit';
import { lab, rowsOf, scratch } from '../support/command';
import { modelOrSkip, ONNX_MODEL } from '../support/hub';
import { expectSandboxed } from '../support/plugins/intruder';
import { quickFlags, quickLink } from '../support/quick';

const BERT = { encoder: 'frozen', eventsPerTask: 5, pretrainPairs: 0, epochs: 1, curvePoints: 0 };

/** These two run in the page. */
function look() {
  const texts = (selector) =>
    [...document.querySelectorAll(selector)].filter((one) => one.offsetParent).map((one) => one.textContent);
  return {
    words: texts('.status, [role=alert]').join(' '),
    scores: texts('.strategy tr:last-child .filled').map(Number),
  };
}
const pressRun = () =>
  [...document.querySelectorAll('button')].find((one) => one.offsetParent && one.textContent.trim() === 'Run').click();

/** The last row of the matrix. Work that the lab judges too long to start by itself is started. */
async function trained(page) {
  const words = async () => (await page.evaluate(look)).words;
  const says = (pattern) => expect.poll(words, { timeout: PATIENCE_MS, interval: 200 }).toMatch(pattern);
  await says(/Ready|Press Run|Finished|cannot/);
  if (/Ready|Press Run/.test(await words())) await page.evaluate(pressRun);
  await says(/Finished|cannot/);
  expect(await words()).toContain('Finished 1 run');
  return (await page.evaluate(look)).scores;
}

async function scoresOfCommand(flags, wanted) {
  const out = scratch();
  await lab('run --strategies ft', ...flags, ['--out', out]);
  const rows = rowsOf(out, 'scores.csv').filter(({ metric }) => metric === wanted);
  return rows.filter((row) => row.after_task === rows.at(-1).after_task).map(({ value }) => expect.closeTo(value, 1.5));
}

test('in WebKit the graph lab and a real BERT score as the command does, and a reload gives the result back', async (context) => {
  const page = await openWebKit(context);
  const [model, folder] = [
    await modelOrSkip(context, ONNX_MODEL, 'onnx/model_quantized.onnx'),
    join(scratch(), 'class'),
  ];
  await lab('class', ['--model', model, '--out', folder]);
  const site = await serveSite(COMMAND, folder);
  onTestFinished(site.stop);

  await page.goTo(site.url + quickLink({ strategies: 'ft' }));
  expect(await trained(page)).toEqual(await scoresOfCommand([quickFlags()], 'mrr'));

  // Homework relies on this being exact. The sitting has the scores with all their digits.
  await page.goTo('about:blank');
  await page.goTo(`${site.url}#/lab?preset=digits&strategies=ewc&scenario=domain&curvePoints=0&arithmetic=portable`);
  await trained(page);
  const out = scratch();
  await lab('run --preset digits --strategies ewc --set scenario=domain --set arithmetic=portable', ['--out', out]);
  const [{ average, bwt }] = rowsOf(out, 'summary.csv');
  const { rows } = JSON.parse(await page.evaluate(() => localStorage['forgetting-lab/sitting']));
  expect(Object.values(rows)).toContainEqual(expect.objectContaining({ average, bwt }));

  await page.goTo('about:blank');
  const settings = new URLSearchParams({ strategies: 'ft', frozenModel: 'all-MiniLM-L6-v2', ...BERT });
  await page.goTo(`${site.url}#/lab?preset=social-playground&${settings}`);
  const scores = await trained(page);
  const flags = Object.entries({ ...BERT, frozenModel: model }).flatMap((pair) => ['--set', pair.join('=')]);
  expect(scores).toEqual(await scoresOfCommand(['--preset social-playground --jobs 1', flags], 'intent_accuracy'));

  await page.reload();
  await expect.poll(() => page.evaluate(look)).toEqual({ words: expect.stringContaining('Finished 1 run'), scores });
});

test('in WebKit shared code runs only once it is approved, and reaches nothing', async (context) =>
  expectSandboxed(await openWebKit(context), inject('site')));
