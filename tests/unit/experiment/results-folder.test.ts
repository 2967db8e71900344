import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { merge } from '../../../src/cli/commands/merge';
import { resolveExperiment } from '../../../src/cli/flags';
import { filesAt } from '../../../src/cli/given-files';
import { ResultsFolder } from '../../../src/cli/results-folder';
import { runExperiment } from '../../../src/cli/run-experiment';
import { messageOf } from '../../../src/core/errors';
import { memoryStore } from '../../../src/core/store';
import { expand } from '../../../src/experiment/runs';
import { Archive } from '../../../src/persistence/archive';
import { RunHistory } from '../../../src/persistence/history';
import { importSaved, recordsOf, savedFiles, savedSources } from '../../../src/persistence/saved-file';
import { resultFiles } from '../../../src/results/csv';
import { emptyRecord, reduce } from '../../../src/results/record';
import { fileWith, scratch, textOf } from '../../support/command';
import { inProcessPool } from '../../support/in-process';

const SETTINGS = ['tasks=3', 'epochs=2', 'dim=4', 'topEntities=0', 'curvePoints=1', 'batch=16', 'buffer=10'];
const events = (count) => Array.from({ length: count }, (_, i) => `a${i % 5},r${i % 2},b${i % 7},${i}\n`).join('');
const pool = () => inProcessPool(1).pool;
const runIn = async (out, file, flags = {}) =>
  runExperiment(await resolveExperiment(file, flags), { ...flags, out }, pool);
const carryOn = (folder) => runIn(folder, join(folder, 'experiment.json'));
const edit = (folder, change) => {
  const json = JSON.parse(textOf(folder, 'experiment.json'));
  change(json);
  writeFileSync(join(folder, 'experiment.json'), JSON.stringify(json));
};

let root, sample, otherData;
const flagsFor = (name) => ({ data: [join(root, name)], strategies: ['ft', 'dewc+er'], seeds: ['0,1'], set: SETTINGS });
function copyOf(folder) {
  const copy = mkdtempSync(join(root, 'copy-'));
  cpSync(folder, copy, { recursive: true });
  return copy;
}

/** Three runs are finished, and the last has stopped after its first task. */
async function halfDone(name) {
  const out = join(root, `${name} results`);
  const resolved = await resolveExperiment(undefined, flagsFor(name));
  await runExperiment(resolved, { out }, pool);
  const [{ runs }, spec] = [new ResultsFolder(out, resolved.experiment), expand(resolved.experiment).at(-1)];
  await runs.delete([spec.id]);
  let record = emptyRecord(spec);
  await pool().run({ spec, untilTask: 1 }, resolved.dataset, async (event) => {
    record = reduce(record, event);
    if (event.checkpoint) await runs.saveUnfinished(spec.id, { checkpoint: event.checkpoint, record });
  });
  return out;
}

beforeEach(() => ['log', 'error'].forEach((stream) => vi.spyOn(console, stream).mockImplementation(() => undefined)));
afterEach(() => vi.restoreAllMocks());
beforeAll(async () => {
  vi.spyOn(console, 'error').mockImplementation(() => undefined);
  root = mkdtempSync(join(tmpdir(), 'forgetting-lab-'));
  writeFileSync(join(root, 'a.csv'), events(150));
  writeFileSync(join(root, 'b.csv'), events(151));
  [sample, otherData] = [await halfDone('a.csv'), await halfDone('b.csv')];
});
afterAll(() => rmSync(root, { recursive: true }));

test('a folder that is damaged at random gives the right scores, or a refusal that names a file', async () => {
  const files = readdirSync(sample, { recursive: true })
    .filter((name) => name !== 'state')
    .sort();
  const file = fc.constantFrom(...files);
  const share = fc.double({ min: 0, max: 0.999, noNaN: true });
  const damages = fc.oneof(
    fc.tuple(
      fc.constant('setting'),
      fc.constantFrom(
        ['lambda', 0],
        ['dim', 8],
        ['buffer', 3],
        ['alpha', 0.5],
        ['tasks', 2],
        ['clipNorm', 0.01],
        ['representation', 'triple'],
      ),
    ),
    fc.tuple(fc.constant('swap'), file, file),
    fc.tuple(fc.constant('foreign'), file),
    fc.tuple(fc.constant('zero'), file, share, fc.integer({ min: 1, max: 4096 })),
    fc.tuple(fc.constant('cut'), file, share),
    fc.tuple(fc.constant('delete'), fc.constantFrom(...files.filter((name) => name !== 'experiment.json'))),
  );
  const harm = {
    setting: (folder, [key, value]) => edit(folder, ({ settings }) => (settings[key] = value)),
    swap(folder, ...names) {
      const [a, b] = names.map((name) => readFileSync(join(folder, name)));
      writeFileSync(join(folder, names[0]), b);
      writeFileSync(join(folder, names[1]), a);
    },
    foreign: (folder, name) => cpSync(join(otherData, name), join(folder, name)),
    zero(folder, name, at, length) {
      const bytes = readFileSync(join(folder, name));
      const start = Math.floor(at * bytes.length);
      writeFileSync(join(folder, name), bytes.fill(0, start, Math.min(bytes.length, start + length)));
    },
    cut(folder, name, at) {
      const bytes = readFileSync(join(folder, name));
      writeFileSync(join(folder, name), bytes.subarray(0, Math.floor(at * bytes.length)));
    },
    delete: (folder, name) => rmSync(join(folder, name)),
  };
  // The right scores are those of the folder's experiment.json, trained from nothing.
  const known = new Map();
  const rightScores = async (folder) => {
    const [key, out] = [textOf(folder, 'experiment.json'), join(folder, 'afresh')];
    if (!known.has(key))
      known.set(key, await runIn(out, join(folder, 'experiment.json')).then(() => textOf(out, 'scores.csv')));
    return known.get(key);
  };
  const endings = { right: 0, refused: 0 };
  await fc.assert(
    fc.asyncProperty(damages, async ([kind, ...details]) => {
      const folder = copyOf(sample);
      harm[kind](folder, ...details);
      const refusal = await carryOn(folder).then(
        () => undefined,
        (error) => error,
      );
      endings[refusal ? 'refused' : 'right']++;
      if (!refusal) return void expect(textOf(folder, 'scores.csv')).toBe(await rightScores(folder));
      const harmed = details.filter((detail) => files.includes(detail)).map((name) => basename(name));
      // Without the list of what it wrote, the lab can name only the files that it will not replace.
      const names =
        kind === 'setting' ? ['experiment.json'] : harmed.includes('.written') ? [...harmed, '.csv'] : harmed;
      expect(refusal.name).toBe('InputError');
      expect(
        names.filter((name) => messageOf(refusal).includes(name)),
        messageOf(refusal),
      ).not.toEqual([]);
    }),
    { seed: 16, numRuns: 120 },
  );
  expect(Math.min(endings.right, endings.refused)).toBeGreaterThan(10);
});

test('an edited setting is refused by the record that it contradicts, and a seed can be added', async () => {
  const [edited, longer] = [copyOf(sample), copyOf(sample)];
  edit(edited, ({ settings }) => (settings.lambda = 0));
  const cause = 'dewc+er_seed=0.record was made with lambda 10, where experiment.json has 0';
  await expect(carryOn(edited)).rejects.toThrow(cause);
  await expect(merge([edited], { out: join(scratch(), 'merged') })).rejects.toThrow(cause);
  const [archive, sources] = [new Archive(), await savedSources(await filesAt(edited))];
  await expect(importSaved(sources, archive, new RunHistory(memoryStore()))).rejects.toThrow(cause);
  expect([...(await archive.runs.keys())]).toEqual([]);

  edit(longer, ({ seeds }) => seeds.push(2));
  const before = textOf(longer, 'experiment.json');
  expect((await carryOn(longer)).records.map(({ status }) => status)).toEqual(Array(6).fill('finished'));
  expect(textOf(longer, 'experiment.json')).toBe(before);
});

test('a folder of format 1 is checked against its settings too, and its own files are still replaced', async () => {
  const [edited, whole] = [1, 2].map(() => copyOf('tests/fixtures/formats/1/results'));
  edit(edited, ({ settings }) => (settings.lambda = 0));
  await expect(carryOn(edited)).rejects.toThrow('full_seed=0.checkpoint was made with lambda 10');
  edit(whole, (json) => (json.strategies = ['ft']));
  writeFileSync(join(whole, 'summary.csv'), 'run,strategy\r\n');
  await carryOn(whole);
  expect(textOf(whole, 'summary.csv')).toContain('ft_seed=0');
});

test('results of another version or another simulated world are never stamped anew', async () => {
  const [later, world] = [copyOf(sample), scratch()];
  edit(later, (json) => (json.version = '9.0.0'));
  await expect(carryOn(later)).rejects.toThrow("the lab's version is 9.0.0 there");
  await expect(merge([sample, later], { out: join(scratch(), 'out') })).rejects.toThrow('version is 9.0.0 there');
  await expect(merge([later], { out: join(scratch(), 'out') })).rejects.toThrow('another version of Forgetting Lab');

  await runIn(world, undefined, { strategies: ['recurrence'], set: ['tasks=1'] });
  edit(world, ({ data }) => (data.checksum = '0'.repeat(64)));
  await expect(carryOn(world)).rejects.toThrow("the simulated data's checksum differs");
});

test('a saved file of another version keeps its version when it is saved again', async () => {
  const folder = copyOf('tests/fixtures/formats/1/results');
  edit(folder, (json) => (json.version = '0.0.9'));
  const archive = new Archive();
  const { entry } = await importSaved(
    await savedSources(await filesAt(folder)),
    archive,
    new RunHistory(memoryStore()),
  );
  const files = await savedFiles(entry, archive);
  expect(JSON.parse(files['experiment.json']).version).toBe('0.0.9');
  expect(files['scores.csv']).toBe(resultFiles(entry.experiment, await recordsOf(entry, archive))['scores.csv']);
});

test('of two commands with other data and one folder, one is refused, while shards share theirs', async () => {
  const [out, shared] = [scratch(), scratch()];
  const results = await Promise.allSettled(['a.csv', 'b.csv'].map((name) => runIn(out, undefined, flagsFor(name))));
  expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect(results.find(({ reason }) => reason).reason.message).toContain('the data differs');

  const winner = results[0].value ? 'a.csv' : 'b.csv';
  await Promise.all(
    [1, 2].map((index) => runIn(shared, undefined, { ...flagsFor(winner), shard: { index, count: 2 } })),
  );
  expect(textOf(shared, 'scores.csv')).toBe(textOf(out, 'scores.csv'));
});

test.each([
  ['a hand-written experiment', () => '{ "strategies": ["recurrence"] }', 'experiment.json was not written by the lab'],
  ["the lab's own experiment file", () => textOf(sample, 'experiment.json'), 'summary.csv is not as the lab wrote it'],
])("beside %s, a user's summary.csv is left alone", async (_, json, cause) => {
  const folder = join(fileWith('summary.csv', 'mine'), '..');
  writeFileSync(join(folder, 'experiment.json'), json());
  await expect(carryOn(folder)).rejects.toThrow(cause);
  expect(readdirSync(folder).map((name) => textOf(folder, name))).toEqual([json(), 'mine']);
});

test("in the browser's storage, a damaged or misplaced record counts as missing", async () => {
  const store = memoryStore();
  const { runs } = new Archive(store);
  const record = { ...emptyRecord({}), trials: [], cells: [{ afterTask: 1, onTask: 1, metric: 'mrr', value: 0.5 }] };
  for (const key of ['a', 'b', 'c']) await runs.saveFinished(key, record);
  (await store.get('run/b.record')).value.fill(0, 20, 24);
  await store.put({ 'run/c.record': await store.get('run/a.record') });
  expect(await Promise.all(['a', 'b', 'c'].map((key) => runs.finished(key)))).toEqual([record, undefined, undefined]);
});
