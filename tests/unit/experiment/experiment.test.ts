import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { amend, presetExperiment } from '../../../src/experiment/experiment';
import { experimentToJson, readExperimentFile } from '../../../src/experiment/experiment-file';
import { expand, firstTaskKey, runKey } from '../../../src/experiment/runs';
import { toCsv } from '../../../src/io/to-csv';
import { estimate } from '../../../src/results/statistics';
import { escapeText } from '../../../src/ui/components/plots/figure';

const playground = (changes) => amend(presetExperiment('playground'), changes);
const open = (text) => readExperimentFile('mine.json', new Blob([text]));

test('a grid has no runs that differ only in a setting they ignore', () => {
  const runs = expand(
    playground({
      strategies: ['ft', 'er', 'ewc', 'dewc+er'],
      settings: { lambda: [1, 3], buffer: ['50', '1e2', 100] },
    }),
  );
  expect(runs.map(({ id }) => id.replace('_seed=0', ''))).toEqual([
    ...['ft', 'er_buffer=50', 'er_buffer=100', 'ewc_lambda=1', 'ewc_lambda=3'],
    ...[
      'dewc+er_buffer=50_lambda=1',
      'dewc+er_buffer=100_lambda=1',
      'dewc+er_buffer=50_lambda=3',
      'dewc+er_buffer=100_lambda=3',
    ],
  ]);
});

test("a run's key changes with what it reads, and its first task's with less", () => {
  const run = (strategy, settings = {}) => expand(playground({ strategies: [strategy], settings }))[0];
  expect(runKey(run('er', { lambda: 1 }))).toBe(runKey(run('er')));
  expect(runKey(run('cer+dewc'))).toBe(runKey(run('full')));
  expect(firstTaskKey(run('full', { lambda: 1 }))).toBe(firstTaskKey(run('ft')));
  for (const settings of [{ lambda: 1 }, { alpha: 0.5 }, { buffer: 1 }])
    expect(runKey(run('full', settings))).not.toBe(runKey(run('full')));
  for (const settings of [{ shift: 0 }, { dim: 8 }, { epochs: 1 }])
    expect(firstTaskKey(run('ft', settings))).not.toBe(firstTaskKey(run('ft')));
});

test.each([
  [{ settings: { alpha: 1.5 } }, 'The setting alpha must be a number from 0 to 1, not "1.5".'],
  [{ settings: { buffer: '2.5' } }, 'buffer must be a whole number'],
  [{ settings: { lambda: '' } }, 'lambda must be a number'],
  [{ settings: { lambda: '0x10' } }, 'lambda must be a number'],
  [{ settings: { tasks: 201 } }, 'tasks must be a whole number from 1 to 200'],
  [{ settings: { filter: 'constructor' } }, 'filter must be one of raw, time, static'],
  [{ settings: { lamda: 1 } }, 'There is no setting "lamda"'],
  [{ seeds: [-1] }, 'seeds must be a whole number'],
  [{ strategies: [] }, 'The list of strategies is empty'],
  [{ strategies: ['toString'] }, 'There is no strategy "toString"'],
  [{ strategies: ['er+cer'] }, 'one memory and one penalty at most'],
  [{ seeds: [...Array(5001).keys()] }, 'limit of 10,000 runs'],
])('a bad setting is named: case %#', (changes, message) => {
  expect(() => expand(playground(changes))).toThrow(message);
});

describe('an experiment file', () => {
  test('opens as it was saved', async () => {
    const simulated = playground({ seeds: [3, 4], settings: { lambda: [1, 2] } });
    for (const experiment of [simulated, { ...simulated, data: { name: 'mine', checksum: 'abc' } }]) {
      expect((await open(experimentToJson(experiment))).experiment).toEqual(experiment);
    }
  });

  test('takes what it leaves out from its preset, in UTF-8 or UTF-16', async () => {
    const text = '\ufeff{"preset": "classroom", "settings": {"learning_rate": 0.5}}';
    for (const bytes of [text, Buffer.from(text, 'utf16le')]) {
      expect((await open(bytes)).experiment.settings).toMatchObject({ dim: [32], learningRate: [0.5] });
    }
  });

  test.each([
    ['{"format": 2, "novelty": 1}', 'newer version'],
    ['{"strategies": "ft"}', 'strategies'],
    ['{"lambda": 3}', 'lambda'],
    ['{"settings": {"dim": 0}}', 'The setting dim'],
    ['{"seeds": [1,', 'JSON'],
    ['null', 'must be an object'],
    [' '.repeat(1_000_001), 'limit of 1 MB'],
  ])('is refused by name: case %#', async (text, cause) => {
    await expect(open(text)).rejects.toThrow(new RegExp(`^mine.json .*${cause}`));
  });
});

test("a user's text never becomes a formula, and a negative number stays a number", () => {
  const text = toCsv(
    ['a'],
    [['=1+1'], ['-x\ny'], ['@a'], ['say "hi", twice'], [-0.5], [undefined]].map((row) => [...row, 0]),
  );
  expect(
    Papa.parse(text, { skipEmptyLines: true })
      .data.slice(1)
      .map(([cell]) => cell),
  ).toEqual(["'=1+1", "'-x\ny", "'@a", 'say "hi", twice', '-0.5', '']);
});

test("a user's text is no markup to Plotly", () => {
  expect(escapeText('<a href="x">&%{y}')).toBe('&#60;a href="x"&#62;&#38;&#37;{y}');
});

test("intervals use Student's t", () => {
  expect(estimate([1, 2, 3])).toEqual({ mean: 2, margin: expect.closeTo(4.303 / Math.sqrt(3), 6) });
  // Twenty values of ±1 have a standard error of 1/√19, and the table gives t = 2.093.
  expect(estimate(Array.from({ length: 20 }, (_, i) => (-1) ** i)).margin).toBeCloseTo(2.093 / Math.sqrt(19), 3);
  expect(estimate([4])).toEqual({ mean: 4 });
});
