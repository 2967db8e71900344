// The texts that L_C learns from: positives that share few words with their event, and look-alikes that share all but one.
import { concatIds } from '../../../core/arrays';
import { Random } from '../../../core/random';
import type { Corpus, Example } from './corpus';
import { textsOf, type SocialEvent } from './dataset';
import { areForms, contentOf, isContent, isShort, NEGATIONS, PRONOUNS, wordsOf } from './words';

/** For each word, the others that are nearest in meaning, the nearest first. */
export type NearWords = Map<string, string[]>;

/** The corpora's events are nearly all PersonX's. These stand in for PersonX in pre-training, so that a noun can be a subject. */
const ROLES = `teacher student professor worker employee manager boss assistant man woman person boy girl child baby
  mother father parent friend neighbor doctor nurse patient scientist police officer soldier criminal lawyer judge
  leader president politician citizen player athlete coach team farmer cook driver artist writer singer customer owner
  company business government group`.split(/\s+/);

const ROLE_SHARE = 0.5;
/** How often a role becomes a near word, and not a pronoun. */
const ROLE_KEPT_SHARE = 0.6;
/** How often an event that has a fitting intent takes that as its positive. */
const INTENT_SHARE = 0.75;
const TRIES = 10;

/** The words that rewording chooses among. No held-out event adds any. */
export function vocabularyOf(corpus: Corpus): string[] {
  const roles = corpus.spare.length > 0 ? ROLES : [];
  return [...new Set([...roles, ...textsOf(learnedEvents(corpus)).flatMap(contentOf)])].sort();
}

export function learnedEvents({ examples, pools, spare }: Corpus): SocialEvent[] {
  return [...Array.from(concatIds(pools), (id) => examples[id]), ...spare];
}

const hasPronoun = (text: string): boolean => ['personx', ...PRONOUNS].includes(wordsOf(text)[0]);
const keyWords = (text: string): string[] => wordsOf(text).filter((word) => isContent(word) || NEGATIONS.has(word));

/** The second half of a word's list is neither near enough for a positive nor far enough for a look-alike. */
function nearWord(word: string, near: NearWords, random: Random): string {
  const others = near.get(word) ?? [];
  return others.length > 0 ? others[random.below(Math.ceil(others.length / 2))] : word;
}

/** What the event is for, if that is said briefly and in other words; or else the event with a near word for each of its own. */
function positiveOf({ text, intents }: SocialEvent, near: NearWords, random: Random): string[] {
  const own = contentOf(text);
  const isNew = (word: string): boolean => !own.some((other) => areForms(word, other));
  const fitting = intents.filter((intent) => isShort(intent) && contentOf(intent).every(isNew));
  if (hasPronoun(text) && fitting.length > 0 && random.float() < INTENT_SHARE) return keyWords(random.pick(fitting));
  return keyWords(text).map((word) => nearWord(word, near, random));
}

/** Two of them: one with an earlier word changed, and one with the last. So no single word of an event can decide. */
function lookAlikesOf(words: string[], from: number, donors: string[][], near: NearWords, random: Random): string[] {
  const places = [...words.keys()].filter((place) => place >= from && isContent(words[place]));
  const last = places.length - 1;
  return (last < 0 ? [] : [random.below(last), last]).flatMap((turn) => {
    const word = words[places[turn]];
    for (let tries = 0; tries < TRIES; tries++) {
      // A word from the same place in another event is likely to be the same part of speech.
      const other = random.pick(donors).at(turn === last ? -1 : turn);
      if (other && !areForms(word, other) && !near.get(word)?.includes(other))
        return words.with(places[turn], other).join(' ');
    }
    return [];
  });
}

/** Gives look-alikes, and a positive if it lacks one, to each event of `madeFor`. The spare events join pre-training. */
export function withRewordings(corpus: Corpus, near: NearWords): Corpus {
  const { spare, madeFor, pairs, pools } = corpus;
  const examples = [...corpus.examples];
  const donors = [...madeFor.map((id) => examples[id]), ...spare].map(({ text }) => contentOf(text));

  for (const id of madeFor) {
    const event = examples[id];
    const random = new Random('rewording', event.text);
    const subject = hasPronoun(event.text) ? [random.pick(PRONOUNS)] : [];
    const made = [...subject, ...positiveOf(event, near, random)].join(' ');
    const lookAlikes = lookAlikesOf(wordsOf(event.text), 0, donors, near, random);
    examples[id] = { ...event, lookAlikes, paraphrases: event.paraphrases.length > 0 ? event.paraphrases : [made] };
  }

  // A spare event is cut to its subject and key words, which halves the work of a step.
  const shortened = spare.map((event): Example => {
    const random = new Random('rewording', event.text);
    const role = random.float() < ROLE_SHARE ? random.pick(ROLES) : undefined;
    const other = role && random.float() < ROLE_KEPT_SHARE ? nearWord(role, near, random) : random.pick(PRONOUNS);
    const [subject, otherSubject] = hasPronoun(event.text) ? [[role ?? random.pick(PRONOUNS)], [other]] : [[], []];
    const words = [...subject, ...keyWords(event.text)];
    return {
      text: words.join(' '),
      paraphrases: [[...otherSubject, ...positiveOf(event, near, random)].join(' ')],
      lookAlikes: lookAlikesOf(words, subject.length, donors, near, random),
      intents: [],
      reactions: [],
      pool: pools.length,
      motive: -1,
      emotion: -1,
    };
  });
  const added = Uint32Array.from(shortened, (example) => examples.push(example) - 1);
  return { ...corpus, examples, pairs: concatIds([pairs, added]), pools: [...pools, added] };
}
