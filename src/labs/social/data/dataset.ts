import { sum } from '../../../core/arrays';
import { InputError } from '../../../core/errors';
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

/** The columns of a table of social events. */
export const SOCIAL_ROLES = ['event', 'intent', 'reaction', 'paraphrase', 'domain', 'role'] as const;
