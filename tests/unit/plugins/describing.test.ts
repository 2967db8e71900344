// What a plug-in defines, and how an experiment carries it.
import { describe, expect, test } from 'vitest';
import { memoryStore } from '../../../src/core/store';
import { amend, presetExperiment, withPlugins } from '../../../src/experiment/experiment';
import { experimentFrom, experimentToJson } from '../../../src/experiment/experiment-file';
import { experimentPairs } from '../../../src/experiment/links/link';
import { experimentIn } from '../../../src/experiment/links/read-link';
import { sourceOf } from '../../../src/experiment/plugins/source-file';
import { expand, firstTaskKey, runKey } from '../../../src/experiment/runs';
import { methodText } from '../../../src/library/copies';
import { loadWithLibrary } from '../../../src/library/loader';
import { methods } from '../../../src/methods';
import { keysOf } from '../../../src/persistence/archive';
import { RunHistory, savedAs } from '../../../src/persistence/history';
import { withStops } from '../../../src/ui/pages/lab/own-sliders';
import { showInLab, togglePin } from '../../../src/ui/state/changes';
import { refuseCode, runPlugin } from '../../../src/ui/state/plugin-changes';
import { FakeBrowser } from '../../support/browser/fake-browser';
import { methodSource } from '../../support/plugins';

const number = (usual, more = '') => `{ label: 'A number', help: '', default: ${usual}, min: 0, max: 100, ${more} }`;
const pluginOf = (source, helpers) => loadWithLibrary({ name: 'mine.mjs', source, helpers }).plugin;
const withDepth = (name, usual, more = '') =>
  pluginOf(methodSource(name, `settings: { depth: ${number(usual)} }, ${more}`));
const experimentWith = (plugins, strategies, settings) =>
  amend(withPlugins(presetExperiment('playground'), plugins), { strategies, settings });
const runsOf = (...given) => expand(experimentWith(...given));

test.each([
  [methodSource('EWC'), 'mine.mjs defines EWC, and so does the lab'],
  [methodSource('full'), 'and so does the lab'],
  [methodSource('a+b'), 'takes letters, digits and hyphens'],
  [methodSource('constructor'), 'takes letters, digits and hyphens'],
  [methodSource('mine', 'stear: () => 0'), 'has stear, which is none of the hooks'],
  [methodSource('mine', 'steer: 3'), 'has steer, which must be a function'],
  [methodSource('mine', 'settings: undefined'), 'needs settings'],
  [methodSource('mine', 'title: undefined'), 'mine.mjs: The method mine needs a title'],
  [methodSource('mine', 'afterStep: () => 0'), 'needs beforeTask'],
  [methodSource('mine', "kind: 'regulariser'"), 'must be of one of the kinds penalty, memory, merge'],
  [methodSource('mine', `settings: { size: ${number(1, 'hasAuto: true')} }`), 'only the shared λ'],
  [methodSource('mine', `settings: { size: ${number(101)} }`), 'The setting mine.size must be a number from 0 to 100'],
  [
    methodSource('mine', "settings: { size: { label: '', help: '', default: 1, min: 0 } }"),
    /size, max: It must be a number/,
  ],
  [methodSource('mine', `settings: { 'a&b': ${number(1)} }`), 'needs a name of its own'],
  [methodSource('mine', 'steer: (gradient => gradient,'), /^mine.mjs, line 5: the syntax goes wrong/],
  [
    methodSource('mine', 'steer: (g, { kept }) => {\nconst a = 1;\nconst b = 2 +* 3;\nreturn g;\n}'),
    /line 6: .*"const b = 2 \+\*"/,
  ],
  ['export default f<A, B>({\na: 1,\nb: (2;\nc: 3,\n});', /line 3: /],
  [methodSource('mine', 'steer: nothing'), /^mine.mjs, line 4: nothing is not defined/],
  ["import { run } from 'forgetting-lab';\nrun();", `line 2: 'forgetting-lab' has no "run" for a plug-in`],
  ["import x from 'lodash';\nexport default x;", 'it imports "lodash"'],
  ["import x from './gone.js';\nexport default x;", 'there is no such file'],
  ['export const method = {};', 'as its default export'],
])('a wrong definition is refused: %#', (source, message) => {
  expect(() => runsOf([pluginOf(source)], ['ft'])).toThrow(message);
});

test("an edit of a plug-in or its helper changes its runs' keys, and no other run's", () => {
  const source = methodSource('mine', 'summary', "import { summary } from './lib/words';");
  const [before, again, ...edited] = [
    [source, 'a'],
    [source, 'a'],
    [source, 'b'],
    [`${source}//`, 'a'],
  ].map(([text, word]) =>
    runsOf([pluginOf(text, { 'lib/words.ts': `export const summary: string = '${word}';` })], ['mine', 'ft']),
  );
  expect(again.map(runKey)).toEqual(before.map(runKey));
  expect(new Set([before, ...edited].map(([mine]) => runKey(mine))).size).toBe(3);
  expect(before[1]).toEqual(runsOf([], ['ft'])[0]);
  // What a plug-in sends back must never reach a built-in method's run.
  expect(firstTaskKey(before[0])).not.toBe(firstTaskKey(before[1]));
});

test('a file has the same text however it was saved, or is refused', async () => {
  const text = '// λ\nexport default [];\n';
  for (const bytes of [text.replaceAll('\n', '\r\n'), `\ufeff${text}`, Buffer.from(`\ufeff${text}`, 'utf16le')])
    expect(await sourceOf('a.js', new Blob([bytes]))).toBe(text);
  await expect(sourceOf('a.js', new Blob([Buffer.from('// é', 'latin1')]))).rejects.toThrow('not text in UTF-8');
});

describe('carried code', () => {
  const plugin = { ...withDepth('mine', 1), source: 'throw new Error("It ran.")' };
  plugin.methods[0].settings.depth.max = Infinity;
  const experiment = experimentWith([plugin], ['dewc+mine'], { depth: [2, 3] });

  test('comes back whole from a file and a link, and is not run', () => {
    expect(experimentFrom(JSON.parse(experimentToJson(experiment))).experiment).toEqual(experiment);
    expect(experimentIn(experimentPairs(experiment))).toEqual(experiment);
  });

  test('in two versions with other settings, stays in the history', async () => {
    const history = new RunHistory(memoryStore());
    const all = [experiment, experimentWith([pluginOf(methodSource('mine'))], ['mine'])];
    for (const [time, each] of all.entries())
      await history.put({ ...savedAs(each, keysOf(expand(each))), time, finished: 1 });
    expect((await history.list()).entries.map((entry) => entry.experiment)).toEqual(all.toReversed());
  });
});

describe("a method's settings", () => {
  test("an α or λ of its own is not EWC's, and the shared α follows its slider", () => {
    const own = pluginOf(methodSource('own', `settings: { alpha: ${number(50)}, steps: ${number(5)} }`));
    const sharing = pluginOf(methodSource('sharing', 'settings: { alpha }'));
    const [first, second] = runsOf([own, sharing], ['dewc+own', 'sharing'], { alpha: 0.25, 'own.alpha': 60 });
    expect(first.settings).toMatchObject({ alpha: 0.25, 'own.alpha': 60, 'own.steps': 5 });
    expect(second.settings.alpha).toBe(0.25);
  });

  test('a name that two methods have means neither, and a value outlasts the coming of the second', () => {
    const [one, two] = [withDepth('one', 1), withDepth('two', 2)];
    expect(() => runsOf([one, two], ['two'], { depth: 5 })).toThrow(/no setting "depth".* one\.depth, two\.depth/);
    const both = withPlugins(experimentWith([one], ['one'], { depth: 5 }), [one, two]);
    expect(both.settings).toMatchObject({ 'one.depth': [5], 'two.depth': [2] });
    expect(withPlugins(both, [one]).settings.depth).toEqual([5]);
  });

  test('a number with no stops gets some about its default', () => {
    const stops = (usual, min, max, whole) => withStops({ default: usual, min, max, whole }).stops;
    expect(stops(0.003, 0, 0.1)).toEqual([
      0, 1e-5, 2e-5, 5e-5, 1e-4, 2e-4, 5e-4, 0.001, 0.002, 0.003, 0.005, 0.01, 0.02, 0.05, 0.1,
    ]);
    expect(stops(2, 1, 4, true)).toEqual([1, 2, 3, 4]);
  });
});

test('in the Lab, an edit keeps a slider unless it changes the default, and a pin keeps the old code across a reload', async () => {
  const browser = await new FakeBrowser().open('#/lab?strategies=ft,er');
  const experiment = () => browser.state.lab.experiment;
  browser.store.step(runPlugin(withDepth('mine', 1), 'er'));
  expect(experiment().strategies).toEqual(['er', 'mine', 'ft']);
  await browser.open(`${browser.address}&depth=7`);
  const [, first] = expand(experiment());
  browser.store.step(togglePin([first]));
  browser.store.step(runPlugin(withDepth('mine', 1, "title: 'Edited'"), 'er'));
  expect(experiment().settings.depth).toEqual([7]);
  browser.store.step(runPlugin(withDepth('renamed', 1), 'er', ['mine']));
  expect(experiment().settings.depth).toEqual([7]);
  browser.store.step(runPlugin(withDepth('renamed', 2), 'er', ['renamed']));
  await browser.reload();
  expect(experiment()).toMatchObject({ strategies: ['er', 'renamed', 'ft'], settings: { depth: [2] } });
  expect(expand(browser.state.pins[0]).map(runKey)).toEqual([runKey(first)]);
  browser.store.step(refuseCode([...first.plugins, ...experiment().plugins]));
  expect(browser.address).toBe('#/lab?v=1&preset=playground&strategies=er,ft&seeds=0');
});

test('a pin does not follow the Lab to other simulated data', async () => {
  const browser = await new FakeBrowser().open('#/lab?preset=points');
  browser.store.step(togglePin([expand(browser.state.lab.experiment)[0]]));
  browser.store.step(showInLab({ experiment: presetExperiment('digits') }));
  expect(browser.state.pins).toEqual([]);
});

test("a teacher's locked strategies keep the teacher's code", async () => {
  const browser = await new FakeBrowser().open('#/lab');
  browser.store.step(runPlugin(withDepth('mine', 1)));
  await browser.open(`${browser.address}&lock=strategies`);
  const { experiment } = browser.state.lab;
  browser.store.step(runPlugin(withDepth('mine', 2)));
  expect(browser.state.lab.experiment.plugins).toEqual(experiment.plugins);
});

test.each(methods.all)('the editor has an equation for $name, and code that imports only the lab', (method) => {
  const { equation, code } = methodText(method);
  expect(equation).toMatch(/[θ∪←Σ]|L\(|D_t/);
  expect(code.match(/(?<=from ')[^']+/g).filter((path) => !path.startsWith('forgetting-lab'))).toEqual([]);
});
