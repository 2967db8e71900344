// Loads a pretrained model's files.
import { checksum, crc } from '../core/checksum';
import { download, DownloadError, isPassing } from '../core/download';
import { InputError, messageOf, quoted } from '../core/errors';
import { ignoringErrors } from '../core/store';
import type { Work } from '../core/work';
import type { Host } from './host';
import { isWhole } from './integrity';

/** A model's files, by their paths within it. */
export type ModelFiles = Record<string, Uint8Array>;

export const TOKENIZER_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json'];

/** The weights that each use of a model needs. Of the paths for one file, the first that exists is taken. */
export const WEIGHT_FILES = {
  frozen: [['onnx/model_quantized.onnx', 'onnx/model.onnx']],
  tuned: [['model.safetensors']],
  translator: ['encoder_model', 'decoder_model_merged'].map((part) => [
    `onnx/${part}_quantized.onnx`,
    `onnx/${part}.onnx`,
  ]),
};

const HUB_NAME = /^\w[\w.-]*(\/\w[\w.-]*)?$/;

/** The 1 is the format. */
export const fileKey = (model: string, file: string): string => `file1-${checksum(model, '\n', file)}`;

const sumKey = (model: string, file: string): string => `${fileKey(model, file)}-sum`;

function hintFor(status = 0): string {
  // The hub does not say whether a model is missing or private.
  if (status === 401) return 'Check its name. For a private or gated model, the command needs a valid HF_TOKEN. ';
  if (status === 403) return "Access is refused, by your network or until you accept the model's terms on the hub. ";
  if (status === 429) return 'It has had too many requests from here, so try again in some minutes. ';
  return isPassing(status) ? 'The fault is at its end, so try again later. ' : '';
}

/** A cached download, unless it is damaged. One with no checksum is checked by its format. */
async function cached(host: Host, model: string, file: string): Promise<Uint8Array | undefined> {
  const cache = ignoringErrors(host.cache);
  const bytes = await cache.get<Uint8Array>(fileKey(model, file));
  if (!bytes) return undefined;
  const sum = await cache.get<number>(sumKey(model, file));
  return (sum === undefined ? isWhole(file, bytes) : sum === crc(bytes)) ? bytes : undefined;
}

async function* downloaded(host: Host, model: string, file: string, alternative: string): Work<Uint8Array | undefined> {
  const onSite = await host.onSite?.(model);
  const address = onSite ? onSite[file] : `${host.hub}/${model}/resolve/main/${file}`;
  if (!address) return undefined;
  const stage = `Downloading ${file.replace('onnx/', '')}`;
  yield { stage, share: 0 };
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let received = 0;
  try {
    for await (const { chunk, size } of download(address, onSite ? undefined : host.fetch)) {
      parts.push(chunk);
      received += chunk.length;
      yield { stage, share: size > 0 ? Math.min(1, received / size) : 0 };
    }
    const bytes = new Uint8Array(await new Blob(parts).arrayBuffer());
    if (isWhole(file, bytes)) return bytes;
    throw new DownloadError(`what came is not a whole ${file}, and may be a network's login page`);
  } catch (error) {
    const { status } = error as DownloadError;
    if (status === 404) return undefined;
    throw new InputError(
      `${model} could not be downloaded: ${messageOf(error)}. ${hintFor(status)}Load the model from a folder (in the page, under More settings)${alternative}.`,
    );
  }
}

/**
 * Loads a model's files from a folder, the cache or the hub. Where several paths are listed for one file, the first
 * that exists is given under the first path. `alternative` ends the message after a failed download.
 */
export async function* loadFiles(
  host: Host,
  model: string,
  wanted: (string | string[])[],
  alternative = '',
): Work<ModelFiles> {
  const readFolder = host.folder?.(model);
  const isRemote = !readFolder && HUB_NAME.test(model);
  // The page copies a folder into the cache.
  const local = (path: string): Promise<Uint8Array | undefined> =>
    isRemote ? cached(host, model, path) : (readFolder?.(path) ?? host.cache.get(fileKey(model, path)));
  const files: ModelFiles = {};
  for (const paths of wanted.map((entry) => [entry].flat())) {
    let bytes: Uint8Array | undefined;
    for (const path of paths) bytes ??= await local(path);
    for (const path of isRemote ? paths : []) {
      if (bytes) break;
      bytes = yield* downloaded(host, model, path, alternative);
      if (bytes) await host.cache.put({ [sumKey(model, path)]: crc(bytes), [fileKey(model, path)]: bytes });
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

export const MODEL_SETTING = { text: 'a name on the Hugging Face hub, or a folder', isModel: true };
