/** A title as it reads within a sentence: its first letter in lower case, unless it begins an acronym. */
export function inSentence(title: string): string {
  return title.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
}
