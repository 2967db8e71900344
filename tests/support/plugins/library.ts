// The library, as someone uses it who has installed the package in an empty folder.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { build, preview } from 'vite';
import { expect, inject, onTestFinished } from 'vitest';
import { filesOf } from '../../../src/experiment/catalogue';
import { open } from '../browser/open';
import { publishedFiles } from '../mirror';
import { copiesFile } from './copies';

const firstBlock = (page) => /```[jt]s\n([^]*?)```/.exec(readFileSync(`docs/${page}.md`, 'utf8'))[1];
const SHORT = { preset: 'points', strategies: ['l1'], settings: { epochs: 2, threshold: 0.03 } };

/** The manual's script trains nine runs on ICEWS14, so only the long tests run it. */
async function expectManualScript(context, folder, node) {
  const published = publishedFiles(context);
  for (const { url, path } of filesOf(['icews14'])) {
    mkdirSync(dirname(join(folder, 'cache/data', path)), { recursive: true });
    cpSync(published.get(url).file, join(folder, 'cache/data', path));
  }
  const script = `process.env.FORGETTING_LAB_CACHE = 'cache';\n${firstBlock('library')}console.log(JSON.stringify(summary));`;
  const rows = JSON.parse(await node('--input-type=module', '-e', script)).filter(({ metric }) => metric === 'mrr');
  expect(rows.map(({ threshold }) => threshold)).toEqual([0, 1, 2].flatMap(() => [undefined, 0.0001, 0.001]));
}

async function scoresInPage(folder) {
  const root = join(folder, 'page');
  cpSync(join(folder, 'l1.mjs'), join(root, 'public/l1.mjs'));
  writeFileSync(join(root, 'index.html'), '<script type="module" src="./main.js"></script>');
  writeFileSync(
    join(root, 'main.js'),
    `import { predict, run } from 'forgetting-lab';\nwindow.results = run({ ...${JSON.stringify(SHORT)}, plugins: ['./l1.mjs'] });\nwindow.predict = predict;`,
  );
  await build({ root, configFile: false, logLevel: 'error' });
  const server = await preview({ root, configFile: false, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  const page = await open({ site: server.resolvedUrls.local[0], address: '' });
  const { answers } = await page.evaluate(async () => window.predict(await window.results, { values: { x: 0, y: 1 } }));
  expect(answers[0].probability + answers[1].probability).toBeCloseTo(1);
  return page.evaluate(async () => (await window.results).scores);
}

export async function expectLibrary(context, folder, inFolder) {
  const node = (...words) => inFolder(folder, process.execPath, ...words);
  const l1 = firstBlock('plugins');
  cpSync(join(folder, 'node_modules/forgetting-lab/examples'), folder, { recursive: true });
  expect(readFileSync(join(folder, 'l1.mjs'), 'utf8')).toBe(l1);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(folder, 'script.ts'), firstBlock('library'));
  // The last line shows that the types are there, and are not `any`.
  writeFileSync(join(folder, 'l1-typed.ts'), `${l1}// @ts-expect-error\ndefineMethod({ name: 3 });\n`);
  const files = [
    'script.ts',
    'l1-typed.ts',
    'l1.mjs',
    'lookup.mjs',
    'logit-distil.mjs',
    'ewc-written-out.mjs',
    'study.mjs',
    copiesFile(folder),
  ];
  const flags = '--strict --noEmit --allowJs --checkJs --module nodenext --target esnext'.split(' ');
  await node(resolve('node_modules/typescript/bin/tsc'), ...flags, ...files).catch(({ stdout }) =>
    expect.unreachable(stdout),
  );

  const scoresWith = async (options) =>
    JSON.parse(
      await node(
        '--input-type=module',
        '-e',
        `import { run } from 'forgetting-lab';\nconsole.log(JSON.stringify((await run(${JSON.stringify(options)})).scores));`,
      ),
    );
  const scores = await scoresWith({ ...SHORT, plugins: ['./l1.mjs'] });
  expect(scores[0]).toMatchObject({ run: 'l1_seed=0', after_task: 0, value: expect.any(Number) });
  expect(await scoresInPage(folder)).toEqual(scores);
  expect(await node('study.mjs')).toMatch(/The best threshold on validation is 0.0+3\./);
  if (inject('isLong')) await expectManualScript(context, folder, node);

  writeFileSync(join(folder, 'l1.mjs'), l1.replace('tf.add(', 'tf.sub('));
  const others = ['ft', 'ewc', 'ewc-written-out', 'logit-distil'];
  const plugins = ['l1', ...others.slice(2)].map((name) => `./${name}.mjs`);
  const later = await scoresWith({ ...SHORT, strategies: ['l1', ...others], plugins, out: 'results' });
  const of = (rows, name) =>
    rows.filter(({ strategy, metric }) => strategy === name && metric === 'accuracy').map(({ value }) => value);
  expect(of(later, 'l1')).not.toEqual(of(scores, 'l1'));
  for (const name of others.slice(1)) expect(of(later, name)).not.toEqual(of(later, 'ft'));
  expect(of(later, 'ewc-written-out')).toEqual(of(later, 'ewc').map((value) => expect.closeTo(value, 1.5)));
}
