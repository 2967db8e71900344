/** Runs of letters, digits and underscores, in lower case. Chinese characters count one by one. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{M}\p{N}_])+/gu) ?? [];
}

/** ln((1 + texts) / (1 + texts with the word)) + 1. Engines agree on a logarithm only in single precision. */
export function idf(textsWithWord: number, texts: number): number {
  return Math.fround(Math.log((1 + texts) / (1 + textsWithWord)) + 1);
}
