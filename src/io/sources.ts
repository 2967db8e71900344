// The files that a user gives, as streams of bytes that readers can open.
import { InputError, isInputError, messageOf } from '../core/errors';
import { checkLimit } from '../core/limits';
import { blobFrom, chunksOf } from '../core/streams';

export interface Row {
  line: number;
  cells: string[];
}

/** A file that the user gave, one inside it, or a sheet of a workbook. */
export interface Source {
  /** With forward slashes, from the folder that was given, as if archives had been unpacked where they lie. */
  path: string;
  /** What messages call it. A file that was given by itself has just its name. */
  label: string;
  size: number;
  open(): AsyncIterable<Uint8Array>;
  /** A sheet has these in place of bytes. */
  sheet?: { name: string; rows: Row[]; isHidden?: boolean };
  /** The label of the zip or tar that holds it. */
  archive?: string;
}

/** What the page or the command hands to a reader. */
export interface GivenFile {
  path: string;
  blob: Blob;
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** Systems and spreadsheets leave hidden files of their own in folders and archives. */
export const isVisible = ({ path }: { path: string }): boolean => !/(^|\/)(\.|~\$|__MACOSX\/)/.test(path);

export const wasGivenByItself = ({ label }: Source): boolean => !label.includes('/');

export async function* contentsOf<Chunk>(stream: ReadableStream<Chunk>, label: string): AsyncGenerator<Chunk> {
  try {
    yield* chunksOf(stream);
  } catch (error) {
    throw isInputError(error) ? error : new InputError(`${label} could not be read: ${messageOf(error)}.`);
  }
}

const HEAD_BYTES = 512;

/** A file's first bytes, a character each. */
export async function headOf(source: Source): Promise<string> {
  for await (const chunk of source.open()) return String.fromCharCode(...chunk.subarray(0, HEAD_BYTES));
  return '';
}

export const bytesOf = async (source: Source): Promise<Uint8Array> =>
  new Uint8Array(await (await blobFrom(source.open())).arrayBuffer());

export function plainSource({ path, blob }: GivenFile, label = path): Source {
  return { path, label, size: blob.size, open: () => contentsOf(blob.stream(), label) };
}

/** Checks the sources' declared and actual sizes against the limit on input, and reports the share read. */
export function withSizeLimit(sources: Source[], onProgress?: (share: number) => void): Source[] {
  let [declared, read] = [0, 0];
  for (const { size, label } of sources) checkLimit('inputBytes', (declared += size), label);
  return sources.map((source) => ({
    ...source,
    async *open() {
      for await (const chunk of source.open()) {
        checkLimit('inputBytes', (read += chunk.length), source.label);
        onProgress?.(Math.min(1, read / declared));
        yield chunk;
      }
    },
  }));
}
