import * as tf from '@tensorflow/tfjs';
import type { Vector } from '../../clustering/vectors';
import { concatIds } from '../../core/arrays';
import { growing } from '../../core/growth';
import { Random } from '../../core/random';
import { valuesFor, type SettingValues } from '../../core/settings';
import type { Work } from '../../core/work';
import type { Problem, Workspace } from '../../experiment/lab';
import { Memo } from '../../experiment/memo';
import { ENCODING } from '../../pretrained/text-cache';
import type { Corpus, SocialTask } from './data/corpus';
import { textsOf, type SocialDataset } from './data/dataset';
import { learnedEvents, vocabularyOf, withRewordings } from './data/rewording';
import { simulateSocialEvents } from './data/simulated';
import { followedBy } from './data/updates';
import { nearestNeeds } from './maslow';
import { downstreamSettings, prepareTests, testsChosen } from './models/downstream/tests';
import { eventGru } from './models/event-gru';
import { frozenBert } from './models/frozen-bert';
import { eventLearner, type EventLearner } from './models/learner';
import { nearWords, vectorsByUse } from './models/near-words';
import { encoderSettings, networkSettings } from './models/settings';
import type { TokenEncoder } from './models/token-encoder';
import { tunedBert } from './models/tuned-bert';
import { unknownWordsNotice, unscoredNotices } from './notices';
import { corpusKey, corpusOf, shuffleTasks } from './tasks';

export interface SocialProblem extends Problem {
  stream: Corpus;
  learner: EventLearner;
  /** The vectors of the encoder as it was before any training: the mean of its states, or the first if it has a [CLS]. */
  plain: PlainVectors;
  /** What cosines are divided by in the loss. */
  temperature: number;
}

type PlainVectors = (readout: 'mean' | 'first', texts: string[], stage?: string) => Work<Vector[]>;

const DOWNSTREAM = 'Downstream test';

/** In the order in which they are met. */
function textsIn({ examples, pairs, spare, tasks }: Corpus): string[] {
  const heldOut = tasks.flatMap(({ valid, test }) => [valid, test]);
  const inOrderSeen = concatIds([pairs, ...tasks.map(({ train }) => train), ...heldOut]);
  return textsOf([...spare, ...Array.from(inOrderSeen, (id) => examples[id])]);
}

function bertFor(
  corpus: Corpus,
  inputs: unknown[],
  settings: SettingValues,
  { host, memo }: Workspace,
): Work<TokenEncoder> {
  const { encoder: kind, pooling } = valuesFor(networkSettings, settings);
  const { frozenModel } = valuesFor(encoderSettings.frozen, settings);
  const { tunedModel, tunedLayers, tunedRate } = valuesFor(encoderSettings.tuned, settings);
  const tuning = { layers: tunedLayers, rate: tunedRate, hasAttributes: pooling === 'cls' };
  const texts = textsOf([...corpus.examples, ...corpus.spare]);
  return kind === 'frozen'
    ? memo.get(kind, [inputs, frozenModel], () => frozenBert(host, frozenModel))
    : memo.get(kind, [inputs, tunedModel, tuning], () => tunedBert(host, tunedModel, texts, tuning));
}

function plainVectors(learner: EventLearner, seed: number, hasCls: boolean): PlainVectors {
  return async function* (readout, texts, stage) {
    const untrained = tf.tensor1d(learner.initialWeights(new Random(seed, 'weights')));
    try {
      return yield* learner.vectors(untrained, hasCls ? readout : 'mean', texts, stage);
    } finally {
      untrained.dispose();
    }
  };
}

/** Near words are a pretrained encoder's, `encode`, or else are found from the events. */
async function* reworded(corpus: Corpus, encode?: (texts: string[]) => Work<Vector[]>): Work<Corpus> {
  if (corpus.madeFor.length + corpus.spare.length === 0) return corpus;
  const words = vocabularyOf(corpus);
  const vectors = yield* encode ? encode(words) : vectorsByUse(learnedEvents(corpus), words);
  return withRewordings(corpus, yield* nearWords(words, vectors));
}

/** Each task's motive categories in words. Only a pretrained encoder, `encode`, can find their nearest needs. */
async function* describe(
  tasks: SocialTask[],
  encode?: (texts: string[]) => Work<Vector[]>,
): Work<(SocialTask & { about: string })[]> {
  const names = tasks.flatMap(({ clusters }) => clusters.map(({ words }) => words.join(', ')));
  const needs = encode ? yield* nearestNeeds(names, encode) : [];
  const described = names.map((name, i) => (encode ? `${name} (nearest Maslow need, automatic: ${needs[i]})` : name));
  return tasks.map((task) => ({ ...task, about: described.splice(0, task.clusters.length).join('; ') }));
}

export async function* createSocialProblem(
  given: SocialDataset | undefined,
  settings: SettingValues,
  seed: number,
  workspace: Workspace,
): Work<SocialProblem> {
  const dataset = given ?? simulateSocialEvents();
  const values = valuesFor({ ...networkSettings, ...downstreamSettings }, settings);
  const isGru = values.encoder === 'gru';
  const tests = testsChosen(values.downstream);
  const runTests = prepareTests(tests, dataset.tests, values.downstreamCases);

  const cut = yield* corpusOf(dataset, settings, workspace);
  const key = corpusKey(dataset, settings);
  let texts = textsIn(shuffleTasks(cut, seed));
  const encoder = isGru ? eventGru(texts, values.dim) : yield* bertFor(cut, key, settings, workspace);
  const plain = plainVectors(eventLearner(cut, encoder, values, seed), seed, !isGru);
  const encode = isGru ? undefined : (texts: string[]): Work<Vector[]> => plain('mean', texts, ENCODING);
  const wordSource = [values.encoder, valuesFor(encoderSettings[values.encoder], settings)];
  let corpus = shuffleTasks(
    yield* workspace.memo.get('reworded', [key, wordSource], () => reworded(cut, encode)),
    seed,
  );
  const encoders = [encoder];
  for (const update of dataset.updates ?? []) {
    const own = { ...settings, pretrainPairs: 0, pretrainEvents: 0 };
    const added = yield* corpusOf(update, own, { ...workspace, memo: new Memo() });
    corpus = followedBy(corpus, yield* reworded(added, encode), update.name);
    // A GRU's new words get rows. A BERT has pieces for any word.
    texts = texts.concat(textsIn(added));
    encoders.push(isGru ? eventGru(texts, values.dim) : encoder);
  }
  const lookAlikes = corpus.examples.flatMap((example) => example.lookAlikes ?? []);
  if (encoder.load) yield* encoder.load([...new Set([...textsOf(corpus.examples), ...lookAlikes])]);
  const stages = encoders.map((each) => eventLearner(corpus, each, values, seed));
  const learner = growing(stages, corpus.tasks.length);

  const epochs = corpus.pairs.length > 0 ? values.pretrainEpochs : 0;
  const lacksPairs = values.pretrainEpochs > 0 && dataset.pairs.length + corpus.spare.length === 0;
  return {
    stream: {
      ...corpus,
      tasks: yield* describe(corpus.tasks, encode),
      notices: [
        ...corpus.notices,
        ...(lacksPairs ? ['No pre-training: the data has no paraphrase pairs.'] : []),
        ...unscoredNotices(corpus, learner),
        ...(tests.includes('hard-similarity') ? unknownWordsNotice(dataset, encoder) : []),
      ],
    },
    learner,
    plain,
    temperature: values.temperature,
    pretraining: { ids: corpus.pairs, epochs },
    downstream: (weights) =>
      runTests({
        trained: (view, texts) => learner.vectors(weights, view, texts, DOWNSTREAM),
        plain: (readout, texts) => plain(readout, texts, DOWNSTREAM),
        random: () => new Random(seed, 'downstream'),
      }),
  };
}
