import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lab, labWith, rowsOf, scratch, textOf } from '../support/command';
import { localHub } from '../support/hub';

test('social-playground gives its tables, tasks and split, and its experiment file repeats it', async () => {
  const [out, again] = [scratch(), scratch()];
  const quick = '--jobs 1 --set epochs=1 --set pretrainEpochs=1 --set curvePoints=0';
  const { stdout } = await lab(`run --preset social-playground ${quick} --export splits`, ['--out', out]);
  expect(stdout).toMatch(/intent accuracy on Simulated society \(EventGRU\)[^]*BWT on Clinic[^]*reaction accuracy/);
  expect(rowsOf(out, 'tasks.csv')).toHaveLength(2 * 2 * 6);
  expect(rowsOf(out, 'splits/seed=0.csv')).toHaveLength(1440);
  await lab('run --jobs 1', [join(out, 'experiment.json'), '--out', again]);
  expect(textOf(again, 'scores.csv')).toBe(textOf(out, 'scores.csv'));
});

test("a user's table chooses the lab, and its text stays text in the CSVs", async () => {
  const out = scratch();
  const rows = Array.from({ length: 60 }, (_, i) => `=SUM(1),deed ${i},why${i % 5}`);
  writeFileSync(join(out, 'mine.csv'), ['domain,event,intent', ...rows].join('\n'));
  const { status, stderr } = await lab('run --jobs 1 --set epochs=1 --set frozen-model=./mine', [
    '--data',
    join(out, 'mine.csv'),
    '--out',
    join(out, 'results'),
  ]);
  expect([status, stderr]).toEqual([0, expect.stringContaining('ignore frozenModel')]);
  expect(new Set(rowsOf(out, 'results/scores.csv').map(({ metric }) => metric))).toEqual(
    new Set(['intent_accuracy', 'valid_intent_accuracy']),
  );
  expect(rowsOf(out, 'results/tasks.csv')[0].domain).toBe("'=SUM(1)");
});

test.each([
  ['--preset social-playground --strategies tie', /tie reads the subjects/],
  ['--strategies a-emr', /cannot run in the temporal-graph lab/],
  ['--preset social-playground --set pooling=cls', /needs the fine-tuned BERT/],
  ['--preset social-playground --set history=3', /no setting "history" in the social-events lab/],
  ['--preset social-playground --export ranks', /the social-events lab has no ranks/],
  ['--preset social-classroom', /event2mind.zip could not be downloaded.*--data/s],
  ['--study socialiqa', /needs SocialIQA's train.jsonl/],
  ['--preset social-playground --set encoder=frozen', /no connection to .* use EventGRU/],
  ['--preset social-playground --set encoder=tuned --set tunedModel=tests', /The model tests has no config.json/],
])('%s is refused before anything is written', async (flags, message) => {
  const [out, { hub }] = [scratch(), await localHub((_, response) => response.destroy())];
  const { status, stderr } = await labWith(
    { HF_ENDPOINT: hub, FORGETTING_LAB_CACHE: scratch() },
    `run --jobs 1 ${flags}`,
    ['--out', out],
  );
  expect([status, stderr, readdirSync(out)]).toEqual([2, expect.stringMatching(message), []]);
});
