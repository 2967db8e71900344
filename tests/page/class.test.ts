import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { expect, onTestFinished, test } from 'vitest';
import { letGo } from '../support/browser/hold';
import { open } from '../support/browser/open';
import {
  button,
  chooseLab,
  drop,
  explained,
  exported,
  goTo,
  runReaches,
  runsFinish,
  savedBy,
  status,
  type,
} from '../support/browser/page';
import { dataOrSkip, fileWith, lab, labWith, parseCsv, scratch, textOf } from '../support/command';
import { localHub, modelOrSkip, MODELS, ONNX_MODEL } from '../support/hub';
import { quickLink } from '../support/quick';

const LESSON = readFileSync('examples/lesson.json', 'utf8');
const EVENTS = Array.from({ length: 120 }, (_, i) => `a${i % 5},r${i % 2},b${i % 3},${i}\n`).join('');

/** Any static host, which knows nothing of the lab. */
async function staticHost(folder) {
  const server = createServer(sirv(folder, { dev: true }));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  return { port: server.address().port, stop };
}

const asInClass = { serviceWorkers: 'allow', reducedMotion: 'reduce' };

async function saved(page, control) {
  const { name, bytes } = await savedBy(button(page, control));
  return [name, String(bytes)];
}

test("a student goes from the teacher's link through both labs to the hand-in, and the teacher to the class table", async (context) => {
  const icews = dataOrSkip(context, 'tkg/icews14');
  await modelOrSkip(context, ONNX_MODEL, 'onnx/model_quantized.onnx');
  const { hub } = await localHub((path, response) => {
    const file = join(MODELS, path.replace('/resolve/main', ''));
    response.writeHead(existsSync(file) ? 200 : 404).end(existsSync(file) ? readFileSync(file) : '');
  });
  const root = scratch();
  const folder = join(root, 'ml/week 3');
  const named = ['--data', icews, '--data', fileWith('mine.csv', EVENTS), '--model', ONNX_MODEL];
  const built = await labWith({ HF_ENDPOINT: hub }, 'class', named, '--lesson replay', [
    fileWith('own.json', LESSON),
    '--out',
    folder,
  ]);
  expect(built).toMatchObject({ status: 0, stdout: expect.stringMatching(/icews14[^]*mine[^]*MiniLM/) });
  const site = `http://class.test:${(await staticHost(root)).port}/ml/week%203/`;

  const teacher = await open({ site, address: '#/data', holdAt: 1, ...asInClass });
  await teacher.getByText('The GPU and offline use need HTTPS').waitFor();
  await button(teacher, 'Download icews14 and open it in the Lab').click();
  await teacher.getByText('More settings').click();
  for (const [label, value] of Object.entries({ Epochs: '1', Tasks: '2', 'Busiest entities': '60' }))
    await type(teacher, `${label} value`, value);
  await button(teacher, 'Share').click();
  await teacher.getByText('For a class').click();
  await teacher.getByLabel('Rule for λ').selectOption('lock');
  await teacher.getByLabel('Rule for α').selectOption('hide');
  await teacher.getByLabel('Rule for Studies tab').selectOption('hide');
  await teacher.getByLabel("Ask each student's name").check();
  const link = await teacher.getByLabel('Link', { exact: true }).inputValue();
  await teacher.keyboard.press('Escape');
  await button(teacher, 'Runs').click();

  const page = await open({ site: link, ...asInClass });
  await type(page, 'Your name', '=Zoë <b>');
  await page.getByRole('button', { name: /^Download .* and open the link/ }).click();
  await runsFinish(page, 2);
  expect(await page.getByRole('slider', { name: 'λ' }).isDisabled()).toBe(true);
  expect([await page.getByRole('slider', { name: 'α' }).count(), await button(page, 'Studies').count()]).toEqual([
    0, 0,
  ]);
  const summary = parseCsv(await exported(page, 'summary.csv')).filter(({ metric }) => metric === 'mrr');
  await page.reload();
  await runsFinish(page, 2);

  await chooseLab(page, 'Social events');
  await page.getByText('More settings').click();
  for (const [label, value] of Object.entries({ 'Events a task': '8', 'Pre-training pairs': '0', Epochs: '1' }))
    await type(page, `${label} value`, value);
  // Rewording would make three times the texts to encode.
  await page.getByLabel('Paraphrases', { exact: true }).selectOption('dropout');
  await page.getByLabel('Encoder', { exact: true }).selectOption('frozen');
  await status(page, /Preparing|Downloading|Encoding/);
  await runsFinish(page, 2);

  await button(page, 'Lessons').click();
  await expect.poll(() => page.locator('.course ol b').allTextContents()).toEqual(['Replay', JSON.parse(LESSON).title]);
  await page.getByRole('link', { name: JSON.parse(LESSON).title }).click();
  const guess = await page.locator('.prediction button').first().textContent();
  await page.locator('.prediction button').first().click();
  await explained(page);
  const found = await page.locator('.prediction .found span').textContent();
  await button(page, 'Hand in').click();
  await page.getByLabel('Your answers or notes').fill('1. It forgot, "a lot".\n2. No.');
  const [name, csv] = await saved(page, 'Save the file');
  const rows = parseCsv(csv);
  const runs = rows.filter(({ kind }) => kind === 'run');
  expect(new Set(rows.map(({ student }) => student))).toEqual(new Set(["'=Zoë <b>"]));
  expect(new Set(runs.map(({ seed }) => seed))).toEqual(new Set([summary[0].seed]));
  expect(summary[0].seed).toBeGreaterThan(0);
  expect(
    runs
      .filter(({ data }) => data === 'icews14')
      .map(({ average }) => average)
      .sort(),
  ).toEqual(summary.map(({ average }) => average).sort());
  expect(runs.filter(({ settings }) => settings.includes('encoder=frozen'))).toHaveLength(4);
  expect(rows.filter(({ kind }) => kind === 'prediction')).toMatchObject([
    { predicted: guess, answer: found, correct: Number(guess === found) },
  ]);

  // Her file, as if fifty-nine others had saved it too.
  const others = Array.from({ length: 59 }, (_, i) =>
    fileWith(`${i}.csv`, csv.replaceAll("'=Zoë <b>", `Student ${i}`)),
  );
  await drop(
    teacher,
    fileWith(name, csv),
    ...others,
    fileWith('essay.pdf', '%PDF-1.7'),
    fileWith('cut.csv', csv.slice(0, 700)),
  );
  await teacher.getByRole('heading', { name: 'The class: 60 students' }).waitFor();
  expect(await teacher.getByRole('alert').locator('li').allTextContents()).toEqual([
    expect.stringContaining('essay.pdf'),
    expect.stringContaining('cut.csv'),
  ]);
  expect(await teacher.getByRole('table', { name: 'Students' }).locator('tbody th').first().textContent()).toBe(
    '=Zoë <b>',
  );
  await teacher.getByLabel('Runs to compare').selectOption('lab: MRR on icews14, with tasks=2 topEntities=60 epochs=1');
  await expect.poll(() => teacher.locator('.class-plot .point').count()).toBe(120);
  expect(parseCsv((await saved(teacher, 'Export the table'))[1])[1]).toMatchObject({
    student: 'Student 0',
    predictions: 1,
    best_average: Math.max(...summary.map(({ average }) => average)),
    note: '1. It forgot, "a lot".\n2. No.',
  });
});

test('after one visit the lab trains offline, and an update waits for the tab that is training', async () => {
  const folder = join(scratch(), 'lab');
  await lab('class', ['--out', folder]);
  const { port, stop } = await staticHost(join(folder, '..'));
  const page = await open({ site: `http://127.0.0.1:${port}/lab/`, address: '#/data', holdAt: 2, ...asInClass });
  await page.getByText('works offline').waitFor();

  await goTo(page, quickLink({ strategies: 'er' }));
  await runReaches(page, 2);
  writeFileSync(join(folder, 'offline.js'), textOf(folder, 'offline.js').replace(/revision:"\w+"/, 'revision:"next"'));
  const waiting = () =>
    page.evaluate(async () => (await (await navigator.serviceWorker.getRegistration()).update()).waiting?.state);
  await page.evaluate(() => (window.isSamePage = true));
  await expect.poll(waiting).toBe('installed');
  await letGo(page);
  await runsFinish(page, 1);
  expect(await page.evaluate(() => window.isSamePage)).toBe(true);

  stop();
  await page.context().setOffline(true);
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
  await goTo(page, '#/lessons/ewc/1');
  await page.reload();
  await page.locator('.equation .katex').waitFor();
  await goTo(page, '#/lab?preset=social-playground&epochs=1&eventsPerTask=12&pretrainEpochs=0&curvePoints=1');
  await runsFinish(page, 2);
  expect(await exported(page, 'scores.csv')).toContain('intent_accuracy');
});

test("the lab trains, imports and exports in a frame of another site's page, over plain http", async () => {
  const root = scratch();
  await lab(`class --link http://anywhere/${quickLink({ hide: 'tabs' })}`, ['--out', join(root, 'lab')]);
  const { port } = await staticHost(root);
  const host = `http://class.test:${port}`;
  const frameHtml = `<iframe src="${host}/lab/" width="1300" height="620"></iframe>`;
  writeFileSync(join(root, 'index.html'), frameHtml);
  const page = await open({
    site: `http://course.test:${port}/`,
    host,
    answer: (route) => route.continue(),
    ...asInClass,
  });
  const frame = page.frameLocator('iframe');
  await runsFinish(frame, 2);
  const entries = await page.evaluate(() => history.length);
  expect(await frame.getByRole('navigation', { name: 'Pages' }).getByRole('button').count()).toBe(0);
  await page.frames()[1].evaluate(() => location.replace('#/data'));
  await expect.poll(() => page.frames()[1].url()).toContain('#/data?v=1&hide=tabs');
  await frame.locator('.drop-zone input[multiple]').setInputFiles(fileWith('mine.csv', EVENTS));
  await button(frame, 'Add and open in the Lab').click();
  await frame.getByText('after Period 6').waitFor();
  await runsFinish(frame, 2);
  expect(parseCsv(await exported(frame, 'summary.csv'))[0].data).toBe('mine');
  expect(await page.evaluate(() => history.length)).toBe(entries);
  await button(frame, 'Export CSV').click();
  await button(frame, 'All of them, as a zip').click();
  await frame.getByText('Chrome holds forgetting-lab-results.zip back').waitFor();
});
