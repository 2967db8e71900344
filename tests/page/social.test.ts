import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { open } from '../support/browser/open';
import {
  add,
  again,
  button,
  chooseLab,
  drop,
  exported,
  passAsRealGpu,
  runsFinish,
  status,
  type,
  useGpu,
} from '../support/browser/page';
import { expectClose } from '../support/close';
import { lab, parseCsv, scratch, socialData, textOf } from '../support/command';
import { fromDisk, modelOrSkip, ONNX_MODEL } from '../support/hub';
import { quickLink } from '../support/quick';

const unreachable = (route) => route.abort();
const guesses = (page) => page.getByRole('table', { name: /likeliest intent/ });

const offlineLab = () =>
  open({
    address:
      '#/lab?preset=social-playground&eventsPerTask=8&pretrainPairs=0&epochs=1&curvePoints=1&paraphrases=dropout',
    answer: unreachable,
  });

test('the simulated society is forgotten less with DR-EMR, shows both matrices and the drift, and answers typed events', async () => {
  const page = await open({ address: quickLink() });
  await chooseLab(page, 'Social events');
  await page.getByRole('region', { name: 'DR-EMR' }).waitFor();
  await runsFinish(page, 2);
  const summary = parseCsv(await exported(page, 'summary.csv'));
  const [ft, drEmr] = summary.filter(({ metric }) => metric === 'intent_accuracy');
  expect(ft.bwt).toBeLessThan(-0.25);
  expect(drEmr.average).toBeGreaterThan(ft.average + 0.15);

  const scores = parseCsv(await exported(page, 'scores.csv'));
  for (const [name, metric] of [
    ['Reactions', 'reaction_accuracy'],
    ['Intents', 'intent_accuracy'],
  ]) {
    await button(page, name).click();
    const last = scores.filter((cell) => cell.strategy === 'dr-emr' && cell.metric === metric && cell.after_task === 6);
    const shown = await page.getByRole('region', { name: 'DR-EMR' }).locator('tr:last-child .filled').allInnerTexts();
    expect(shown.map(Number)).toEqual(last.map(({ value }) => Number(value.toFixed(2))));
  }

  await page.locator('.drift:not(.stale) .moved', { hasText: 'moved' }).first().waitFor();
  const [loose, aligned] = (await page.locator('.moved').allInnerTexts()).map((text) =>
    text.match(/[\d.]+/g).map(Number),
  );
  expect(aligned[0]).toBeLessThan(loose[0]);
  expect([loose[1], aligned[1] > 0]).toEqual([0, true]);

  await guesses(page)
    .locator('tr:last-child', { hasText: /to pass[^]*to teach/ })
    .waitFor();
  await page.getByLabel('Second event').fill('student takes course <b>zzz</b>');
  await page.getByText('EventGRU has no word for: b, zzz.').waitFor();
  await page.getByLabel('Second event').fill('student takes course');
  await guesses(page).locator('tbody tr:last-child td:last-child', { hasText: '1.00' }).waitFor();
  const likeness = async (other) => {
    const before = await page.locator('.likeness').innerText();
    await page.getByLabel('Second event').fill(other);
    await page.locator('.likeness', { hasNotText: before }).waitFor();
    const [plain, trained] = (await page.locator('.likeness b').allInnerTexts()).map(Number);
    return { plain, trained };
  };
  const [sameMeaning, sameWords] = [await likeness('pupil attends class'), await likeness('student takes bus')];
  expect(sameMeaning.plain).toBeLessThan(sameWords.plain);
  expect(sameMeaning.trained).toBeGreaterThan(sameWords.trained);
  await page.getByLabel('Second event').fill('dog bites man');
  await page.locator('.likeness', { hasNotText: 'Alike' }).waitFor({ state: 'attached' });
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(650);

  await chooseLab(page, 'Temporal graph');
  await page.getByRole('region', { name: 'Decayed EWC + clustered replay' }).waitFor();
});

test('downstream scores open in a table, and the page says which words EventGRU lacks', async () => {
  const [page, folder] = [await offlineLab(), scratch()];
  const files = {
    'mine.csv': ['event,intent', ...Array.from({ length: 60 }, (_, i) => `ann sings ${i},why${i % 5}`)].join('\n'),
    'hard.txt': `${'ann sings loudly ann sings loudly ann sings loudly bo hums softly'.replaceAll(' ', ' | ')}\n`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  await add(page, ...Object.keys(files).map((name) => join(folder, name)));
  await button(page, 'Use EventGRU').click();
  await page.getByText('More settings').click();
  await page.getByLabel('Downstream test', { exact: true }).selectOption('hard-similarity');
  await button(page, 'Downstream scores').click();
  await page.getByRole('row', { name: 'Hard similarity DR-EMR 1.000 1.000 0.500 1' }).waitFor();
  await page.getByText("EventGRU does not know 50% of hard similarity's words.").waitFor();
});

test('with no network the lab says so, and offers EventGRU', async () => {
  const page = await offlineLab();
  await page.getByLabel('Encoder', { exact: true }).selectOption('frozen');
  await page.getByRole('alert').filter({ hasText: 'there is no connection' }).waitFor();
  await button(page, 'Use EventGRU').click();
  await runsFinish(page, 2);
});

test('the real MiniLM is downloaded, encodes real events in a worker, and gives the CSV that the command gives', async (context) => {
  const data = socialData(context, ['conceptnet', 'storycommonsense-hail']);
  const model = await modelOrSkip(context, ONNX_MODEL, 'onnx/model_quantized.onnx');
  // The browser asks the hub's own addresses, and is given the files that were downloaded from them.
  const asked = [];
  const page = await open({
    address: '#/data',
    // The workers share the encoding.
    cores: 2,
    answer(route) {
      asked.push(new URL(route.request().url()).pathname.replace('/resolve/main', ''));
      return fromDisk(route);
    },
  });
  await add(page, ...data);
  await status(page, /Encoding texts, \d+%/);
  await button(page, 'Stop').click();
  await status(page, 'Press Run');
  await page.getByText('More settings').click();
  // Rewording would make three times the texts to encode. The test of WebKit has it, on fewer events.
  await page.getByLabel('Paraphrases', { exact: true }).selectOption('dropout');
  await type(page, 'Events a task value', '30');
  await type(page, 'Pre-training pairs value', '10');
  await runsFinish(page, 2);
  expect(asked).toContain(`/${ONNX_MODEL}/onnx/model_quantized.onnx`);
  await page.getByText(/The content filter removed \d+/).waitFor();
  await guesses(page).locator('tbody tr:last-child td:last-child', { hasText: /\d/ }).waitFor();

  const [scores, out] = [await exported(page, 'scores.csv'), scratch()];
  const learned = parseCsv(scores).filter(
    (cell) => cell.metric === 'intent_accuracy' && cell.after_task === cell.on_task,
  );
  expect(learned.reduce((total, { value }) => total + value, 0) / learned.length).toBeGreaterThan(0.45);
  expect(await exported(page, 'tasks.csv')).toMatch(/love \(nearest Maslow need, automatic: love\)/);
  const experiment = join(out, 'experiment.json');
  writeFileSync(experiment, await exported(page, 'experiment.json'));
  await lab('run --jobs 1', [
    experiment,
    '--data',
    ...data,
    '--set',
    `frozenModel=${model}`,
    '--out',
    join(out, 'results'),
  ]);
  expect(textOf(out, 'results/scores.csv')).toBe(scores);

  // After a reload, the model and the token states come from IndexedDB.
  await page.reload();
  asked.length = 0;
  await drop(page, experiment);
  await page.getByRole('region', { name: 'DR-EMR' }).waitFor();
  await runsFinish(page, 2);
  expect([asked, await exported(page, 'scores.csv')]).toEqual([[], scores]);
});

test('a model loads from a folder with no network', async (context) => {
  const model = await modelOrSkip(context, ONNX_MODEL, 'onnx/model_quantized.onnx');
  const page = await offlineLab();
  await page.getByText('More settings').click();
  await page.locator('.field', { hasText: 'Frozen model' }).locator('input[type=file]').setInputFiles(model);
  await expect.poll(() => page.getByLabel('Frozen model value').inputValue()).toBe('./all-MiniLM-L6-v2');
  await runsFinish(page, 2);
  await page.getByLabel('Encoder', { exact: true }).selectOption('frozen');
  await status(page, /Preparing|Encoding/);
  await runsFinish(page, 2);
  expect(new Set(parseCsv(await exported(page, 'scores.csv')).map(({ encoder }) => encoder))).toEqual(
    new Set(['frozen']),
  );

  const table = join(scratch(), 'mine.csv');
  writeFileSync(table, ['event,intent', ...Array.from({ length: 30 }, (_, i) => `deed ${i},why${i % 5}`)].join('\n'));
  await add(page, table);
  await page.getByText('after mine').waitFor();
  expect(await page.getByLabel('Frozen model value').inputValue()).toBe('./all-MiniLM-L6-v2');
});

test('aligned replay with online EWC has the same losses on WebGPU as on Wasm', async () => {
  const page = await open({ address: '#/data', beforeLoad: passAsRealGpu });
  await useGpu(page);
  const file = join(scratch(), 'tiny.json');
  const settings = {
    eventsPerTask: 12,
    dim: 8,
    epochs: 6,
    buffer: 12,
    learningRate: 0.003,
    pretrainEpochs: 0,
    curvePoints: 0,
  };
  writeFileSync(file, JSON.stringify({ lab: 'social-events', strategies: ['online-ewc+a-emr'], settings }));
  await drop(page, file);
  await page.getByRole('region', { name: 'Online EWC + aligned replay' }).waitFor();
  const losses = async (backend) => {
    await page.locator('.backend', { hasText: backend }).waitFor();
    await runsFinish(page, 1);
    return parseCsv(await exported(page, 'curves.csv')).flatMap(({ metric, value }) =>
      metric === 'loss' ? value : [],
    );
  };
  const onGpu = await losses('GPU');
  await button(page, 'Use the CPU').click();
  await again(page);
  expect(onGpu).toHaveLength(3);
  expectClose(onGpu, await losses('CPU'), 1e-2);
});
