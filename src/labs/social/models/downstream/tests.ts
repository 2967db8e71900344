// The downstream tests of "Lifelong Knowledge-Enriched Social Event Representation Learning". The encoder is not trained on them.
import { flatten, toUnit, type Vector } from '../../../../clustering/vectors';
import { chunks, commonest, mean } from '../../../../core/arrays';
import { InputError } from '../../../../core/errors';
import type { DownstreamScore } from '../../../../core/learner';
import { inFixedOrder } from '../../../../core/random';
import type { Settings } from '../../../../core/settings';
import { asPartOf, type Work } from '../../../../core/work';
import type { TestSets } from '../../data/dataset';
import { headAccuracy, type Case } from './head';
import { hardSimilarity, transitive } from './similarity';
import type { Result, TestedModel } from './tested-model';

const TEST_TITLES = {
  'hard-similarity': 'Hard similarity',
  paraphrases: 'Twitter paraphrases',
  socialiqa: 'SocialIQA',
  transitive: 'Transitive similarity',
};
export type TestName = keyof typeof TEST_TITLES;

/** Every score that a test may give. */
export const SCORE_TITLES = {
  'hard-similarity': TEST_TITLES['hard-similarity'],
  'hard-similarity-original': 'Hard similarity, original',
  'hard-similarity-extended': 'Hard similarity, extended',
  'changed-verbs': 'Changed verbs (model-written)',
  paraphrases: TEST_TITLES.paraphrases,
  socialiqa: TEST_TITLES.socialiqa,
  transitive: TEST_TITLES.transitive,
  'transitive-correlation': "Transitive similarity, as Spearman's ρ",
};

const PAPERS_TESTS: TestName[] = ['hard-similarity', 'paraphrases', 'socialiqa'];

export function testsChosen(choice: TestName | 'none' | 'all'): TestName[] {
  return choice === 'all' ? PAPERS_TESTS : choice === 'none' ? [] : [choice];
}

export const downstreamSettings = {
  downstream: {
    label: 'Downstream test',
    help: 'What the model is put to after the last task. Its files must be in the dataset.',
    default: 'none',
    choices: { none: 'None', ...TEST_TITLES, all: "The paper's three" },
  },
  downstreamCases: {
    label: 'Downstream cases',
    help: 'The most cases that a downstream test trains on, and the most that it scores; 0 for all.',
    default: 2000,
    min: 0,
    max: 1e7,
    whole: true,
  },
} satisfies Settings;

type Test = (model: TestedModel, cases: TestSets) => Work<Result[]>;

/** Heads on the trained model's vectors and on the plain encoder's, beside always giving the commonest training label. */
async function* compareHeads(
  part: TestName,
  model: TestedModel,
  labels: number[],
  trainCount: number,
  inputs: Record<'trained' | 'plain', Vector[][]>,
): Work<Result[]> {
  const score = (vectors: Vector[][]): Work<number> => {
    const cases = vectors.map((own, i): Case => ({ inputs: own, right: labels[i] }));
    const training = headAccuracy(cases.slice(0, trainCount), cases.slice(trainCount), model.random());
    return asPartOf('Training a downstream head', training);
  };
  const [usual] = commonest(labels.slice(0, trainCount));
  const tested = labels.slice(trainCount);
  const chance = mean(tested.map((right) => Number(right === usual)));
  return [
    { part, trained: yield* score(inputs.trained), plain: yield* score(inputs.plain), chance, cases: tested.length },
  ];
}

async function* paraphrases(
  model: TestedModel,
  { paraphrasesTrain: train, paraphrasesTest: test }: TestSets,
): Work<Result[]> {
  const pairs = [...train, ...test];
  // The published training set is in lower case and the test set is not.
  const texts = pairs.flatMap((pair) => pair.texts).map((text) => text.toLowerCase());
  const features = (vectors: Vector[]): Vector[][] =>
    chunks(vectors.map(toUnit), 2).map(([u, v]) => [flatten([u, v, u.map((value, j) => Math.abs(value - v[j]))])]);
  const trained = features(yield* model.trained('combined', texts));
  const plain = features(yield* model.plain('mean', texts));
  const labels = pairs.map(({ same }) => Number(same));
  return yield* compareHeads('paraphrases', model, labels, train.length, { trained, plain });
}

/** score = W₅ tanh(W₁h_CLS + W₂h_I + W₃h_R + W₄h_C), which is one layer on the four side by side. */
async function* socialIqa(
  model: TestedModel,
  { socialIqaTrain: train, socialIqaTest: test }: TestSets,
): Work<Result[]> {
  const questions = [...train, ...test];
  const joined = questions.flatMap(({ context, question, answers }) =>
    answers.map((answer) => [context, question, answer].join(' [SEP] ')),
  );
  const plain = chunks(yield* model.plain('first', joined), 3);
  const contexts = questions.map(({ context }) => context);
  const views = [
    yield* model.trained('intent', contexts),
    yield* model.trained('reaction', contexts),
    yield* model.trained('combined', contexts),
  ];
  const trained = plain.map((answers, i) => {
    const context = flatten(views.map((vectors) => vectors[i]));
    return answers.map((answer) => Float32Array.from([...answer, ...context]));
  });
  const labels = questions.map(({ right }) => right);
  return yield* compareHeads('socialiqa', model, labels, train.length, { trained, plain });
}

type Needed = Exclude<keyof TestSets, 'extension'>;

const FILES: Record<Needed, string> = {
  similarity: 'hard.txt or hard_extend.txt of the hard similarity task',
  paraphrasesTrain: "the Twitter URL corpus's training set",
  paraphrasesTest: "the Twitter URL corpus's test set",
  socialIqaTrain: "SocialIQA's train.jsonl, with its labels",
  socialIqaTest: "SocialIQA's dev.jsonl, with its labels",
  ratings: 'transitive.txt',
};

const TESTS: Record<TestName, { run: Test; needs: Needed[] }> = {
  'hard-similarity': { run: hardSimilarity, needs: ['similarity'] },
  paraphrases: { run: paraphrases, needs: ['paraphrasesTrain', 'paraphrasesTest'] },
  socialiqa: { run: socialIqa, needs: ['socialIqaTrain', 'socialIqaTest'] },
  transitive: { run: transitive, needs: ['ratings'] },
};

/** Returns a function that runs some tests on a model. A test whose cases are missing is refused now, before training. */
export function prepareTests(
  names: TestName[],
  sets: TestSets,
  mostCases: number,
): (model: TestedModel) => Work<DownstreamScore[]> {
  const sampled: Partial<Record<keyof TestSets, unknown[]>> = { ...sets };
  for (const name of names) {
    for (const key of TESTS[name].needs) {
      if (!sets[key]?.length)
        throw new InputError(`The test ${name} needs ${FILES[key]}. Give it together with the events.`);
      sampled[key] = inFixedOrder<unknown>(sets[key], (item) => JSON.stringify(item)).slice(0, mostCases || Infinity);
    }
  }
  return async function* (model) {
    const scores: DownstreamScore[] = [];
    for (const name of names) {
      for (const result of yield* TESTS[name].run(model, sampled as TestSets))
        for (const kind of ['trained', 'plain', 'chance'] as const)
          scores.push({ test: result.part, model: kind, accuracy: result[kind], cases: result.cases });
    }
    return scores;
  };
}
