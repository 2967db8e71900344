// What a person should know to read a run's scores.
import type { Corpus } from './data/corpus';
import type { SocialDataset } from './data/dataset';
import { wordsOf } from './data/words';
import { SIDE_OF, type EventLearner } from './models/learner';
import type { TokenEncoder } from './models/token-encoder';

export function unscoredNotices({ examples }: Corpus, { metrics }: EventLearner): string[] {
  return Object.entries(SIDE_OF)
    .filter(([metric, side]) => !metrics.includes(metric) && examples.some((example) => example[side].length > 0))
    .map(([, side]) => `The ${side} are not scored: the four-way test needs 4 distinct ones in a domain's tasks.`);
}

export function unknownWordsNotice({ tests }: SocialDataset, encoder: TokenEncoder): string[] {
  const text = tests.similarity.flat().join(' ');
  const percent = Math.round((100 * (encoder.unknownWords?.(text).length ?? 0)) / wordsOf(text).length);
  return percent > 0
    ? [
        `EventGRU does not know ${percent}% of hard similarity's words. It reads them all as one, and a tie counts as wrong.`,
      ]
    : [];
}
