import * as tf from '@tensorflow/tfjs';
import { readBack, upload } from '../../../compute/kernel';
import { keepAll, type Drop, type Named } from '../../../compute/parameters';
import { device } from '../../../compute/program';
import { range } from '../../../core/arrays';
import type { Work } from '../../../core/work';
import { fingerprint, loadFiles, TOKENIZER_FILES } from '../../../pretrained/files';
import type { Host } from '../../../pretrained/host';
import {
  EMBEDDING_NORM,
  EMBEDDING_NORM_NAMES,
  namesInLayer,
  normalised,
  readBert,
  SAFETENSORS,
  throughLayers,
  type WeightOf,
} from './bert';
import { bertEmbeddings } from './bert-embeddings';
import { CachedStates } from './cached-states';
import { WITHOUT_A_DOWNLOAD, type TokenEncoder, type TokenStates } from './token-encoder';

/** A text's states do not depend on its batch, and a product of few rows would spend its time loading the weights. */
const TEXTS_AT_ONCE = 50;

interface Tuning {
  /** How many of the top layers are trained. With all of them, the embeddings are too. */
  layers: number;
  /** BERT's learning rate, as a share of the heads'. */
  rate: number;
  hasAttributes: boolean;
}

/**
 * A trained weight is its pretrained value plus `rate` times a change that starts at zero. Adam moves the change at the
 * heads' learning rate, so BERT moves at `rate` times that, and the loop needs no second learning rate.
 */
export async function* tunedBert(
  host: Host,
  model: string,
  texts: string[],
  { layers, rate, hasAttributes }: Tuning,
): Work<TokenEncoder> {
  const files = yield* loadFiles(host, model, [...TOKENIZER_FILES, SAFETENSORS], WITHOUT_A_DOWNLOAD);
  const { config, stored } = readBert(files, model);
  const tokenizer = await (await import('../../../pretrained/transformers')).loadTokenizer(host, model, files);
  const { hidden_size: width, num_hidden_layers: depth } = config;
  const fixedLayers = Math.max(0, depth - layers);
  const tunedOn = fixedLayers === 0 ? texts : undefined;
  const embeddings = bertEmbeddings(stored, tokenizer, { tunedOn, rate, hasAttributes });

  const namesByLayer = Array.from(range(depth), namesInLayer);
  const names = [...EMBEDDING_NORM_NAMES, ...namesByLayer.flat()];
  const tuned = fixedLayers === 0 ? names : namesByLayer.slice(fixedLayers).flat();
  const pretrained: Named = tf.tidy(() =>
    Object.fromEntries(names.map((name) => [name, upload(stored(name).values(), stored(name).shape)])),
  );
  const weightsWith =
    (changes: Named): WeightOf =>
    (name) =>
      name in changes ? tf.add(pretrained[name], tf.mul(changes[name], rate)) : pretrained[name];

  function lowerStates(w: Named, batch: string[], drop: Drop, attributes?: number[]): TokenStates {
    const { states, starts } = embeddings.of(batch, w, attributes);
    const embedded = normalised(states, EMBEDDING_NORM, weightsWith(w), config);
    if (fixedLayers === 0) return { states: drop(embedded), starts };
    return throughLayers({ states: embedded, starts }, [0, fixedLayers], weightsWith(w), config, keepAll);
  }

  // The fixed layers' output never changes, unless a new token is being learned beneath them.
  const cacheName = `${fixedLayers} layers on ${device().variant} ${fingerprint(files)}`;
  async function compute(batch: string[]): Promise<Float32Array[]> {
    let starts: Int32Array;
    const values = await readBack(() => {
      const lower = lowerStates({}, batch, keepAll);
      starts = lower.starts;
      return lower.states;
    });
    return batch.map((_, i) => values.subarray(starts[i] * width, starts[i + 1] * width));
  }
  const cached =
    fixedLayers > 0 && !hasAttributes
      ? new CachedStates(host.cache, cacheName, width, compute, TEXTS_AT_ONCE)
      : undefined;

  return {
    width,
    parameters: {
      ...embeddings.parameters,
      ...Object.fromEntries(tuned.map((name) => [name, { shape: pretrained[name].shape, bound: 0 }])),
    },
    vocabulary: { bert: model, wordPieces: embeddings.wordPieces },
    floatsPerToken: width * (20 + 20 * (hasAttributes ? 2 * depth : depth - fixedLayers)),
    load: cached && ((batch) => cached.load(batch)),
    states(w, batch, drop, attributes) {
      const lower = cached?.gather(batch) ?? lowerStates(w, batch, drop, attributes);
      return throughLayers(lower, [fixedLayers, depth], weightsWith(w), config, drop);
    },
    dispose: () => tf.dispose(pretrained),
  };
}
