import { Random } from '../../../core/random';
import type { Work } from '../../../core/work';
import type { Corpus } from './corpus';
import { contentOf } from './words';

/** Returns another wording of each text, or the text itself where it finds none. */
type Translation = (texts: string[]) => Work<string[]>;

const DROPPED_SHARE = 0.25;

/** Leaves out about a quarter of the words, and one at least. */
function dropWords(text: string): string {
  const words = text.split(' ');
  const random = new Random('word dropout', text);
  const count = Math.min(words.length - 1, Math.max(1, Math.round(DROPPED_SHARE * words.length)));
  for (let i = 0; i < count; i++) words.splice(random.below(words.length), 1);
  return words.join(' ');
}

/**
 * Settles where each training event's paraphrase comes from: the data, or else `source`. Those that it leaves without
 * one are reworded later, once there is an encoder to say which words are near.
 */
export async function* withParaphrases(corpus: Corpus, source?: Translation | 'dropout'): Work<Corpus> {
  const trained = new Set(corpus.pools.flatMap((ids) => [...ids]));
  const examples = corpus.examples.map((example, id) =>
    trained.has(id) ? { ...example } : { ...example, paraphrases: [] },
  );
  const events = corpus.tasks.flatMap(({ train }) => Array.from(train, (id) => examples[id]));
  const lacking = (): typeof events => events.filter(({ paraphrases }) => paraphrases.length === 0);
  const sources: string[] = [];
  let counted = 0;
  const credit = (source: string): void => {
    const count = events.length - lacking().length - counted;
    if (count > 0) sources.push(`${count.toLocaleString('en')} ${source}`);
    counted += count;
  };
  const fill = (wordings: string[]): void =>
    lacking().forEach((event, i) => {
      if (wordings[i] && wordings[i].toLowerCase() !== event.text.toLowerCase()) event.paraphrases = [wordings[i]];
    });

  credit('from the data');
  const canBeReworded = (id: number): boolean =>
    examples[id].paraphrases.length === 0 && contentOf(examples[id].text).length > 0;
  const madeFor = source === 'dropout' ? [] : [...trained].filter(canBeReworded);
  const texts = lacking().map(({ text }) => text);
  if (source) fill(source === 'dropout' ? texts.map(dropWords) : yield* source(texts));
  credit(source === 'dropout' ? 'by word dropout' : 'by back-translation');
  const reworded = madeFor.filter(canBeReworded).length;
  if (reworded > 0) sources.push(`${reworded.toLocaleString('en')} by rewording`);
  return {
    ...corpus,
    examples,
    madeFor,
    notices: [...corpus.notices, `Paraphrases: ${sources.join(', ') || 'none'}.`],
  };
}
