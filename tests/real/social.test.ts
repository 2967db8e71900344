import { expect, test } from 'vitest';
import { lab, rowsOf, scratch, socialData } from '../support/command';
import { modelOrSkip, ONNX_MODEL } from '../support/hub';

test.for([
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
        extension: 1000,
        ratings: 108,
        paraphrasesTrain: 42_200,
        paraphrasesTest: 9334,
        socialIqaTrain: 33_410,
        socialIqaTest: 1954,
      },
    },
  ],
])('%s is read with its published counts', async ([names, counts], context) => {
  const { stdout } = await lab('inspect --json', socialData(context, names.split(' ')));
  expect(JSON.parse(stdout)).toMatchObject({ kind: 'social-events', ...counts });
});

test('the frozen BERT takes the three downstream tests, each beside the plain encoder and chance', async (context) => {
  const data = socialData(context, ['atomic2020', 'quora', 'hard-similarity', 'twitter-url', 'socialiqa']);
  const [out, model] = [scratch(), await modelOrSkip(context, ONNX_MODEL, 'onnx/model_quantized.onnx')];
  const flags =
    'run --preset social-classroom --jobs 1 --strategies ft --set eventsPerTask=20 --set pretrainPairs=20 --set downstream=all --set downstreamCases=30';
  const { stdout } = await lab(flags, '--data', data, ['--set', `frozenModel=${model}`, '--out', out]);
  expect(stdout).toMatch(/downstream test socialiqa\n.*trained +plain encoder +chance/);
  const trials = rowsOf(out, 'downstream.csv');
  const papers = ['hard-similarity', 'paraphrases', 'socialiqa'];
  const own = trials.filter(({ test }) => papers.includes(test));
  expect(own.map(({ test, model, cases }) => [test, model, cases])).toEqual(
    papers.flatMap((name) => ['trained', 'plain', 'chance'].map((kind) => [name, kind, 30])),
  );
  expect(own.filter(({ accuracy }) => !(accuracy > 0 && accuracy < 1))).toEqual([]);
  const plain = Object.fromEntries(trials.filter(({ model }) => model === 'plain').map((row) => [row.test, row]));
  expect(plain['hard-similarity-original'].cases + plain['hard-similarity-extended'].cases).toBe(30);
  // MiniLM in PyTorch, unquantised, has 0.729.
  expect(plain['transitive-correlation']).toMatchObject({ cases: 108, accuracy: expect.closeTo(0.729, 1) });
});
