// Splits a lesson's prose into bold parts, code, and terms that can be pointed at for their meaning.
export interface Part {
  text: string;
  style?: 'bold' | 'code';
  meaning?: string;
}

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** A whole word or phrase, in any case, or its plural. */
export const patternOf = (terms: string[]): RegExp =>
  new RegExp(`(?<![\\p{L}\\d-])(${terms.map(escaped).join('|') || '(?!)'})(?:e?s)?(?![\\p{L}\\d-])`, 'giu');

/** No other markup is read, since a lesson may come from anyone. */
function styled(paragraph: string): Part[] {
  return paragraph
    .split(/`([^`]+)`/)
    .flatMap((piece, i): Part[] =>
      i % 2 === 1
        ? [{ text: piece, style: 'code' }]
        : piece.split('**').map((text, j) => (j % 2 === 1 ? { text, style: 'bold' } : { text })),
    );
}

/** A term gets its meaning where it first stands in these paragraphs, unless they explain it, which puts it in bold. */
export function partsOf(paragraphs: string[], terms: Record<string, string>): Part[][] {
  const meanings = new Map(Object.entries(terms).map(([term, meaning]) => [term.toLowerCase(), meaning]));
  const pattern = patternOf([...meanings.keys()].sort((a, b) => b.length - a.length));
  const all = paragraphs.map(styled);
  const met = new Set(
    all
      .flat()
      .flatMap(({ text, style }) =>
        style === 'bold' ? [...text.matchAll(pattern)].map(([, term]) => term.toLowerCase()) : [],
      ),
  );
  function withTerms({ text }: Part): Part[] {
    const parts: Part[] = [];
    let end = 0;
    for (const { 0: words, 1: term, index } of text.matchAll(pattern)) {
      if (met.has(term.toLowerCase())) continue;
      met.add(term.toLowerCase());
      parts.push({ text: text.slice(end, index) }, { text: words, meaning: meanings.get(term.toLowerCase()) });
      end = index + words.length;
    }
    return [...parts, { text: text.slice(end) }];
  }
  return all.map((parts) => parts.flatMap((part) => (part.style ? part : withTerms(part))));
}
