import { checksum } from '../../core/checksum';
import { InputError, messageOf, quoted } from '../../core/errors';
import type { Work } from '../../core/work';
import type { Host } from './host';

/** A model's files, by their paths within it. */
export type ModelFiles = Record<string, Uint8Array>;

export const TOKENIZER_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json'];

const HUB_NAME = /^\w[\w.-]*(\/\w[\w.-]*)?$/;
const SILENCE_MS = 60_000;
const OTHER_WAYS =
  'Load the model from a folder (in the page, under More settings), or use EventGRU, which needs no download (in the command, --set encoder=gru).';

/** The 1 is the format. */
export const fileKey = (model: string, file: string): string => `file1-${checksum(model, '\n', file)}`;

async function* download({ hub }: Host, model: string, file: string): Work<Uint8Array | undefined> {
  const stop = new AbortController();
  const patiently = async <T>(request: Promise<T>): Promise<T> => {
    const timer = setTimeout(() => stop.abort(), SILENCE_MS);
    try {
      return await request;
    } catch {
      throw new InputError(`${model} could not be downloaded: there is no connection to ${hub}. ${OTHER_WAYS}`);
    } finally {
      clearTimeout(timer);
    }
  };
  try {
    const stage = `Downloading ${file.replace('onnx/', '')}`;
    yield { stage, share: 0 };
    const response = await patiently(fetch(`${hub}/${model}/resolve/main/${file}`, { signal: stop.signal }));
    if (response.status === 404) return undefined;
    // A network that wants a login answers every request with its own page.
    const isPage = response.headers.get('content-type')?.startsWith('text/html');
    if (!response.ok || !response.body || isPage) {
      const answer = response.ok ? 'a web page' : `status ${response.status}`;
      throw new InputError(
        `${model} could not be downloaded: ${hub} answered with ${answer}. Check its name. ${OTHER_WAYS}`,
      );
    }
    const [reader, size] = [response.body.getReader(), Number(response.headers.get('content-length'))];
    const parts: Uint8Array<ArrayBuffer>[] = [];
    let received = 0;
    for (let part = await patiently(reader.read()); !part.done; part = await patiently(reader.read())) {
      parts.push(part.value);
      received += part.value.length;
      yield { stage, share: size > 0 ? Math.min(1, received / size) : 0 };
    }
    return new Uint8Array(await new Blob(parts).arrayBuffer());
  } finally {
    stop.abort();
  }
}

/**
 * Loads a model's files from a folder, the cache or the hub. Where several paths are listed for one file, the first
 * that exists is given under the first path.
 */
export async function* loadFiles(host: Host, model: string, wanted: (string | string[])[]): Work<ModelFiles> {
  const readFolder = host.folder?.(model);
  const isRemote = !readFolder && HUB_NAME.test(model);
  const files: ModelFiles = {};
  for (const paths of wanted.map((entry) => [entry].flat())) {
    let bytes: Uint8Array | undefined;
    for (const path of paths) bytes ??= await (readFolder?.(path) ?? host.cache.get<Uint8Array>(fileKey(model, path)));
    for (const path of isRemote ? paths : []) {
      if (bytes) break;
      bytes = yield* download(host, model, path);
      if (bytes) await host.cache.put({ [fileKey(model, path)]: bytes });
    }
    if (!bytes && !readFolder && !isRemote) {
      throw new InputError(
        `${quoted(model)} is neither a model's name on the hub nor a folder that the lab can find. Check the setting that names it, or choose the folder again.`,
      );
    }
    if (!bytes) throw new InputError(`The model ${model} has no ${paths.join(' or ')}.`);
    files[paths[0]] = bytes;
  }
  return files;
}

export function jsonFile<Contents>(files: ModelFiles, path: string, model: string): Contents {
  try {
    return { ...JSON.parse(new TextDecoder().decode(files[path])) } as Contents;
  } catch (error) {
    throw new InputError(`The ${path} of ${model} is damaged: ${messageOf(error)}.`);
  }
}

const SAMPLED_BYTES = 100_000;

/** Tells models apart by their contents, whatever they are called. Training changes nearly every byte, so a sample serves. */
export function fingerprint(files: ModelFiles): string {
  const samples = Object.values(files).flatMap((bytes) => {
    const step = 2 * Math.floor(bytes.length / SAMPLED_BYTES / 2) + 1;
    return [String(bytes.length), new Uint8Array(Math.ceil(bytes.length / step)).map((_, i) => bytes[i * step])];
  });
  return checksum(...samples);
}
