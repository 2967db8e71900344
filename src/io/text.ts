import { InputError } from '../core/errors';
import { limitOf } from '../core/limits';
import type { Source } from './sources';

const SLICE_BYTES = 1 << 16;
const HEAD_BYTES = 512;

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

/** Returns a function that decodes chunk after chunk, holding back the bytes of a character that may be cut in two. */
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

/** How other kinds of file begin, a character a byte. */
const OTHER_KINDS: [RegExp, string][] = [
  [
    /^(\xef\xbb\xbf|\ufeff)?\s*<(!doctype|!--|html[\s>]|head[\s>]|body[\s>]|meta |table[\s>])/i,
    'a web page, not a table. Download the raw file',
  ],
  [
    /^(\xef\xbb\xbf|\ufeff)?\s*<\?xml/i,
    'a web page or other XML, not a table. Download the raw file, or save it as CSV',
  ],
  [/^(From: <Saved by|MIME-Version:|bplist00.{1,12}WebMain)/s, 'a web page, not a table. Download the raw file'],
  [/^(40\d: |Not Found\s*$)/, "a server's error message, not the data. Download the file again"],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer, not the data. Download the file that it points to'],
  [/^\xd0\xcf.\xe0/, 'an old Excel file, or one with a password. Save it as xlsx or CSV'],
  [
    /^(BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!|\(\xb5\/\xfd)/,
    'an archive of a kind that the lab does not open. Unpack it first',
  ],
  [/^(PAR1|ARROW1|SQLite format|\x89HDF)/, 'a binary table. Save it as CSV'],
  [/^(%PDF-|\{\\rtf)/, 'a document, not a table. Save the table as CSV'],
];

export function refuseOtherKinds(head: string, label: string): void {
  const [, what] = OTHER_KINDS.find(([start]) => start.test(head)) ?? [];
  if (what) throw new InputError(`${label} is ${what}.`);
}

/** A file's bytes in slices, the first of them long enough to judge it by. */
async function* slicesOf(source: Source): AsyncGenerator<Uint8Array> {
  let head: number[] | undefined = [];
  for await (const chunk of source.open()) {
    let start = 0;
    if (head) {
      start = HEAD_BYTES - head.length;
      if (head.push(...chunk.subarray(0, start)) < HEAD_BYTES) continue;
      yield Uint8Array.from(head);
      head = undefined;
    }
    for (; start < chunk.length; start += SLICE_BYTES) yield chunk.subarray(start, start + SLICE_BYTES);
  }
  if (head) yield Uint8Array.from(head);
}

/** A file's text, a piece at a time, whatever its encoding. */
export async function* textOf(source: Source): AsyncGenerator<string> {
  let decode: ReturnType<typeof decoderFor> | undefined;
  for await (const slice of slicesOf(source)) {
    const isFirst = !decode;
    const text = (decode ??= decoderFor(slice))(slice, false);
    if (isFirst) for (const head of [String.fromCharCode(...slice), text]) refuseOtherKinds(head, source.label);
    yield isFirst ? text.replace(/^\ufeff/, '') : text;
  }
  yield decode?.(new Uint8Array(), true) ?? '';
}
