// The downstream tests of "Lifelong Knowledge-Enriched Social Event Representation Learning". The encoder is not trained on them.
import { dot, flatten, toUnit, type Vector } from '../../../../clustering/vectors';
import { chunks, commonest, mean } from '../../../../core/arrays';
import { InputError } from '../../../../core/errors';
import type { DownstreamScore } from '../../../../core/learner';
import { inFixedOrder, type Random } from '../../../../core/random';
import type { Settings } from '../../../../core/settings';
import { asPartOf, type Work } from '../../../../core/work';
import type { LabelledPair, Question, Rating, TestSets } from '../../data/dataset';
import type { View } from '../network';
import { headAccuracy, type Case } from './head';

export const TEST_TITLES = {
  'hard-similarity': 'Hard similarity',
  paraphrases: 'Twitter paraphrases',
  socialiqa: 'SocialIQA',
  transitive: 'Transitive similarity',
};
export type TestName = keyof typeof TEST_TITLES;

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

/** The model on trial. */
export interface Candidate {
  trained(view: View, texts: string[]): Work<Vector[]>;
  /** Its encoder as it was before any training: a vector for each text, or its [CLS] state where it has one. */
  plain(reading: 'mean' | 'first', texts: string[]): Work<Vector[]>;
  random(): Random;
}

type Outcome = Record<DownstreamScore['model'], number> & { cases: number };

async function* hardSimilarity(model: Candidate, cases: string[][]): Work<Outcome> {
  const accuracy = (vectors: Vector[]): number =>
    mean(chunks(vectors.map(toUnit), 4).map(([a, b, c, d]) => Number(dot(a, b) > dot(c, d))));
  const trained = accuracy(yield* model.trained('combined', cases.flat()));
  return { trained, plain: accuracy(yield* model.plain('mean', cases.flat())), chance: 0.5, cases: cases.length };
}

/** Of any two pairs that people rated differently, how often the cosines put them in the same order. */
async function* transitive(model: Candidate, cases: Rating[]): Work<Outcome> {
  const accuracy = (vectors: Vector[]): number => {
    const cosines = chunks(vectors.map(toUnit), 2).map(([a, b]) => dot(a, b));
    const agreements = cases.flatMap(({ rating }, i) =>
      cases.flatMap((other, j) => (rating > other.rating ? [(1 + Math.sign(cosines[i] - cosines[j])) / 2] : [])),
    );
    return mean(agreements);
  };
  const texts = cases.flatMap((pair) => pair.texts);
  const trained = accuracy(yield* model.trained('combined', texts));
  return { trained, plain: accuracy(yield* model.plain('mean', texts)), chance: 0.5, cases: cases.length };
}

/** Heads on the trained model's vectors and on the plain encoder's, beside always giving the commonest training label. */
async function* compareHeads(
  model: Candidate,
  rights: number[],
  trainCount: number,
  inputs: Record<'trained' | 'plain', Vector[][]>,
): Work<Outcome> {
  const score = (vectors: Vector[][]): Work<number> => {
    const cases = vectors.map((own, i): Case => ({ inputs: own, right: rights[i] }));
    return asPartOf(
      'Training a downstream head',
      headAccuracy(cases.slice(0, trainCount), cases.slice(trainCount), model.random()),
    );
  };
  const [usual] = commonest(rights.slice(0, trainCount));
  const tested = rights.slice(trainCount);
  const chance = mean(tested.map((right) => Number(right === usual)));
  return { trained: yield* score(inputs.trained), plain: yield* score(inputs.plain), chance, cases: tested.length };
}

async function* paraphrases(model: Candidate, train: LabelledPair[], test: LabelledPair[]): Work<Outcome> {
  const pairs = [...train, ...test];
  // The published training set is in lower case and the test set is not.
  const texts = pairs.flatMap((pair) => pair.texts).map((text) => text.toLowerCase());
  const features = (vectors: Vector[]): Vector[][] =>
    chunks(vectors.map(toUnit), 2).map(([u, v]) => [flatten([u, v, u.map((value, j) => Math.abs(value - v[j]))])]);
  return yield* compareHeads(
    model,
    pairs.map(({ same }) => Number(same)),
    train.length,
    {
      trained: features(yield* model.trained('combined', texts)),
      plain: features(yield* model.plain('mean', texts)),
    },
  );
}

/** score = W₅ tanh(W₁h_CLS + W₂h_I + W₃h_R + W₄h_C), which is one layer on the four side by side. */
async function* socialIqa(model: Candidate, train: Question[], test: Question[]): Work<Outcome> {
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
  return yield* compareHeads(
    model,
    questions.map(({ right }) => right),
    train.length,
    { trained, plain },
  );
}

const FILES: Record<keyof TestSets, string> = {
  similarity: 'hard.txt or hard_extend.txt of the hard similarity task',
  paraphrasesTrain: "the Twitter URL corpus's training set",
  paraphrasesTest: "the Twitter URL corpus's test set",
  socialIqaTrain: "SocialIQA's train.jsonl, with its labels",
  socialIqaTest: "SocialIQA's dev.jsonl, with its labels",
  ratings: 'transitive.txt, given by itself',
};

/** Gives the function that puts a model to some tests. A test whose cases are missing is refused now. */
export function setTests(
  names: TestName[],
  sets: TestSets,
  mostCases: number,
): (model: Candidate) => Work<DownstreamScore[]> {
  const tests = names.map((name): ((model: Candidate) => Work<Outcome>) => {
    const cases = <Key extends keyof TestSets>(key: Key): Required<TestSets>[Key] => {
      if (!sets[key]?.length)
        throw new InputError(`The test ${name} needs ${FILES[key]}. Give it together with the events.`);
      return inFixedOrder<unknown>(sets[key], (item) => JSON.stringify(item)).slice(
        0,
        mostCases || Infinity,
      ) as Required<TestSets>[Key];
    };
    if (name === 'hard-similarity') {
      const all = cases('similarity');
      return (model) => hardSimilarity(model, all);
    }
    if (name === 'transitive') {
      const all = cases('ratings');
      return (model) => transitive(model, all);
    }
    if (name === 'paraphrases') {
      const [train, test] = [cases('paraphrasesTrain'), cases('paraphrasesTest')];
      return (model) => paraphrases(model, train, test);
    }
    const [train, test] = [cases('socialIqaTrain'), cases('socialIqaTest')];
    return (model) => socialIqa(model, train, test);
  });
  return async function* (model) {
    const trials: DownstreamScore[] = [];
    for (const [i, test] of tests.entries()) {
      const outcome = yield* test(model);
      for (const kind of ['trained', 'plain', 'chance'] as const)
        trials.push({ test: names[i], model: kind, accuracy: outcome[kind], cases: outcome.cases });
    }
    return trials;
  };
}
