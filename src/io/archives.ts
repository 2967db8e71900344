// Zips, gzip, tar and workbooks. Each is known by its first bytes, since browsers and people rename them.
import { InputError, isInputError, messageOf } from '../core/errors';
import { checkLimit, limitOf } from '../core/limits';
import { blobFrom } from '../core/streams';
import { contentsOf, folderOf, headOf, isVisible, plainSource, type GivenFile, type Source } from './sources';
import { refuseOtherKinds } from './text';
import { sheetsOf } from './workbook';

export const PACKED = /\.(zip|gz|tgz|tar|xlsx|xlsm)$/i;
const DEEPEST = 4;

/** Counts what has been unpacked so far, against the limit on input. */
type CountBytes = (bytes: number, label: string) => void;

async function* counted(source: Source, countBytes: CountBytes): AsyncGenerator<Uint8Array> {
  for await (const chunk of source.open()) {
    countBytes(chunk.length, source.label);
    yield chunk;
  }
}

function within({ path, label, archive }: Source, name: string): Pick<Source, 'path' | 'label' | 'archive'> {
  const inner = name.replaceAll('\\', '/').replace(/^(\.?\/)+/, '');
  return { path: folderOf(path) + inner, label: `${label}/${inner}`, archive: archive ?? label };
}

/** Each entry is unpacked, and checked, as it is read. */
export async function zipEntries(source: Source, blob: Blob): Promise<Source[]> {
  const { BlobReader, ZipReader } = await import('@zip.js/zip.js');
  // Some writers' two headers for an entry disagree harmlessly. Its checksum shows any real damage.
  const zip = new ZipReader(new BlobReader(blob), {
    useWebWorkers: false,
    checkSignature: true,
    strictness: 'tolerant',
  });
  const entries = await zip.getEntries().catch((error: unknown) => {
    throw new InputError(`${source.label} is not a whole zip file: ${messageOf(error)}.`);
  });
  return entries.flatMap((entry) => {
    if (entry.directory) return [];
    const names = within(source, entry.filename);
    const open = (): AsyncIterable<Uint8Array> => {
      let fail: (error: unknown) => void = () => undefined;
      const pipe = new TransformStream<Uint8Array, Uint8Array>({
        start: (controller) => (fail = (error) => controller.error(error)),
      });
      entry.getData(pipe.writable).catch((error: unknown) => fail(error));
      return contentsOf(pipe.readable, names.label);
    };
    return [{ ...names, size: entry.uncompressedSize, open }];
  });
}

async function tarEntries(source: Source, blob: Blob): Promise<Source[]> {
  const { createTarDecoder } = await import('modern-tar');
  const entries: Source[] = [];
  const stream = blob.stream().pipeThrough(createTarDecoder({ strict: true }));
  for await (const { header, body } of contentsOf(stream, source.label)) {
    const names = within(source, header.name);
    const contents = await blobFrom(contentsOf(body, names.label));
    if (header.type === 'file')
      entries.push({ ...plainSource({ path: names.path, blob: contents }, names.label), ...names });
  }
  return entries;
}

/** A gzip file does not say how large it is, so it is unpacked once just to be measured. */
async function gunzipped(source: Source, blob: Blob, countBytes: CountBytes): Promise<Source> {
  const path = source.path.replace(/\.gz$/i, '').replace(/\.tgz$/i, '.tar');
  const open = (): AsyncIterable<Uint8Array> =>
    contentsOf(blob.stream().pipeThrough(new DecompressionStream('gzip')), source.label);
  const inner = { ...source, path, size: 0, open };
  for await (const { length } of counted(inner, countBytes)) inner.size += length;
  return inner;
}

async function contents(source: Source, countBytes: CountBytes, depth: number, given?: Blob): Promise<Source[]> {
  const head = await headOf(source);
  const [isGzip, isTar] = [head.startsWith('\x1f\x8b'), head.startsWith('ustar', 257)];
  if (!isGzip && !isTar && !head.startsWith('PK\x03\x04')) {
    if (!/\.zip$/i.test(source.path)) return [source];
    refuseOtherKinds(head, source.label);
  }
  if (depth === DEEPEST)
    throw new InputError(`${source.label} is packed more than ${DEEPEST} times over. Unpack it first.`);
  const blob = given ?? (await blobFrom(counted(source, countBytes)));
  if (isGzip) return opened(await gunzipped(source, blob, countBytes), countBytes, depth + 1);

  const entries = await (isTar ? tarEntries : zipEntries)(source, blob);
  const holds = (name: string): boolean => entries.some(({ label }) => label === `${source.label}/${name}`);
  if (holds('xl/workbook.xml')) return sheetsOf(source, blob, entries);
  if (holds('content.xml') || holds('Index/Document.iwa') || holds('xl/workbook.bin'))
    throw new InputError(`${source.label} is a spreadsheet that the lab does not read. Save it as xlsx or CSV.`);
  const found: Source[][] = [];
  for (const entry of entries.filter(isVisible))
    found.push(PACKED.test(entry.path) ? await opened(entry, countBytes, depth + 1) : [entry]);
  return found.flat();
}

/** A file that cannot be unpacked may be irrelevant, so its error is thrown only if it is read. */
function opened(source: Source, countBytes: CountBytes, depth: number, blob?: Blob): Promise<Source[]> {
  if (source.size > limitOf('inputBytes')) return Promise.resolve([source]);
  return contents(source, countBytes, depth, blob).catch((error: unknown) => {
    if (!isInputError(error)) throw error;
    const open = (): never => {
      throw error;
    };
    return [{ ...source, open }];
  });
}

export async function unpack(files: GivenFile[]): Promise<Source[]> {
  let total = 0;
  const countBytes: CountBytes = (bytes, label) => checkLimit('inputBytes', (total += bytes), label);
  const found: Source[][] = [];
  for (const file of files.filter(isVisible)) found.push(await opened(plainSource(file), countBytes, 0, file.blob));
  return found.flat();
}
