import fc from 'fast-check';
import { expect, test } from 'vitest';
import { amend, presetExperiment } from '../../../src/experiment/experiment';
import { expand, shardOf } from '../../../src/experiment/runs';
import { checkStudy, designStudy, withGrid } from '../../../src/experiment/studies';
import { emptyRecord } from '../../../src/results/record';
import { groupIntoSeries } from '../../../src/results/series';
import { analyseStudy, verdictOn } from '../../../src/results/study';
import { chartSvg } from '../../../src/results/svg';
import { bestByValidation, seriesAt } from '../../../src/results/sweep';
import { lines, read } from '../../support/files';

const playground = (changes) => amend(presetExperiment('playground'), changes);

/** Finished runs of three tasks, with made-up scores that are the same along each row. */
function madeUp(experiment, scoreOf) {
  const spots = [1, 2, 3].flatMap((afterTask) => [1, 2, 3].map((onTask) => ({ afterTask, onTask })));
  return expand(experiment).map((spec) => ({
    ...emptyRecord(spec),
    status: 'finished',
    outline: { taskNames: ['a', 'b', 'c'] },
    cells: ['mrr', 'valid_mrr'].flatMap((metric) =>
      spots.map((spot) => ({ ...spot, metric, value: scoreOf(spec, metric, spot.afterTask) })),
    ),
  }));
}

test('differences are paired by seed, so a small steady gap shows through a wide spread', () => {
  const edge = {
    er: [0, 0, 0],
    cer: [0.01, 0.011, 0.012],
    ewc: [0.02, 0.02, 0.02],
    dewc: [0.05, 0, 0.01],
    full: [0, 0, 0.001],
  };
  const records = madeUp(
    designStudy('ablation', playground({ seeds: [0, 1, 2] })),
    ({ strategy, seed }) => 0.2 * (1 + seed) + edge[strategy][seed],
  );
  const { findings, table } = analyseStudy('ablation', records);
  expect(findings[0]).toEqual({
    claim: 'cer above er',
    gap: { mean: expect.closeTo(0.011, 9), margin: expect.closeTo((4.303 * 0.001) / Math.sqrt(3), 9) },
  });
  expect(findings.map(verdictOn).slice(0, 3)).toEqual(['holds', 'within the spread of seeds', 'reversed']);
  expect(table.rows[1].cells[0].margin).toBeGreaterThan(0.4);
});

test("the memory study's buffers are the paper's shares of a task, and its figure is cer − er", async () => {
  const dataset = await read({ 'a.txt': lines([...Array(2000).keys()].map((time) => ['a', 'r', 'b', time])) });
  const experiment = withGrid(designStudy('memory-size', playground({ settings: { tasks: 1 } })), dataset);
  expect(experiment.settings.buffer).toEqual([70, 150, 230, 320, 400]);
  const records = madeUp(experiment, ({ strategy, settings }, _, after) =>
    strategy === 'cer' ? (after * settings.buffer) / 1e4 : 0,
  );
  const { chart } = analyseStudy('memory-size', records);
  expect(chart.lines.map(({ name, points }) => [name, points[0].mean])).toEqual([
    ['After task 2', expect.closeTo(0.014)],
    ['After task 3', expect.closeTo(0.021)],
  ]);
});

test('a study refuses a grid that its figure could not show', () => {
  expect(() => checkStudy(designStudy('ablation', playground({ settings: { lambda: [1, 2] } })))).toThrow(
    'takes one value of lambda',
  );
});

test('the best setting is the best on validation, even where the test scores say otherwise', () => {
  const score = ({ settings }, metric) => (metric === 'mrr' ? settings.lambda / 10 : -Math.abs(settings.lambda - 2));
  const all = groupIntoSeries(madeUp(playground({ strategies: ['ewc'], settings: { lambda: [1, 2, 3] } }), score));
  expect(bestByValidation(all)).toBe(seriesAt(all, 'ewc', { lambda: 2, buffer: 5 }));
  expect(bestByValidation(all)[0].spec.settings.lambda).toBe(2);
});

test('there is no best among runs that are tested on different events, or before all have ended', () => {
  const sweep = (settings) => madeUp(playground({ strategies: ['ewc'], settings }), () => 0.5);
  expect(bestByValidation(groupIntoSeries(sweep({ shift: [0, 1] })))).toBeUndefined();
  const [first, second] = sweep({ lambda: [1, 2] });
  expect(bestByValidation([[first], [{ ...second, status: 'running' }]])).toBeUndefined();
  expect(bestByValidation([[first], [{ ...second, status: 'failed' }]])).toEqual([first]);
});

test('a baseline is one run, whatever the model and training settings', () => {
  const runs = expand(
    playground({ strategies: ['recurrence'], settings: { model: ['renet', 'distmult'], dim: [4, 8], epochs: [1, 2] } }),
  );
  expect(runs.map(({ settings }) => [settings.model, settings.epochs])).toEqual([['recurrence', 0]]);
});

test('shards hold every run once, and differ in size by one at most', () => {
  const property = fc.property(fc.nat(60), fc.integer({ min: 1, max: 12 }), (runs, count) => {
    const all = [...Array(runs).keys()];
    const shards = Array.from({ length: count }, (_, i) => shardOf(all, { index: i + 1, count }));
    expect(shards.flat().sort((a, b) => a - b)).toEqual(all);
    expect(Math.max(...shards.map(({ length }) => length))).toBe(Math.ceil(runs / count));
  });
  fc.assert(property, { seed: 4 });
});

test("a figure keeps a user's text as text, and has no stray numbers when it is empty or flat", () => {
  for (const points of [[undefined], [{ mean: 0 }], [{ mean: 0.5, margin: 0 }]]) {
    const svg = chartSvg({
      title: '<script>&',
      xLabel: 'x',
      yLabel: 'y',
      ticks: ['1'],
      lines: [{ name: 'a', points }],
    });
    expect(svg).toContain('&#60;script&#62;&#38;');
    expect(svg).not.toMatch(/NaN|Infinity/);
  }
});
