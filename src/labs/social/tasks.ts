// Cuts a dataset into tasks, adds paraphrases, and caches the result for the next run.
import { range } from '../../core/arrays';
import { Random } from '../../core/random';
import { valuesFor, type Settings, type SettingValues } from '../../core/settings';
import type { Work } from '../../core/work';
import type { Workspace } from '../../experiment/lab';
import { MODEL_SETTING } from '../../pretrained/files';
import { buildCorpus, corpusSettings, type Corpus } from './data/corpus';
import type { SocialDataset } from './data/dataset';
import { withParaphrases } from './data/paraphrases';
import { backTranslate } from './models/back-translation';

export const paraphraseSettings = {
  paraphrases: {
    label: 'Paraphrases',
    help: 'How to make a paraphrase for an event that has none. Word dropout rewards shared words. Back-translation downloads two more models, and is slow.',
    default: 'reworded',
    choices: { reworded: 'Rewording', dropout: 'Word dropout', translation: 'Back-translation' },
  },
  toGerman: {
    label: 'Into German',
    help: 'The first model of back-translation, with ONNX weights.',
    default: 'Xenova/opus-mt-en-de',
    ...MODEL_SETTING,
  },
  toEnglish: {
    label: 'Into English',
    help: 'The second model of back-translation.',
    default: 'Xenova/opus-mt-de-en',
    ...MODEL_SETTING,
  },
} satisfies Settings;

export function corpusKey({ checksum }: SocialDataset, settings: SettingValues): unknown[] {
  return [checksum, valuesFor({ ...corpusSettings, ...paraphraseSettings }, settings)];
}

export function corpusOf(dataset: SocialDataset, settings: SettingValues, { host, memo }: Workspace): Work<Corpus> {
  return memo.get('corpus', corpusKey(dataset, settings), async function* () {
    const { paraphrases, ...models } = valuesFor(paraphraseSettings, settings);
    const corpus = yield* buildCorpus(dataset, valuesFor(corpusSettings, settings));
    const translate = (texts: string[]): Work<string[]> => backTranslate(host, models, texts);
    return yield* withParaphrases(
      corpus,
      ({ reworded: undefined, dropout: 'dropout', translation: translate } as const)[paraphrases],
    );
  });
}

/** The seed picks the order of the tasks. */
export function shuffleTasks(corpus: Corpus, seed: number): Corpus {
  const order = new Random(seed, 'task order').shuffled(range(corpus.tasks.length));
  return { ...corpus, tasks: Array.from(order, (task) => corpus.tasks[task]) };
}
