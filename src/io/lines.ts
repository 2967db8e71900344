import { InputError } from '../core/errors';
import { checkLimit, limitOf } from '../core/limits';
import type { Source } from './sources';
import { textOf } from './text';

const LINE_END = /\r{0,4}\n|\r/;
/** No shorter text can be over the limit, at three bytes a character. */
const LONG_LINE = limitOf('lineBytes') / 3;
/** Some tools double the carriage return of a line end. */
const MOST_RETURNS = 4;

/** A file's lines, many at a time, whatever its encoding and line ends. */
export async function* linesOf(source: Source): AsyncGenerator<string[]> {
  let [rest, count] = ['', 0];
  const checkLength = (line: string, number: number): void => {
    if (line.length > LONG_LINE)
      checkLimit('lineBytes', new TextEncoder().encode(line).length, `${source.label}, line ${number},`);
  };
  const complete = (lines: string[]): string[] =>
    lines.map((line) => {
      checkLength(line, ++count);
      if (line.includes('\0')) throw new InputError(`${source.label}, line ${count}, holds binary data, not text.`);
      // Files that were joined end to end have a byte-order mark wherever one of them began.
      return line.charCodeAt(0) === 0xfeff ? line.slice(1) : line;
    });
  const split = (text: string): string[] => text.split(text.includes('\r') ? LINE_END : '\n');

  for await (const piece of textOf(source)) {
    const text = rest + piece;
    // A carriage return at the very end may be the first half of a line end.
    let end = text.length;
    while (text[end - 1] === '\r' && end > text.length - MOST_RETURNS) end--;
    const lines = split(text.slice(0, end));
    rest = lines.pop() + text.slice(end);
    yield complete(lines);
    checkLength(rest, count + 1);
  }
  yield complete(split(rest));
}
