import { expect, inject, test } from 'vitest';
import { dataOrSkip, lab, meanOf, mrrOf, rowsOf, scratch, socialData } from '../support/command';
import { modelOrSkip, TORCH_MODEL } from '../support/hub';

const tried = (all) => (inject('isLong') ? all : all.slice(0, 1));
const set = (settings) => settings.replace(/(^| )/g, '$1--set ');
const JOBS = `--jobs ${inject('isLong') ? 2 : 1}`;

test('on playground, ft forgets and full wins back more than half of it, on every seed tried', async () => {
  const out = scratch();
  const seeds = tried([4294967295, 0, 1, 2, 3, 4, 5, 1234]);
  const { status, stdout } = await lab(`run ${JOBS} --seeds ${seeds}`, ['--out', out]);
  expect(status).toBe(0);
  expect(stdout).toMatch(new RegExp(`Simulated world[^]*\nft +${seeds.length} [^]*\nfull +${seeds.length} `));
  for (const seed of seeds) {
    const [ft, full] = mrrOf(out).filter((row) => row.seed === seed);
    expect(ft.bwt).toBeLessThan(-0.15);
    expect(full.bwt).toBeGreaterThan(ft.bwt / 2);
  }
});

test("classroom on ICEWS14 reaches PyTorch's average MRR", async (context) => {
  const [data, out] = [dataOrSkip(context, 'tkg/icews14'), scratch()];
  // The steps, and the means of a PyTorch implementation of the same specification, over four seeds.
  const expected = { full: [685, 0.526], ft: [540, 0.493], dewc: [540, 0.517] };
  const strategies = tried(Object.keys(expected));
  await lab(`run ${JOBS} --preset classroom --strategies ${strategies} --set curvePoints=0`, [
    '--data',
    data,
    '--out',
    out,
  ]);
  expect(mrrOf(out).map(({ strategy, steps }) => [strategy, steps])).toEqual(
    strategies.map((name) => [name, expected[name][0]]),
  );
  for (const { strategy, average } of mrrOf(out)) expect(Math.abs(average - expected[strategy][1])).toBeLessThan(0.012);
});

if (inject('isLong'))
  test("counts forecasts ICEWS14 better than PyTorch's smaller model does", async (context) => {
    const [out, data] = [scratch(), dataOrSkip(context, 'tkg/icews14-regcn')];
    await lab(`run ${JOBS} --preset forecast --strategies ft --seeds 0,1,2`, ['--data', data, '--out', out]);
    expect(meanOf(out, 'average', { metric: 'mrr' })).toBeGreaterThan(0.447);
  });

test("EventGRU on the three domains reaches PyTorch's intent accuracy", async (context) => {
  const [out, data] = [scratch(), socialData(context, ['event2mind', 'conceptnet', 'storycommonsense-hail'])];
  const settings =
    'encoder=gru dim=64 dropout=0.2 learningRate=0.003 betaE=0 mined=0 templates=off contentFilter=off curvePoints=0';
  await lab(
    `run ${JOBS} --preset social-classroom --strategies ${tried(['emr', 'ft'])} --seeds ${tried([0, 1, 2, 3, 4, 5])}`,
    set(settings),
    ['--data', ...data, '--out', out],
  );
  // The means of a PyTorch implementation with these settings, over six orders.
  for (const [strategy, expected] of tried(Object.entries({ emr: 0.364, ft: 0.318 })))
    expect(Math.abs(meanOf(out, 'average', { metric: 'intent_accuracy', strategy }) - expected)).toBeLessThan(0.03);
});

async function fineTune(context, settings) {
  const [out, data] = [scratch(), socialData(context, ['storycommonsense-hail'])];
  const model = await modelOrSkip(context, TORCH_MODEL, 'model.safetensors');
  await lab(
    `run ${JOBS} --preset social-classroom --strategies upp`,
    set(`encoder=tuned betaE=0 learningRate=0.003 curvePoints=0 ${settings}`),
    ['--set', `tunedModel=${model}`, '--data', ...data, '--out', out],
  );
  return out;
}

test('a few steps of fine-tuning a BERT on real events halve its loss', async (context) => {
  const curves = rowsOf(await fineTune(context, 'eventsPerTask=16 batch=8 epochs=6'), 'curves.csv');
  const losses = curves.filter(({ metric }) => metric === 'loss').map(({ value }) => value);
  expect(losses.at(-1)).toBeLessThan(losses[0] / 2);
});

if (inject('isLong'))
  test('a short fine-tuning run on real events raises validation accuracy', async (context) => {
    const out = await fineTune(context, 'eventsPerTask=400 batch=32 epochs=0,2');
    const [before, after] = [0, 2].map((epochs) => meanOf(out, 'average', { metric: 'valid_intent_accuracy', epochs }));
    expect(after).toBeGreaterThan(before + 0.1);
  });

if (inject('isLong'))
  test('a fifth of the pre-training of social-similarity lifts hard similarity, and not by the last word', async (context) => {
    const [out, data] = [scratch(), socialData(context, ['event2mind', 'hard-similarity'])];
    const model = await modelOrSkip(context, TORCH_MODEL, 'model.safetensors');
    await lab(
      `run ${JOBS} --preset social-similarity`,
      set('downstream=hard-similarity downstreamCases=200 pretrainEvents=1000 eventsPerTask=20'),
      ['--set', `tunedModel=${model}`, '--data', ...data, '--out', out],
    );
    const rows = rowsOf(out, 'downstream.csv');
    const score = (name, kind) => rows.find(({ test, model }) => test === name && model === kind).accuracy;
    expect(score('hard-similarity', 'trained')).toBeGreaterThan(0.5);
    expect(score('changed-verbs', 'trained')).toBeGreaterThan(score('changed-verbs', 'plain') + 0.15);
  });

// The means of a PyTorch implementation over three seeds, and how far from each the lab may be.
const SPLIT_MNIST = {
  'er-balanced': [0.917, 0.02],
  ...(inject('isLong') && { ft: [0.198, 0.02], derpp: [0.949, 0.02], icarl: [0.892, 0.02], ewc: [0.198, 0.03] }),
};

test("split-mnist reaches PyTorch's average accuracy among all ten classes", async (context) => {
  const [out, data] = [scratch(), dataOrSkip(context, 'images/mnist')];
  const flags = `run ${JOBS} --preset split-mnist --strategies ${Object.keys(SPLIT_MNIST)} --set curvePoints=0`;
  await lab(flags, ['--data', data, '--out', out]);
  for (const [strategy, [expected, margin]] of Object.entries(SPLIT_MNIST))
    expect(Math.abs(meanOf(out, 'average', { metric: 'accuracy', strategy }) - expected)).toBeLessThan(margin);
});

if (inject('isLong'))
  test('over a hundred tasks plasticity is lost, and shrink and perturb keeps it', async () => {
    const out = scratch();
    await lab(`run ${JOBS} --study plasticity`, ['--out', out]);
    const findings = rowsOf(out, 'study.csv').filter(({ figure }) => figure === 'Finding');
    expect(findings.map(({ mean }) => mean > 0.15)).toEqual([true, true, true]);
  });
