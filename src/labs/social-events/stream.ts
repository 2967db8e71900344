import { range } from '../../core/arrays';
import { Random } from '../../core/random';
import { valuesFor, type Settings, type SettingValues } from '../../core/settings';
import type { Work } from '../../core/work';
import { buildCorpus, corpusSettings, type Corpus } from '../../data/social/corpus';
import type { SocialDataset } from '../../data/social/dataset';
import { withParaphrases } from '../../data/social/paraphrases';
import { MODEL_NAME } from '../../models/event-encoder/settings';
import { backTranslate } from '../../models/pretrained/back-translation';
import type { Workspace } from '../lab';

export const paraphraseSettings = {
  paraphrases: {
    label: 'Paraphrases',
    help: 'For events that the data has none for. Back-translation downloads two more models, and is slow.',
    default: 'dropout',
    choices: { dropout: 'Word dropout', translation: 'Back-translation' },
  },
  toGerman: {
    label: 'Into German',
    help: 'The first model of back-translation, with ONNX weights.',
    default: 'Xenova/opus-mt-en-de',
    text: MODEL_NAME,
  },
  toEnglish: {
    label: 'Into English',
    help: 'The second model of back-translation.',
    default: 'Xenova/opus-mt-de-en',
    text: MODEL_NAME,
  },
} satisfies Settings;

/** All that a corpus is a function of. */
export function corpusInputs({ checksum }: SocialDataset, settings: SettingValues): unknown[] {
  return [checksum, valuesFor({ ...corpusSettings, ...paraphraseSettings }, settings)];
}

export function corpusOf(dataset: SocialDataset, settings: SettingValues, { host, memo }: Workspace): Work<Corpus> {
  return memo.get('corpus', corpusInputs(dataset, settings), async function* () {
    const { paraphrases, ...models } = valuesFor(paraphraseSettings, settings);
    const corpus = yield* buildCorpus(dataset, valuesFor(corpusSettings, settings));
    return yield* withParaphrases(
      corpus,
      paraphrases === 'translation' ? (texts) => backTranslate(host, models, texts) : undefined,
    );
  });
}

/** The seed picks the order of the tasks. */
export function inOrder(corpus: Corpus, seed: number): Corpus {
  const order = new Random(seed, 'task order').shuffled(range(corpus.tasks.length));
  return { ...corpus, tasks: Array.from(order, (task) => corpus.tasks[task]) };
}
