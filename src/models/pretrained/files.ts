import { checksum } from '../../core/checksum';
import { download, type DownloadError } from '../../core/download';
import { InputError, messageOf, quoted } from '../../core/errors';
import type { Work } from '../../core/work';
import type { Host } from './host';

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
const OTHER_WAYS =
  'Load the model from a folder (in the page, under More settings), or use EventGRU, which needs no download (in the command, --set encoder=gru).';

/** The 1 is the format. */
export const fileKey = (model: string, file: string): string => `file1-${checksum(model, '\n', file)}`;

async function* downloaded(host: Host, model: string, file: string): Work<Uint8Array | undefined> {
  const nearby = await host.nearby?.(model);
  const address = nearby ? nearby[file] : `${host.hub}/${model}/resolve/main/${file}`;
  if (!address) return undefined;
  const stage = `Downloading ${file.replace('onnx/', '')}`;
  yield { stage, share: 0 };
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let received = 0;
  try {
    for await (const { chunk, size } of download(address)) {
      parts.push(chunk);
      received += chunk.length;
      yield { stage, share: size > 0 ? Math.min(1, received / size) : 0 };
    }
  } catch (error) {
    const { status } = error as DownloadError;
    if (status === 404) return undefined;
    throw new InputError(
      `${model} could not be downloaded: ${messageOf(error)}. ${status ? 'Check its name. ' : ''}${OTHER_WAYS}`,
    );
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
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
      bytes = yield* downloaded(host, model, path);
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
