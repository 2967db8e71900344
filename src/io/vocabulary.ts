/** A distinct text in a column, with the place where it was first seen. */
export interface Token {
  text: string;
  file: string;
  line: number;
}

export const whereIs = ({ file, line }: Token): string => `${file}, line ${line}`;

/** A Map holds 2²⁴ keys at most. Only times can be that many, and a time that is numbered twice does no harm. */
const MOST_REMEMBERED = 1e6;

/** Numbers a column's distinct texts, so that each is parsed once, after all are known. */
export class Vocabulary {
  readonly tokens: Token[] = [];
  private readonly numbers = new Map<string, number>();
  private last = { text: '', number: -1 };

  numberOf(text: string, file: string, line: number): number {
    // A sorted file repeats itself row after row, and a comparison is quicker than a lookup.
    if (text === this.last.text) return this.last.number;
    if (this.numbers.size > MOST_REMEMBERED) this.numbers.clear();
    this.last = { text, number: this.numbers.get(text) ?? this.tokens.length };
    if (this.last.number === this.tokens.length) {
      // A piece of a string keeps the whole of it in memory, so the text is copied.
      const copy = text.split('').join('');
      this.numbers.set(copy, this.tokens.push({ text: copy, file, line }) - 1);
    }
    return this.last.number;
  }
}

const GROUPED = /^[+-]?[1-9]\d{0,2}([ ,']\d{3})+(\.0+)?$/;

/** Also as spreadsheets write whole numbers: 24.0, 1,024 or 1.2E+3. */
export function wholeNumberOf(typed: string): number | undefined {
  if (/^\d{1,15}$/.test(typed)) return Number(typed);
  const text = typed.normalize('NFKC');
  const plain = GROUPED.test(text) ? text.replace(/[ ,']/g, '') : text.replace(/,0{1,2}$/, '');
  // 1.000 is one in some countries and a thousand in others.
  if (!/^[+-]?\d+(\.\d*)?(e[+-]?\d+)?$/i.test(plain) || /^[1-9]\d{0,2}\.\d{3}$/.test(plain)) return undefined;
  return Number.isSafeInteger(Number(plain)) ? Number(plain) : undefined;
}
