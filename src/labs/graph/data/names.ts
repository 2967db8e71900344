// Finds the entity or relation that a person means.
import leven from 'leven';
import { smallest } from '../../../clustering/distances';
import { sum } from '../../../core/arrays';
import { InputError, quoted } from '../../../core/errors';

const MOST_SUGGESTED = 5;
/** Comparing costs the product of the lengths. */
const LONGEST = 100;

/** Without case, accents and punctuation, so that "citizen nigeria" is Citizen_(Nigeria). */
const wordsIn = (name: string): string[] =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .match(/[\p{L}\p{N}]+/gu) ?? [name];

export const looseName = (name: string): string => wordsIn(name).join(' ');

const split = new WeakMap<string[], string[][]>();

function wordsOfAll(names: string[]): string[][] {
  if (!split.has(names)) split.set(names, names.map(wordsIn));
  return split.get(names) as string[][];
}

/** Each typed word is matched with a name's nearest word, or one that begins with it. Shorter names win ties. */
export function nearestNames(names: string[], typed: string, count = MOST_SUGGESTED): string[] {
  const wanted = wordsIn(typed.slice(0, LONGEST));
  const costOf = (word: string, other: string): number =>
    other !== word && other.startsWith(word) ? 0.5 : leven(word, other);
  const costs = Float64Array.from(
    wordsOfAll(names),
    (words) =>
      sum(wanted.map((word) => Math.min(...words.map((other) => costOf(word, other))))) + words.length / LONGEST,
  );
  return smallest(costs, count).map((place) => names[place]);
}

/** A name may be typed without its case, accents and punctuation, if that fits only one. */
export function placeOfName(names: string[], typed: string, kind: string): number {
  const exact = names.indexOf(typed.normalize());
  if (exact >= 0) return exact;
  const [wanted, all] = [looseName(typed), wordsOfAll(names)];
  const alike = [...all.keys()].filter((place) => all[place].join(' ') === wanted);
  if (alike.length === 1) return alike[0];
  if (alike.length > 1)
    throw new InputError(`${quoted(typed)} may be ${alike.map((place) => quoted(names[place])).join(' or ')}.`);
  const nearest = nearestNames(names, typed).map(quoted).join(', ');
  throw new InputError(`The model knows no ${kind} ${quoted(typed)}. The nearest are ${nearest}.`);
}
