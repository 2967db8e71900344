import { InputError } from '../../core/errors';
import { checkLimit, limitOf } from '../../core/limits';
import type { Source } from './sources';

const LINE_END = /\r*\n|\r/;
const SLICE_BYTES = 1 << 16;

function utf16Order(head: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (head[0] === 0xff && head[1] === 0xfe) return 'utf-16le';
  if (head[0] === 0xfe && head[1] === 0xff) return 'utf-16be';
  // With no mark, Latin text in UTF-16 shows as a zero in every other byte.
  const sample = head.subarray(0, 200);
  const zeros = (parity: number): number => sample.filter((byte, i) => byte === 0 && i % 2 === parity).length;
  if (zeros(1) > sample.length / 4 && zeros(0) === 0) return 'utf-16le';
  return zeros(0) > sample.length / 4 && zeros(1) === 0 ? 'utf-16be' : undefined;
}

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** UTF-8 where it is valid. Lines that are not are taken as Windows-1252, which is how Excel saves. */
function decodeLines(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    const cut = bytes.indexOf(10, bytes.length >> 1) + 1;
    const middle = cut > 0 && cut < bytes.length ? cut : bytes.indexOf(10) + 1;
    if (middle > 0 && middle < bytes.length)
      return decodeLines(bytes.subarray(0, middle)) + decodeLines(bytes.subarray(middle));
    // Without `stream`, some versions of Node read this encoding as Latin-1.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}

/** Gives a function that decodes chunk after chunk, holding back the bytes of a character that may be cut in two. */
function decoderFor(head: Uint8Array): (chunk: Uint8Array, last: boolean) => string {
  const order = utf16Order(head);
  if (order) {
    const decoder = new TextDecoder(order);
    return (chunk, last) => decoder.decode(chunk, { stream: !last });
  }
  let held = new Uint8Array();
  return (chunk, last) => {
    const bytes = new Uint8Array(held.length + chunk.length);
    bytes.set(held);
    bytes.set(chunk, held.length);
    const wholeUpTo = bytes.findLastIndex((byte) => byte < 0x80) + 1;
    const end = last || bytes.length > limitOf('lineBytes') ? bytes.length : wholeUpTo;
    held = bytes.slice(end);
    return decodeLines(bytes.subarray(0, end));
  };
}

function refuseOtherKinds(head: Uint8Array, text: string, label: string): void {
  const refuse = (what: string): never => {
    throw new InputError(`${label} is ${what}.`);
  };
  if (head[0] === 0x1f && head[1] === 0x8b) refuse('compressed with gzip. Unpack it first');
  if (text.startsWith('PK\x03\x04')) refuse('a zip or a spreadsheet. Name a zip .zip, and save a spreadsheet as CSV');
  if (/^\s*<(!doctype|html|\?xml|head|body)/i.test(text)) refuse('a web page, not a table. Download the raw file');
  if (text.startsWith('version https://git-lfs'))
    refuse('a Git LFS pointer, not the data. Download the file that it points to');
}

/** A file's lines, many at a time, whatever its encoding and line ends. */
export async function* linesOf(source: Source): AsyncGenerator<string[]> {
  let decode: ReturnType<typeof decoderFor> | undefined;
  let [rest, count] = ['', 0];
  const complete = (lines: string[]): string[] =>
    lines.map((line) => {
      count++;
      if (line.length > SLICE_BYTES) checkLimit('lineBytes', line.length, `${source.label}, line ${count},`);
      if (line.includes('\0')) throw new InputError(`${source.label}, line ${count}, holds binary data, not text.`);
      // Files that were joined end to end have a byte-order mark wherever one of them began.
      return line.charCodeAt(0) === 0xfeff ? line.slice(1) : line;
    });

  for await (const chunk of source.open()) {
    for (let start = 0; start < chunk.length; start += SLICE_BYTES) {
      const slice = chunk.subarray(start, start + SLICE_BYTES);
      const isFirst = !decode;
      decode ??= decoderFor(slice);
      const text = rest + decode(slice, false);
      if (isFirst) refuseOtherKinds(slice, text, source.label);
      // A carriage return at the very end may be the first half of a line end.
      let end = text.length;
      while (text[end - 1] === '\r') end--;
      const lines = text.slice(0, end).split(LINE_END);
      rest = lines.pop() + text.slice(end);
      yield complete(lines);
      checkLimit('lineBytes', rest.length, `${source.label}, line ${count + 1},`);
    }
  }
  yield complete((rest + (decode?.(new Uint8Array(), true) ?? '')).split(LINE_END));
}
