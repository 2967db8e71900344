import * as tf from '@tensorflow/tfjs';
import type { Vector } from '../../clustering/vectors';
import { concatIds } from '../../core/arrays';
import { Random } from '../../core/random';
import { valuesFor, type SettingValues } from '../../core/settings';
import type { Work } from '../../core/work';
import type { Problem, Workspace } from '../../experiment/lab';
import type { Corpus, SocialTask } from './data/corpus';
import { textsOf, type SocialDataset } from './data/dataset';
import { simulateSocialEvents } from './data/simulated';
import { nearestNeeds } from './maslow';
import { downstreamSettings, prepareTests, testsChosen } from './models/downstream/tests';
import { eventGru } from './models/event-gru';
import { frozenBert } from './models/frozen-bert';
import { eventLearner, type EventLearner } from './models/learner';
import { encoderSettings, networkSettings } from './models/settings';
import type { TokenEncoder } from './models/token-encoder';
import { tunedBert } from './models/tuned-bert';
import { corpusKey, corpusOf, shuffleTasks } from './tasks';

export interface SocialProblem extends Problem {
  stream: Corpus;
  learner: EventLearner;
}

const DOWNSTREAM = 'Downstream test';

function gruFor({ examples, pairs, tasks }: Corpus, dim: number): TokenEncoder {
  const heldOut = tasks.flatMap(({ valid, test }) => [valid, test]);
  const inOrderSeen = concatIds([pairs, ...tasks.map(({ train }) => train), ...heldOut]);
  return eventGru(textsOf(Array.from(inOrderSeen, (id) => examples[id])), dim);
}

async function* bertFor(
  corpus: Corpus,
  inputs: unknown[],
  settings: SettingValues,
  { host, memo }: Workspace,
): Work<TokenEncoder> {
  const { encoder: kind, pooling } = valuesFor(networkSettings, settings);
  const { frozenModel } = valuesFor(encoderSettings.frozen, settings);
  const { tunedModel, tunedLayers, tunedRate } = valuesFor(encoderSettings.tuned, settings);
  const tuning = { layers: tunedLayers, rate: tunedRate, hasAttributes: pooling === 'cls' };
  const texts = textsOf(corpus.examples);
  const encoder = yield* kind === 'frozen'
    ? memo.get(kind, [inputs, frozenModel], () => frozenBert(host, frozenModel))
    : memo.get(kind, [inputs, tunedModel, tuning], () => tunedBert(host, tunedModel, texts, tuning));
  if (encoder.load) yield* encoder.load(texts);
  return encoder;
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
  const runTests = prepareTests(testsChosen(values.downstream), dataset.tests, values.downstreamCases);

  const corpus = yield* corpusOf(dataset, settings, workspace);
  const ordered = shuffleTasks(corpus, seed);
  const encoder = isGru
    ? gruFor(ordered, values.dim)
    : yield* bertFor(corpus, corpusKey(dataset, settings), settings, workspace);
  const learner = eventLearner(ordered, encoder, values, seed);

  async function* plain(readout: 'mean' | 'first', texts: string[], stage?: string): Work<Vector[]> {
    const untrained = tf.tensor1d(learner.initialWeights(new Random(seed, 'weights')));
    try {
      return yield* learner.vectors(untrained, isGru ? 'mean' : readout, texts, stage);
    } finally {
      untrained.dispose();
    }
  }

  const epochs = corpus.pairs.length > 0 ? values.pretrainEpochs : 0;
  const lacksPairs = values.pretrainEpochs > 0 && dataset.pairs.length === 0;
  return {
    stream: {
      ...ordered,
      tasks: yield* describe(ordered.tasks, isGru ? undefined : (texts) => plain('mean', texts)),
      notices: [...corpus.notices, ...(lacksPairs ? ['No pre-training: the data has no paraphrase pairs.'] : [])],
    },
    learner,
    pretraining: { ids: corpus.pairs, epochs },
    downstream: (weights) =>
      runTests({
        trained: (view, texts) => learner.vectors(weights, view, texts, DOWNSTREAM),
        plain: (readout, texts) => plain(readout, texts, DOWNSTREAM),
        random: () => new Random(seed, 'downstream'),
      }),
  };
}
