import { sum } from '../../../core/arrays';
import { InputError, quoted } from '../../../core/errors';
import { count } from '../../../core/text';
import type { Provenance } from '../../../datasets/dataset';

/** The three kinds of text that can be true of an event. */
export const SIDES = ['intents', 'reactions', 'paraphrases'] as const;
export type Side = (typeof SIDES)[number];

export interface SocialEvent extends Record<Side, string[]> {
  /** With its role in it, if it has one. */
  text: string;
}

export interface Domain {
  name: string;
  events: SocialEvent[];
  /** What makes sentences of bare phrases: each goes where its template has {}. */
  templates?: Record<'text' | Side, string>;
}

export interface LabelledPair {
  texts: [string, string];
  same: boolean;
}

export interface Rating {
  texts: [string, string];
  rating: number;
}

export interface Question {
  context: string;
  question: string;
  answers: string[];
  right: number;
}

/** The cases of the downstream tests. */
export interface TestSets {
  /** A similar pair of events, then a dissimilar pair. */
  similarity: string[][];
  /** Those of `similarity` that are from its extension. */
  extension?: string[][];
  paraphrasesTrain: LabelledPair[];
  paraphrasesTest: LabelledPair[];
  socialIqaTrain: Question[];
  socialIqaTest: Question[];
  /** Pairs of events, with how alike people found them. */
  ratings?: Rating[];
}

export interface SocialDataset extends Provenance {
  kind: 'social-events';
  domains: Domain[];
  hasRoles: boolean;
  /** The texts that the content filter removes. */
  flagged: string[];
  /** Paraphrases to pre-train on. */
  pairs: [string, string][];
  tests: TestSets;
  updates?: SocialDataset[];
}

export function textsOf(examples: SocialEvent[]): string[] {
  return [...new Set(examples.flatMap((example) => [example.text, ...SIDES.flatMap((side) => example[side])]))];
}

/** Paraphrases and test sets can be read and looked at by themselves, but nothing can be trained on them. */
export function checkHasEvents({ domains }: SocialDataset): void {
  if (domains.length === 0)
    throw new InputError(
      'There are no events with an intent or a reaction here. Paraphrases and test sets are read together with such events.',
    );
}

export interface SocialFacts {
  events: number;
  /** The number of events in each. */
  domains: Record<string, number>;
  flaggedTexts: number;
  pretrainingPairs: number;
  /** The number of cases in each set that was given. */
  tests: Record<string, number>;
}

export function socialFacts({ domains, flagged, pairs, tests }: SocialDataset): SocialFacts {
  const sizes = Object.entries({ ...tests }).map(([name, cases]) => [name, cases.length] as const);
  return {
    events: sum(domains.map(({ events }) => events.length)),
    domains: Object.fromEntries(domains.map(({ name, events }) => [name, events.length])),
    flaggedTexts: flagged.length,
    pretrainingPairs: pairs.length,
    tests: Object.fromEntries(sizes.filter(([, size]) => size > 0)),
  };
}

export function whatIsLearned(dataset: SocialDataset): string {
  const { domains } = dataset;
  if (domains.length === 0) return 'Nothing can be learned from these files alone, since they hold no events.';
  const events = domains.flatMap((domain) => domain.events);
  const sides = (['intents', 'reactions'] as const).filter((side) => events.some((event) => event[side].length > 0));
  const flagged = new Set(dataset.flagged);
  const [side] = sides;
  const example = events.find((event) => event[side].length > 0 && !textsOf([event]).some((text) => flagged.has(text)));
  return (
    `From ${count(events.length, 'event')} in ${count(domains.length, 'domain')}, a model will learn to match each event with its ${sides.join(' and ')}.` +
    (example ? ` For example, ${quoted(example.text)} has the ${side.slice(0, -1)} ${quoted(example[side][0])}.` : '')
  );
}

/** The columns of a table of social events. */
export const SOCIAL_ROLES = ['event', 'intent', 'reaction', 'paraphrase', 'domain', 'role'] as const;
