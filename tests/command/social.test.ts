import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mean } from '../../src/core/arrays';
import { dataOrSkip, lab, labWith, rowsOf, scratch, textOf } from '../support/command';
import { localHub, modelOrSkip, ONNX_MODEL, TORCH_MODEL } from '../support/hub';

const DOMAINS = ['event2mind', 'conceptnet', 'storycommonsense-hail'];
const dataFlag = (context, names) => ['--data', ...names.map((name) => dataOrSkip(context, `events/${name}`))];
const figure = (out, name, where) =>
  mean(
    rowsOf(out, 'summary.csv')
      .filter((row) =>
        Object.entries({ metric: 'intent_accuracy', ...where }).every(([key, value]) => row[key] === value),
      )
      .map((row) => row[name]),
  );

test('social-playground forgets with fine-tuning and less with DR-EMR, and its experiment file repeats it', async () => {
  const [out, again] = [scratch(), scratch()];
  const { stdout } = await lab('run --preset social-playground --export splits', ['--out', out]);
  expect(stdout).toMatch(/intent accuracy on Simulated society \(EventGRU\)[^]*BWT on Clinic[^]*reaction accuracy/);
  expect(figure(out, 'bwt', { strategy: 'ft' })).toBeLessThan(-0.25);
  expect(figure(out, 'average', { strategy: 'dr-emr' })).toBeGreaterThan(
    figure(out, 'average', { strategy: 'ft' }) + 0.15,
  );
  expect(rowsOf(out, 'tasks.csv')).toHaveLength(2 * 2 * 6);
  expect(rowsOf(out, 'splits/seed=0.csv')).toHaveLength(1440);
  await lab('run', [join(out, 'experiment.json'), '--out', again]);
  expect(textOf(again, 'scores.csv')).toBe(textOf(out, 'scores.csv'));
});

test("a user's table chooses the lab, and its text stays text in the CSVs", async () => {
  const out = scratch();
  const rows = Array.from({ length: 60 }, (_, i) => `=SUM(1),deed ${i},why${i % 5}`);
  writeFileSync(join(out, 'mine.csv'), ['domain,event,intent', ...rows].join('\n'));
  const { status, stderr } = await lab('run --set epochs=1 --set frozen-model=./mine', [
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
  ['--strategies a-emr', /a graph does not have/],
  ['--preset social-playground --set pooling=cls', /needs the fine-tuned BERT/],
  ['--preset social-playground --set history=3', /no setting "history" in the social-events lab/],
  ['--preset social-playground --export ranks', /not ranked/],
  ['--preset social-classroom', /event2mind.zip could not be downloaded.*--data/s],
  ['--study socialiqa', /needs SocialIQA's train.jsonl/],
  ['--preset social-playground --set encoder=frozen', /no connection to .* use EventGRU/],
  ['--preset social-playground --set encoder=tuned --set tunedModel=tests', /The model tests has no config.json/],
])('%s is refused before anything is written', async (flags, message) => {
  const [out, { hub }] = [scratch(), await localHub((_, response) => response.destroy())];
  const { status, stderr } = await labWith({ HF_ENDPOINT: hub, FORGETTING_LAB_CACHE: scratch() }, `run ${flags}`, [
    '--out',
    out,
  ]);
  expect([status, stderr, readdirSync(out)]).toEqual([2, expect.stringMatching(message), []]);
});

// Event2Mind has one event fewer than its count elsewhere: its only intent is another spelling of "none".
test.for([
  ['event2mind', { events: 21_368 }],
  ['atomic', { events: 1950 }],
  ['atomic2020', { events: 307 }],
  ['glucose', { events: 581 }],
  ['conceptnet', { events: 1142 }],
  [
    'atomic2020 quora hard-similarity twitter-url socialiqa',
    {
      pretrainingPairs: 4548,
      tests: {
        similarity: 1115,
        paraphrasesTrain: 42_200,
        paraphrasesTest: 9334,
        socialIqaTrain: 33_410,
        socialIqaTest: 1954,
      },
    },
  ],
])('%s is read with its published counts', async ([names, counts], context) => {
  const { stdout } = await lab('inspect --json', dataFlag(context, names.split(' ')).slice(1));
  expect(JSON.parse(stdout)).toMatchObject({ kind: 'social-events', ...counts });
});

// The means of a PyTorch implementation with these settings, over six orders.
test.for([{ ft: 0.318, emr: 0.364 }])(
  "EventGRU on the three domains reaches PyTorch's intent accuracy",
  async (expected, context) => {
    const out = scratch();
    const settings =
      'encoder=gru dim=64 dropout=0.2 learningRate=0.003 betaE=0 mined=0 templates=off contentFilter=off curvePoints=0';
    await lab(
      'run --preset social-classroom --strategies ft,emr --seeds 0,1,2,3,4,5',
      settings.replace(/(^| )/g, '$1--set '),
      dataFlag(context, DOMAINS),
      ['--out', out],
    );
    for (const strategy of ['ft', 'emr'])
      expect(Math.abs(figure(out, 'average', { strategy }) - expected[strategy])).toBeLessThan(0.03);
  },
);

test('a short fine-tuning run on real events raises validation accuracy', async (context) => {
  const [out, data, model] = [
    scratch(),
    dataFlag(context, ['storycommonsense-hail']),
    await modelOrSkip(context, TORCH_MODEL, 'model.safetensors'),
  ];
  const flags =
    'run --preset social-classroom --strategies upp --set encoder=tuned --set eventsPerTask=400 --set epochs=0,2 --set batch=32 --set betaE=0 --set learningRate=0.003 --set curvePoints=0';
  await labWith({ FORGETTING_LAB_CACHE: scratch() }, flags, data, ['--set', `tunedModel=${model}`, '--out', out]);
  const [before, after] = [0, 2].map((epochs) => figure(out, 'average', { metric: 'valid_intent_accuracy', epochs }));
  expect(after).toBeGreaterThan(before + 0.1);
});

test('the frozen BERT takes the three downstream tests, each beside the plain encoder and chance', async (context) => {
  const data = dataFlag(context, ['atomic2020', 'quora', 'hard-similarity', 'twitter-url', 'socialiqa']);
  const [out, model] = [scratch(), await modelOrSkip(context, ONNX_MODEL, 'onnx/model_quantized.onnx')];
  const flags =
    'run --preset social-classroom --strategies ft --set eventsPerTask=20 --set pretrainPairs=20 --set downstream=all --set downstreamCases=30';
  const { stdout } = await labWith({ FORGETTING_LAB_CACHE: scratch() }, flags, data, [
    '--set',
    `frozenModel=${model}`,
    '--out',
    out,
  ]);
  expect(stdout).toMatch(/downstream test socialiqa\n.*trained +plain encoder +chance/);
  const trials = rowsOf(out, 'downstream.csv');
  expect(trials.map(({ test, model, cases }) => [test, model, cases])).toEqual(
    ['hard-similarity', 'paraphrases', 'socialiqa'].flatMap((name) =>
      ['trained', 'plain', 'chance'].map((kind) => [name, kind, 30]),
    ),
  );
  expect(trials.filter(({ accuracy }) => !(accuracy > 0 && accuracy < 1))).toEqual([]);
});
