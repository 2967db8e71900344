// Plug-ins in real trainers: their mistakes, and what `check` finds.
import { describe, expect, test } from 'vitest';
import { amend, presetExperiment, withPlugins } from '../../../src/experiment/experiment';
import { expand } from '../../../src/experiment/runs';
import { checkPlugin } from '../../../src/library/check';
import { loadWithLibrary } from '../../../src/library/loader';
import { runOn, trainInMemory } from '../../../src/library/run';
import { Problems } from '../../../src/runtime/problems';
import { contextFor } from '../../../src/training/run';
import { inProcessPool } from '../../support/in-process';
import { methodSource } from '../../support/plugins';

const pluginOf = (source) => loadWithLibrary({ name: 'mine.mjs', source }).plugin;
const SHORT = { preset: 'points', settings: { epochs: 1, curvePoints: 0, width: 4 } };

function run(plugins, options) {
  const train = (resolved, watching) => trainInMemory(resolved, inProcessPool(1).pool, watching);
  return runOn({ plugins, train }, { ...SHORT, ...options });
}
const scoresOf = ({ scores }, name) => scores.filter(({ strategy }) => strategy === name).map(({ value }) => value);

test('a method with no effect equals ft exactly', async () => {
  const idle = pluginOf(
    methodSource('idle', 'steer: (gradient) => gradient, terms: (terms) => terms, pool: (ids) => ids'),
  );
  const results = await run([idle], { strategies: ['ft', 'idle'], settings: { epochs: 2 } });
  expect(scoresOf(results, 'ft').length).toBeGreaterThan(20);
  expect(scoresOf(results, 'idle')).toEqual(scoresOf(results, 'ft'));
});

test('a method that sorts its examples in place changes no other run', async () => {
  const sorting = pluginOf(methodSource('mine', 'pool: (ids) => ids.reverse()'));
  const [after, alone] = [await run([sorting], { strategies: ['mine', 'ft'] }), await run([], { strategies: ['ft'] })];
  expect(scoresOf(after, 'ft')).toEqual(scoresOf(alone, 'ft'));
});

test.each([
  ['steer: (_, { kept }) => kept.missing', /In steer of the method mine \(mine.mjs, line 4\): Cannot read/],
  ['\n\nsteer: () => undefined', /line 6\): it must give a tensor of the weights' size, \[\d+\], and gave no tensor/],
  ['steer: (gradient) => tf.expandDims(gradient, 1)', /In steer .* and gave \[\d+, 1\]/],
  ['steer: (gradient, { settings }) => tf.mul(gradient, settings.lamda)', /line 4\): it has no setting lamda/],
  ['steer: (gradient) => tf.mul(gradient, NaN)', /In steer .* it gave NaN/],
  ['restart: ({ weights }) => tf.div(weights, 0)', /In restart .* it gave NaN/],
  ['steer: (gradient, { weights }) => (weights.dispose(), gradient)', /must not free the weights/],
  ['steer: (gradient) => tf.keep(tf.neg(gradient))', /mine.mjs leaked \d+ tensors while a task was learned/],
  ['consolidate: ({ weights }) => tf.neg(tf.neg(weights))', /mine.mjs leaked 1 tensor in consolidate/],
  ['terms: ([batch]) => batch', /In terms .* a list/],
  ['terms: ([{ ids }]) => [{ ids }]', /In terms .* a weight/],
  ['terms: ([batch]) => [{ ...batch, onLogits: ({ logits }) => logits }]', /In terms .* one number/],
  ['terms: ([batch]) => [{ ...batch, onLogits: ({ logits }) => tf.mul(tf.sum(logits), NaN) }]', /loss is NaN/],
  ['pool: (ids) => [...ids]', /In pool .* Uint32Array/],
  ['pool: (ids) => ids.map((_, place) => place)', /would train on the example \d+, which is in no `task.train`/],
  ['terms: (terms, { task }) => [...terms, { ids: task.test, weight: 1 }]', /would train on the example/],
  ['consolidate: () => ({ seen: new Map() })', /In consolidate .* cannot keep a Map/],
  ['consolidate: async () => 0', /must not return a promise/],
  ['async *consolidate() { yield; return [new Set()]; }', /In consolidate .* cannot keep a Set/],
  ['settle: ({ weights }) => ({ weights })', /In settle .* generator/],
  ['beforeTask: () => 0, afterStep: () => undefined', /In afterStep .* what to keep/],
])('%s ends its own run with a message, and the next goes on', async (hooks, message) => {
  const { failures, results } = await run([pluginOf(methodSource('mine', hooks))], {
    strategies: ['mine', 'ft'],
  }).catch((error) => error);
  expect(failures).toEqual([{ run: 'mine_seed=0', message: expect.stringMatching(message) }]);
  expect(new Set(results.summary.map(({ strategy }) => strategy))).toEqual(new Set(['ft']));
});

test('a model that throws stops no other model', async () => {
  const broken = pluginOf(
    "export default { name: 'odd', title: '', summary: '', settings: {},\nbuild() { throw new Error('No.'); } }",
  );
  const settings = { model: ['odd', 'distmult'], tasks: 2, epochs: 0, dim: 2, topEntities: 20, curvePoints: 0 };
  const { failures, results } = await run([broken], { preset: 'playground', strategies: ['ft'], settings }).catch(
    (error) => error,
  );
  expect(failures).toMatchObject([{ run: 'ft_model=odd_seed=0', message: 'In the model odd (mine.mjs, line 2): No.' }]);
  expect(results.summary[0]).toMatchObject({ model: 'distmult' });
});

test('code that is not what its description says is refused, and the code in options is never run', async () => {
  const plugin = pluginOf(methodSource('mine'));
  const forged = { ...plugin, methods: [{ ...plugin.methods[0], kind: 'penalty' }] };
  await expect(run([forged])).rejects.toThrow('does not define what this experiment says');
  await expect(run([], { strategies: ['mine'], code: [plugin] })).rejects.toThrow('the code in a file is never run');
});

test("a method reads its own λ, whatever EWC's is", async () => {
  const own = pluginOf(
    methodSource('mine', "settings: { lambda: { label: 'L', help: '', default: 2, min: 0, max: 9 } }"),
  );
  const changes = { strategies: ['dewc+mine'], settings: { alpha: 0.25, lambda: 'auto' } };
  const [spec] = expand(amend(withPlugins(presetExperiment('points'), [own]), changes));
  const loaded = await new Problems(undefined, loadWithLibrary).runOf(spec);
  const state = { weights: {}, kept: {}, task: 0, tuned: { task: 1, lambda: 30 } };
  expect(loaded.methods.map((each) => contextFor(loaded, state, each).settings)).toEqual([
    { lambda: 30, alpha: 0.25 },
    { lambda: 2 },
  ]);
});

describe('the library', () => {
  test('reports its progress and what it ignored, and stops when it is told to', async () => {
    const shares = [];
    const { notices } = await run([], {
      settings: { ...SHORT.settings, lambda: 3 },
      onProgress: ({ share }) => shares.push(share),
    });
    expect(notices).toContain('The chosen data, model and strategies ignore lambda.');
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares).toEqual(expect.arrayContaining([0, 0.5, 1]));

    const stopping = new AbortController();
    const options = {
      signal: stopping.signal,
      onProgress: ({ share }) => share > 0 && stopping.abort(new Error('Enough.')),
    };
    await expect(run([], options)).rejects.toThrow('Enough.');
  });

  test.each([
    [{ strategy: ['ft'] }, /The options of run are wrong.*"strategy"/],
    [{ seeds: 3 }, /seeds: It must be a list/],
    [{ settings: { epoch: 1 } }, /There is no setting "epoch"/],
  ])('refuses %o', (options, message) => expect(run([], options)).rejects.toThrow(message));
});

test.each([
  ['steer: (gradient) => tf.mul(gradient, 1 / ++steps)', { fault: expect.stringContaining('paused and resumed') }],
  ['steer: (gradient) => tf.mul(gradient, Math.random())', { fault: expect.stringContaining('one run to the next') }],
  ['steer: (gradient) => tf.slice(gradient, 1)', { fault: expect.stringContaining("the weights' size") }],
  ['steer: (gradient) => gradient', { remark: expect.stringContaining('the same weights as ft') }],
  ["steer: (gradient, { random }) => tf.mul(gradient, random('a').float())", {}],
])('check on %s', async (hooks, finding) => {
  const plugin = pluginOf(methodSource('mine', `needs: 'tasks', ${hooks}`, 'let steps = 0;'));
  const findings = [];
  for await (const each of checkPlugin(plugin, inProcessPool(1).spawn)) findings.push(each);
  expect(findings).toEqual([{ subject: 'mine in the classification lab', ...finding }]);
});
