import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { sum } from '../core/arrays';
import { download, DownloadError, type Fetch } from '../core/download';
import { InputError, isInputError } from '../core/errors';
import { limitOf } from '../core/limits';
import { blobFrom, chunksOf } from '../core/streams';
import { throttled } from '../core/work';
import { fileNameOf, type GivenFile } from '../io/sources';
import { expectedBytes, type RemoteFile } from './catalogue-entry';

export async function matches({ hash, bytes }: RemoteFile, blob: Blob): Promise<boolean> {
  if (bytes !== undefined && bytes !== blob.size) return false;
  const [kind, expected] = hash.split(':');
  const state =
    kind === 'git'
      ? sha1.create().update(new TextEncoder().encode(`blob ${blob.size}\0`))
      : (kind === 'md5' ? md5 : sha256).create();
  const stream = kind === 'gunzipped' ? blob.stream().pipeThrough(new DecompressionStream('gzip')) : blob.stream();
  try {
    for await (const chunk of chunksOf(stream)) state.update(chunk);
  } catch (error) {
    // What does not unpack is not the file.
    if (kind !== 'gunzipped') throw error;
    return false;
  }
  return bytesToHex(state.digest()) === expected;
}

/** Downloads and checks every file, or throws. A mirror has each under its `path`. */
export async function fetchFiles(
  files: RemoteFile[],
  onProgress: (share: number) => void,
  mirror?: string,
  send?: Fetch,
): Promise<GivenFile[]> {
  const total = sum(files.map(expectedBytes));
  const fetched: GivenFile[] = [];
  const report = throttled(onProgress);
  let before = 0;
  for (const file of files) {
    const unlike = new DownloadError('what came is not the file that was pinned, by its hash');
    async function* chunks(): AsyncGenerator<Uint8Array> {
      let received = 0;
      for await (const { chunk, size } of download(mirror ? `${mirror}/${file.path}` : file.url, send)) {
        if ((received += chunk.length) > (file.bytes ?? limitOf('inputBytes'))) throw unlike;
        // A server that compresses gives the size before unpacking, which is too small.
        const share = file.bytes ? received / file.bytes : received / Math.max(size, received + expectedBytes(file));
        report((before + share * expectedBytes(file)) / total);
        yield chunk;
      }
    }
    try {
      const blob = await blobFrom(chunks());
      if (!(await matches(file, blob))) throw unlike;
      fetched.push({ path: file.path, blob });
    } catch (error) {
      throw isInputError(error)
        ? new InputError(`${fileNameOf(file.path)} could not be downloaded: ${error.message}.`)
        : error;
    }
    before += expectedBytes(file);
  }
  return fetched;
}

/** Finds each file, by its hash, among some that were downloaded by hand. A browser may have renamed them. */
export async function recognise(files: RemoteFile[], given: GivenFile[]): Promise<GivenFile[]> {
  const found: GivenFile[] = [];
  const missing: string[] = [];
  for (const file of files) {
    let match: Blob | undefined;
    for (const { blob } of given) if (!match && (await matches(file, blob))) match = blob;
    if (match) found.push({ path: file.path, blob: match });
    else missing.push(fileNameOf(file.path));
  }
  if (missing.length === 0) return found;
  throw new InputError(
    `Still missing, or not the pinned version: ${missing.join(', ')}. Choose all the files together. Another version can be dropped on the page, as data of your own.`,
  );
}
