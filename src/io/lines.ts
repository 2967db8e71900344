import { InputError } from '../core/errors';
import { checkLimit } from '../core/limits';
import type { Source } from './sources';
import { textOf } from './text';

/** Some tools double the carriage return. Files that were joined end to end have a byte-order mark where each began. */
const LINE_END = /\r{1,4}\n\ufeff?|\n\ufeff|\r/g;

/** A file's lines, many at a time, whatever its encoding and line ends. */
export async function* linesOf(source: Source): AsyncGenerator<string[]> {
  let [rest, count] = ['', 0];
  const split = (text: string): string[] => {
    const lines = text.replace(LINE_END, '\n').split('\n');
    // Only the first line can be longer than a piece of the text.
    checkLimit('lineBytes', new TextEncoder().encode(lines[0]).length, `${source.label}, line ${count + 1},`);
    if (text.includes('\0'))
      throw new InputError(
        `${source.label}, line ${count + 1 + lines.findIndex((line) => line.includes('\0'))}, holds binary data. If it is text, save it as UTF-8.`,
      );
    return lines;
  };
  for await (const piece of textOf(source)) {
    const text = rest + piece;
    // A carriage return at the very end may be the first half of a line end.
    const held = /\r{0,4}$/.exec(text.slice(-4))?.[0] ?? '';
    const lines = split(text.slice(0, text.length - held.length));
    rest = lines.pop() + held;
    count += lines.length;
    yield lines;
  }
  yield split(rest);
}
