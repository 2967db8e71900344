/** Runs of letters, digits and underscores, in lower case. Chinese characters count one by one. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{M}\p{N}_])+/gu) ?? [];
}

/** ln((1 + texts) / (1 + texts with the word)) + 1. Engines agree on a logarithm only in single precision. */
export function idf(textsWithWord: number, texts: number): number {
  return Math.fround(Math.log((1 + texts) / (1 + textsWithWord)) + 1);
}

export const PRONOUNS = ['i', 'he', 'she', 'we', 'they', 'you'];
/** "Don't" is the two words "don" and "t". */
export const NEGATIONS = new Set('not no never t don doesn didn isn wasn couldn wouldn'.split(' '));

const FUNCTION_WORDS = new Set([
  ...PRONOUNS,
  ...NEGATIONS,
  ...`___ a about an and are as at be because been by for from had has her him his in into is it its me my of on or our
  out personx persony personz s so some that the their them this to up us very was were with your`.split(/\s+/),
]);

/** Only English function words are known. In another language every word counts as content. */
export const isContent = (word: string): boolean => !FUNCTION_WORDS.has(word);
export const contentOf = (text: string): string[] => wordsOf(text).filter(isContent);

/** Whether two words may be forms of one, as "takes" and "taking" are. It goes by their first three letters. */
export const areForms = (one: string, other: string): boolean => one.slice(0, 3) === other.slice(0, 3);

/** Whether a text is whole, and has two or three content words. */
export const isShort = (text: string): boolean => [2, 3].includes(contentOf(text).length) && !text.includes('___');
