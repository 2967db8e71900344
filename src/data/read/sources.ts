import { InputError, messageOf } from '../../core/errors';
import { checkLimit } from '../../core/limits';

/** A file that the user gave, or one inside it. */
export interface Source {
  /** With forward slashes, from the folder that was given. A file that was given itself has just its name. */
  path: string;
  /** What messages call it. */
  label: string;
  size: number;
  open(): AsyncIterable<Uint8Array>;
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

/** Safari cannot iterate over a stream itself. */
async function* chunksOf(stream: ReadableStream<Uint8Array>, label: string): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  const next = (): Promise<ReadableStreamReadResult<Uint8Array>> =>
    reader.read().catch((error: unknown) => {
      throw new InputError(`${label} could not be read: ${messageOf(error)}.`);
    });
  try {
    for (let chunk = await next(); !chunk.done; chunk = await next()) yield chunk.value;
  } finally {
    reader.cancel().catch(() => undefined);
  }
}

export function plainSource({ path, blob }: GivenFile): Source {
  return { path, label: path, size: blob.size, open: () => chunksOf(blob.stream(), path) };
}

/** The files in a zip, as if it had been unpacked where it lies. Each is unpacked, and checked, as it is read. */
export async function zipSources({ path, blob }: GivenFile): Promise<Source[]> {
  const { BlobReader, ZipReader } = await import('@zip.js/zip.js');
  const zip = new ZipReader(new BlobReader(blob), { useWebWorkers: false, checkSignature: true });
  const entries = await zip.getEntries().catch((error: unknown) => {
    throw new InputError(`${path} is not a whole zip file: ${messageOf(error)}.`);
  });
  return entries.flatMap((entry) => {
    if (entry.directory) return [];
    const inner = entry.filename.replaceAll('\\', '/');
    const label = `${path}/${inner}`;
    const open = (): AsyncIterable<Uint8Array> => {
      let fail: (error: unknown) => void = () => undefined;
      const pipe = new TransformStream<Uint8Array, Uint8Array>({
        start: (controller) => (fail = (error) => controller.error(error)),
      });
      entry.getData(pipe.writable).catch((error: unknown) => fail(error));
      return chunksOf(pipe.readable, label);
    };
    return [{ path: folderOf(path) + inner, label, size: entry.uncompressedSize, open }];
  });
}

/** Holds sources to the limit on input, by what they claim and then by what they give, and reports the share read. */
export function metered(sources: Source[], onProgress: (share: number) => void): Source[] {
  let [claimed, read] = [0, 0];
  for (const { size, label } of sources) checkLimit('inputBytes', (claimed += size), label);
  return sources.map((source) => ({
    ...source,
    async *open() {
      for await (const chunk of source.open()) {
        checkLimit('inputBytes', (read += chunk.length), source.label);
        onProgress(Math.min(1, read / claimed));
        yield chunk;
      }
    },
  }));
}
