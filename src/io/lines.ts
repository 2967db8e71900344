import { InputError } from '../core/errors';
import { checkLimit } from '../core/limits';
import type { Source } from './sources';
import { textOf } from './text';

/** Some tools double the carriage return. Files that were joined end to end have a byte-order mark where each began. */
const LINE_END = /\r{0,4}\n\ufeff?|\r/g;

export function linesIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** A file's text, many whole lines at a time, each with a line feed whatever its own end. */
export async function* blocksOf(source: Source): AsyncGenerator<string> {
  let [rest, line] = ['', 1];
  const complete = (written: string): string => {
    const text = written.includes('\r') || written.includes('\ufeff') ? written.replace(LINE_END, '\n') : written;
    // Only the first line can be longer than a piece of the text.
    checkLimit('lineBytes', new TextEncoder().encode(text.split('\n', 1)[0]).length, `${source.label}, line ${line},`);
    const zero = text.indexOf('\0');
    line += linesIn(zero < 0 ? text : text.slice(0, zero));
    if (zero < 0) return text;
    throw new InputError(`${source.label}, line ${line}, holds binary data. If it is text, save it as UTF-8.`);
  };
  for await (const piece of textOf(source)) {
    // A carriage return at the very end may be the first half of a line end.
    const held = /\r*$/.exec(piece.slice(-4))?.[0] ?? '';
    const text = complete(rest + piece.slice(0, piece.length - held.length));
    const end = text.lastIndexOf('\n') + 1;
    rest = text.slice(end) + held;
    if (end > 0) yield text.slice(0, end);
  }
  yield complete(`${rest}\n`);
}
