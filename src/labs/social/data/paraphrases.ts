import { Random } from '../../../core/random';
import type { Work } from '../../../core/work';
import type { Corpus } from './corpus';

/** Returns another wording of each text, or the text itself where it finds none. */
type Rewording = (texts: string[]) => Work<string[]>;

const DROPPED_SHARE = 0.25;

/** Leaves out about a quarter of the words, and one at least. */
function dropWords(text: string): string {
  const words = text.split(' ');
  const random = new Random('word dropout', text);
  const count = Math.min(words.length - 1, Math.max(1, Math.round(DROPPED_SHARE * words.length)));
  for (let i = 0; i < count; i++) words.splice(random.below(words.length), 1);
  return words.join(' ');
}

/** Gives each training event a paraphrase: the data's own, or else by back-translation, or else by word dropout. */
export async function* withParaphrases(corpus: Corpus, backTranslate?: Rewording): Work<Corpus> {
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
  if (backTranslate) fill(yield* backTranslate(lacking().map(({ text }) => text)));
  credit('by back-translation');
  fill(lacking().map(({ text }) => dropWords(text)));
  credit('by word dropout');
  return { ...corpus, examples, notices: [...corpus.notices, `Paraphrases: ${sources.join(', ') || 'none'}.`] };
}
