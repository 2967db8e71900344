import { analyse } from 'chardet';
import { InputError } from '../core/errors';
import type { Source } from './sources';

const SLICE_BYTES = 1 << 16;
const SAMPLE_BYTES = 1024;

/** A table has too little prose to tell one Latin code page from another, so those are all read as Windows-1252. */
const DISTINCT_ENCODINGS = /^(UTF-8|UTF-16|Shift_JIS|EUC|GB18030|Big5|windows-1251)/;

const encodingOf = (sample: Uint8Array): string =>
  analyse(sample).find(({ name, confidence }) => confidence >= 25 && DISTINCT_ENCODINGS.test(name))?.name ??
  'windows-1252';

const WEB_PAGE = 'a web page, not a table. Download the raw file';
/** How other kinds of file begin, a character a byte. */
const OTHER_KINDS: [RegExp, string][] = [
  [/^(\xef\xbb\xbf)?\s*<(!doctype|!--|(html|head|body|table)[\s>]|meta )/i, WEB_PAGE],
  [/^(\xef\xbb\xbf)?\s*<\?xml/i, 'a web page or other XML, not a table. Download the raw file, or save it as CSV'],
  [/^(From: <Saved by|MIME-Version:|bplist00.{1,12}WebMain)/s, WEB_PAGE],
  [/^(40\d: |Not Found\s*$)/, "a server's error message, not the data. Download the file again"],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer, not the data. Download the file that it points to'],
  [/^\xd0\xcf.\xe0/, 'an old Excel file, or one with a password. Save it as xlsx or CSV'],
  [/^(BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!|\(\xb5\/\xfd)/, 'an archive that the lab does not open. Unpack it first'],
  [/^(PAR1|ARROW1|SQLite format|\x89HDF)/, 'a binary table. Save it as CSV'],
  [/^(%PDF-|\{\\rtf)/, 'a document, not a table. Save the table as CSV'],
];

export function refuseOtherKinds(head: string, label: string): void {
  const [, what] = OTHER_KINDS.find(([start]) => start.test(head)) ?? [];
  if (what) throw new InputError(`${label} is ${what}.`);
}

/** A file's bytes from the start of each slice, with a sample's worth after the slice unless the file ends there. */
async function* slicesOf(source: Source): AsyncGenerator<Uint8Array> {
  let held = new Uint8Array();
  for await (const chunk of source.open()) {
    const joined = new Uint8Array(held.length + chunk.length);
    joined.set(held);
    joined.set(chunk, held.length);
    for (held = joined; held.length >= SLICE_BYTES + SAMPLE_BYTES; held = held.subarray(SLICE_BYTES)) yield held;
  }
  yield* [held, held.subarray(SLICE_BYTES)];
}

/** A file's text, a piece at a time. Its encoding is judged from the first byte that is not ASCII. */
export async function* textOf(source: Source): AsyncGenerator<string> {
  let [decoder, isFirst]: [TextDecoder | undefined, boolean] = [undefined, true];
  const decode = (bytes: Uint8Array): string => {
    const slice = bytes.subarray(0, SLICE_BYTES);
    if (!decoder) {
      const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(slice);
      const start = text.search(/[\u0080-\uffff]/);
      if (start < 0) return text;
      decoder = new TextDecoder(encodingOf(bytes.subarray(start, start + SAMPLE_BYTES)), { fatal: true });
    }
    try {
      return decoder.decode(slice, { stream: slice.length > 0 });
    } catch {
      throw new InputError(`${source.label} begins in ${decoder.encoding}, but not all of it is. Save it as UTF-8.`);
    }
  };
  for await (const bytes of slicesOf(source)) {
    if (isFirst) refuseOtherKinds(String.fromCharCode(...bytes.subarray(0, SAMPLE_BYTES)), source.label);
    const text = decode(bytes);
    if (isFirst) refuseOtherKinds(text, source.label);
    isFirst = false;
    yield text;
  }
}
