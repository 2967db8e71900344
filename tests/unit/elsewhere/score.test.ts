import { cpSync, existsSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { report } from '../../../src/cli/commands/report';
import { score } from '../../../src/cli/elsewhere/score';
import { resolveExperiment } from '../../../src/cli/flags';
import { filesAt } from '../../../src/cli/given-files';
import { runExperiment } from '../../../src/cli/run-experiment';
import { memoryStore } from '../../../src/core/store';
import { scoreRanks } from '../../../src/labs/graph/score';
import { Archive } from '../../../src/persistence/archive';
import { RunHistory } from '../../../src/persistence/history';
import { importSaved, savedSources } from '../../../src/persistence/saved-file';
import fixture from '../../fixtures/exported.json';
import { fileWith, rowsOf, scratch, textOf } from '../../support/command';
import { lines, refusal } from '../../support/files';
import { inProcessPool } from '../../support/in-process';

let root, paper, grid;

async function trained(name, events, flags) {
  const [data, out] = [join(root, `${name}.csv`), join(root, name)];
  writeFileSync(data, events);
  const set = ['tasks=2', 'epochs=1', 'dim=4', 'topEntities=0', 'curvePoints=0', ...flags.set];
  const resolved = await resolveExperiment(undefined, { data: [data], strategies: ['ft'], ...flags, set });
  await runExperiment(resolved, { out, export: ['splits', 'ranks'] }, () => inProcessPool(1).pool);
  return out;
}

beforeAll(async () => {
  for (const stream of ['log', 'error']) vi.spyOn(console, stream).mockImplementation(() => undefined);
  root = mkdtempSync(join(tmpdir(), 'forgetting-lab-'));
  // Split by time, the test events are 6 and 7 in task 1, and 14 and 15 in task 2. There are 12 entities.
  const events = Array.from({ length: 16 }, (_, i) => [`a${i % 2}`, 'r', `b${i % 10}`, i]);
  paper = await trained('paper', lines([['subject', 'relation', 'object', 'time'], ...events], ','), {
    seeds: ['0,1'],
    set: ['splitBy=time'],
  });
  const set = ['filter=raw,static', 'world=closed,open'];
  grid = await trained('grid', fixture.files['events.csv'], { seeds: ['0,1'], set });
});
afterAll(() => {
  vi.restoreAllMocks();
  rmSync(root, { recursive: true });
});

const splitOf = (folder, seed = 0) => join(folder, 'splits', `seed=${seed}.csv`);
async function scored(ranks, splits, flags = {}) {
  const { out = join(scratch(), 'scored') } = flags;
  await score(ranks, { splits, ...flags, out }, scoreRanks);
  return out;
}

const ROWS = [
  [1, 1, 6, 1],
  [1, 1, 7, 2],
  [2, 1, 6, 4],
  [2, 1, 7, 12],
  [2, 2, 14, 1],
  [2, 2, 15, 2.5],
];
const HEADER = ['after_task', 'on_task', 'event', 'rank'];
const RANKS = lines([HEADER, ...ROWS], ',');
const scoredText = (text, flags) => scored([fileWith('ranks.csv', text)], [splitOf(paper)], flags);

test('a case worked on paper', async () => {
  const out = await scoredText(RANKS, { name: 'Mine' });
  const [mrr, hits1, hits3, hits10] = rowsOf(out, 'summary.csv');
  // Task 1 falls from (1 + 1/2) / 2 to (1/4 + 1/12) / 2, and task 2 ends at (1 + 1/2.5) / 2.
  const figures = { average: (1 / 6 + 0.7) / 2, current: 0.7, bwt: 1 / 6 - 0.75, forgetting: 0.75 - 1 / 6 };
  for (const [name, value] of Object.entries(figures)) expect(mrr[name]).toBeCloseTo(value, 12);
  expect([hits1, hits3, hits10].map(({ average }) => average)).toEqual([0.25, 0.5, 0.75]);
  expect(mrr).toMatchObject({ run: 'Mine_seed=0', fwt: null, steps: null, seconds: null, stored_events: null });
  expect(console.log).toHaveBeenCalledWith(expect.stringMatching(/\n1 +0.750 +–\n2 +0.167 +0.700\n/));

  const more = lines(
    [
      [0, 2, 14, 10],
      [0, 2, 15, 10],
      [1, 2, 14, 5],
      [1, 2, 15, 2],
    ],
    ',',
  );
  expect(rowsOf(await scoredText(RANKS + more), 'summary.csv')[0].fwt).toBeCloseTo(0.35 - 0.1, 12);
});

const gridRanks = (filter, world, seed) => join(grid, 'ranks', `ft_filter=${filter}_world=${world}_seed=${seed}.csv`);
const gridScored = (filter, world, seeds = [1, 0]) =>
  scored(
    seeds.map((seed) => gridRanks(filter, world, seed)),
    seeds.map((seed) => splitOf(grid, seed)),
    { set: [`filter=${filter}`, `world=${world}`] },
  );

test.each([
  ['raw', 'closed'],
  ['static', 'open'],
])("the lab's own ranks give exactly its own scores: %s, %s", async (filter, world) => {
  const cellsOf = (rows) =>
    rows.map((row) => [row.seed, row.after_task, row.on_task, row.metric, row.value].join()).sort();
  const own = rowsOf(grid, 'scores.csv').filter(
    (row) => row.run.includes(`${filter}_world=${world}`) && row.after_task > 0 && row.metric !== 'valid_mrr',
  );
  expect(own.length).toBeGreaterThanOrEqual(32);
  expect(cellsOf(rowsOf(await gridScored(filter, world), 'scores.csv'))).toEqual(cellsOf(own));
});

test("the page's reader opens the folder, and nothing trains it", async () => {
  const out = await gridScored('raw', 'closed');
  const { entry } = await importSaved(
    await savedSources(await filesAt(out)),
    new Archive(),
    new RunHistory(memoryStore()),
  );
  expect(entry.importedRuns).toBe(2);
  expect(await refusal(resolveExperiment(join(out, 'experiment.json'), {}))).toMatch(/outside was run elsewhere/);
});

test("a report pairs it by seed with the lab's runs", async () => {
  const out = scratch();
  const ranks = [1, 0].map((seed) => join(paper, 'ranks', `ft_seed=${seed}.csv`));
  await report([paper, await scored(ranks, [splitOf(paper, 1), splitOf(paper, 0)])], { out });
  expect(textOf(out, 'report.md')).toMatch(/\| outside +\| +2 \| +0\.000 ± 0\.000 \|/);
  expect(textOf(out, 'report.md')).toMatch(/outside was computed elsewhere/);
});

test('a file as pandas or a spreadsheet saves it gives the same scores', async () => {
  const wanted = textOf(await scoredText(RANKS), 'scores.csv');
  const floats = ROWS.toReversed().map((row, i) => [i, ...row.map((cell) => cell.toFixed(1)).toReversed()]);
  const commas = ROWS.map((row) => [...row.map((cell) => String(cell).replace('.', ',')), 'raw']);
  for (const text of [
    lines([['', ...HEADER.toReversed()], ...floats], ','),
    `\ufeff${lines([['My ranks'], ['After task', 'On task', 'Event', 'Rank', 'Filter'], ...commas], ';', '\r\n')}`,
  ])
    expect(textOf(await scoredText(text), 'scores.csv')).toBe(wanted);
});

test.each([
  ['2,1,7,12\n', '', 'lacks 1 of the 2 test events with after_task 2 and on_task 1. The first is event 7'],
  [/1,1,.*\n/g, '', 'has no rows with after_task 1 and on_task 1'],
  [/$/, '1,2,14,1\n', 'lacks 1 of the 2 test events with after_task 1 and on_task 2'],
  ['1,1,7,', '1,1,6,', 'line 3: event 6 has a rank after task 1 already, on line 2'],
  ['1,1,7,', '1,1,5,', 'line 3: event 5 is in the valid part'],
  ['1,1,7,', '1,1,16,', 'line 3: the split has no event 16'],
  ['1,1,7,', '1,2,7,', 'line 3: event 7 is in task 1, not 2'],
  ['1,1,7,', '3,1,7,', 'line 3: after_task is 3'],
  ['6,1\n', '6,0\n', 'line 2: the rank is 0. Ranks count from 1'],
  [',12\n', ',13\n', 'line 5: the rank is 13, but the query has only 12 candidates'],
  [',12\n', ',inf\n', 'line 5: the rank is infinite'],
  [',12\n', ',1.234\n', 'line 5: the rank is 1.234. It must be a whole number'],
  [',12\n', ',"1,500"\n', 'line 5: rank is "1,500"'],
  [',12\n', ',\n', 'line 5: rank is ""'],
  ['2.5', '2,5', 'line 7: the cell "5" has no column'],
  ['rank\n1,1,6,1', 'rank,filter\n1,1,6,1,time', 'line 2: the filter is "time", and the experiment\'s is raw'],
  ['on_task', 'task', 'line 1: there is no column on_task'],
  ['rank', 'rank,Rank', 'line 1: there are 2 columns called rank'],
])('with %o as %o, nothing is written: %s', async (from, to, message) => {
  const out = join(scratch(), 'scored');
  expect(await refusal(scoredText(RANKS.replace(from, to), { out }))).toContain(message);
  expect(existsSync(out)).toBe(false);
});

test('ranks of another filter or world are refused, even with no column to say so', async () => {
  const refusalOf = (filter, world, set) => {
    const ranks = fileWith('ranks.csv', textOf(gridRanks(filter, world, 0), '').replace('filter', 'note'));
    return refusal(scored([ranks], [splitOf(grid)], { set }));
  };
  expect(await refusalOf('raw', 'closed', ['filter=static', 'world=closed'])).toMatch(/candidates? with filter=static/);
  expect(await refusalOf('raw', 'open', ['filter=raw', 'world=closed'])).toMatch(/the rank is infinite/);
  expect(await refusalOf('raw', 'closed', ['filter=raw', 'world=open'])).toMatch(/has not met the answer|has only/);
  expect(await refusalOf('raw', 'closed', ['world=open'])).toMatch(/--set filter=raw or --set filter=static/);
});

test('a splits file must be the one that its name and folder give', async () => {
  const [copy, ranks, set] = [scratch(), [gridRanks('raw', 'closed', 0)], ['filter=raw', 'world=closed']];
  const refusalOf = (splits, given = ranks) => refusal(scored(given, splits, { set }));
  cpSync(grid, copy, { recursive: true });
  renameSync(splitOf(copy, 1), splitOf(copy, 0));
  expect(await refusalOf([splitOf(copy)])).toMatch(/line \d+: the part of event \d+ is/);
  writeFileSync(splitOf(copy), textOf(splitOf(grid), '').replace(/.*\r\n$/, ''));
  expect(await refusalOf([splitOf(copy)])).toMatch(/lacks event \d+/);
  expect(await refusalOf([fileWith('seed=0.csv', '')])).toMatch(/is not in a folder of results/);
  expect(await refusalOf([splitOf(grid, 1)])).toMatch(/only test events are ranked/);
  expect(await refusalOf([splitOf(grid), splitOf(grid, 1)])).toMatch(/one --splits for each/);
  expect(await refusalOf([splitOf(grid), splitOf(grid)], [...ranks, ...ranks])).toMatch(/have seed 0/);
  expect(await refusal(scoredText(RANKS, { data: [join(root, 'grid.csv')] }))).toMatch(/is not the experiment's/);
  expect(await refusal(scoredText(RANKS, { out: paper }))).toMatch(/is of another experiment/);
});
