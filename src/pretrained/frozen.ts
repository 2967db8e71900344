import { InputError } from '../core/errors';
import type { Setting } from '../core/settings';
import type { Work } from '../core/work';
import { fingerprint, jsonFile, loadFiles, MODEL_SETTING, TOKENIZER_FILES, WEIGHT_FILES } from './files';
import type { Host } from './host';
import type { OnnxEncoder } from './transformers';

export const frozenModel = {
  label: 'Frozen model',
  help: 'The BERT that transformers.js runs, with ONNX weights.',
  default: 'Xenova/all-MiniLM-L6-v2',
  ...MODEL_SETTING,
} satisfies Setting;

export interface FrozenBert extends OnnxEncoder {
  /** For a cache of what it computes. It changes with the model's files. */
  name: string;
  width: number;
}

/** A BERT that transformers.js runs. It is started only when a text is encoded. `alternative` is as in `loadFiles`. */
export async function* loadFrozenBert(host: Host, model: string, alternative?: string): Work<FrozenBert> {
  const files = yield* loadFiles(host, model, [...TOKENIZER_FILES, ...WEIGHT_FILES.frozen], alternative);
  const config = jsonFile<{ hidden_size?: number; dim?: number }>(files, 'config.json', model);
  const width = config.hidden_size ?? config.dim;
  if (!width) throw new InputError(`The config.json of ${model} gives no hidden_size, so it is no BERT.`);
  let onnx: OnnxEncoder | undefined;
  return {
    name: `onnx ${fingerprint(files)}`,
    width,
    async statesOf(text) {
      onnx ??= await (await import('./transformers')).loadEncoder(host, model, files);
      return onnx.statesOf(text);
    },
    dispose: async () => onnx?.dispose(),
  };
}
