// BERT in tfjs, with the names that Hugging Face gives its weights. Texts lie end to end, so nothing is padded.
import * as tf from '@tensorflow/tfjs';
import { attend, pairsWithin } from '../../../compute/kernels/attention';
import { gelu } from '../../../compute/kernels/gelu';
import { layerNorm } from '../../../compute/kernels/layer-norm';
import { linear } from '../../../compute/kernels/linear';
import type { Drop } from '../../../compute/parameters';
import { InputError } from '../../../core/errors';
import { jsonFile, WEIGHT_FILES, type ModelFiles } from '../../../pretrained/files';
import { readSafetensors, type StoredTensor } from '../../../pretrained/safetensors';
import type { TokenStates } from './token-encoder';

interface BertConfig {
  model_type: string;
  hidden_act: string;
  position_embedding_type?: string;
  hidden_size: number;
  num_attention_heads: number;
  num_hidden_layers: number;
  layer_norm_eps?: number;
}

export type WeightOf = (name: string) => tf.Tensor;

export const [[SAFETENSORS]] = WEIGHT_FILES.tuned;

const weightAndBias = (name: string): string[] => [`${name}.weight`, `${name}.bias`];
const LAYER_PARTS = `attention.self.query attention.self.key attention.self.value attention.output.dense
  attention.output.LayerNorm intermediate.dense output.dense output.LayerNorm`.split(/\s+/);

export const EMBEDDING_NORM = 'embeddings.LayerNorm';
export const EMBEDDING_NORM_NAMES = weightAndBias(EMBEDDING_NORM);

export function namesInLayer(layer: number): string[] {
  return LAYER_PARTS.flatMap((part) => weightAndBias(`encoder.layer.${layer}.${part}`));
}

/** A model's settings, and its tensors by name. A missing one is refused. */
export function readBert(files: ModelFiles, model: string): { config: BertConfig; stored(name: string): StoredTensor } {
  const config = jsonFile<BertConfig>(files, 'config.json', model);
  const { model_type: type, hidden_act: activation, position_embedding_type: positions = 'absolute' } = config;
  if (type !== 'bert' || activation !== 'gelu' || positions !== 'absolute') {
    throw new InputError(
      `Only a plain BERT can be fine-tuned, and ${model} is of type ${type}, with ${activation} and ${positions} positions.`,
    );
  }
  // A model with a head puts "bert." in front, and the oldest call a norm's gain and bias gamma and beta.
  const usualName = (name: string): string =>
    name
      .replace(/^bert\./, '')
      .replace(/\.gamma$/, '.weight')
      .replace(/\.beta$/, '.bias');
  const inFile = readSafetensors(files[SAFETENSORS], `The ${SAFETENSORS} of ${model}`);
  const tensors = new Map([...inFile].map(([name, tensor]) => [usualName(name), tensor]));
  return {
    config,
    stored(name) {
      const tensor = tensors.get(name);
      if (!tensor) throw new InputError(`The ${SAFETENSORS} of ${model} has no ${name}.`);
      return tensor;
    },
  };
}

export function normalised(
  x: tf.Tensor,
  name: string,
  weightOf: WeightOf,
  config: BertConfig,
  residual?: tf.Tensor,
): tf.Tensor {
  return layerNorm(x, weightOf(`${name}.weight`), weightOf(`${name}.bias`), config.layer_norm_eps ?? 1e-12, residual);
}

/** Takes token states through the layers `[from, to)`. */
export function throughLayers(
  { states, starts }: TokenStates,
  [from, to]: [number, number],
  weightOf: WeightOf,
  config: BertConfig,
  drop: Drop,
): TokenStates {
  const heads = config.num_attention_heads;
  const attention = { pairs: pairsWithin(starts, starts), heads, scale: 1 / Math.sqrt(config.hidden_size / heads) };
  for (let layer = from; layer < to; layer++) {
    const own: WeightOf = (name) => weightOf(`encoder.layer.${layer}.${name}`);
    const dense = (x: tf.Tensor, name: string): tf.Tensor => linear(x, own(`${name}.weight`), own(`${name}.bias`));
    const added = (x: tf.Tensor, change: tf.Tensor, name: string): tf.Tensor =>
      normalised(drop(dense(change, `${name}.dense`)), `${name}.LayerNorm`, own, config, x);
    const x = states;
    states = tf.tidy(() => {
      const projected = ['query', 'key', 'value'].map((part) => dense(x, `attention.self.${part}`));
      const attended = added(x, attend(projected, attention, drop), 'attention.output');
      return added(attended, gelu(dense(attended, 'intermediate.dense')), 'output');
    });
  }
  return { states, starts };
}
