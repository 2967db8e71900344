import { InputError } from '../../../core/errors';
import type { Work } from '../../../core/work';
import { fingerprint, jsonFile, loadFiles, TOKENIZER_FILES, WEIGHT_FILES } from '../../../pretrained/files';
import type { Host } from '../../../pretrained/host';
import type { OnnxEncoder } from '../../../pretrained/transformers';
import { CachedStates } from './cached-states';
import { WITHOUT_A_DOWNLOAD, type TokenEncoder } from './token-encoder';

/** A BERT that transformers.js runs once over each text. It is started only if some text is not in the cache. */
export async function* frozenBert(host: Host, model: string): Work<TokenEncoder> {
  const files = yield* loadFiles(host, model, [...TOKENIZER_FILES, ...WEIGHT_FILES.frozen], WITHOUT_A_DOWNLOAD);
  const config = jsonFile<{ hidden_size?: number; dim?: number }>(files, 'config.json', model);
  const width = config.hidden_size ?? config.dim;
  if (!width) throw new InputError(`The config.json of ${model} gives no hidden_size, so it is no BERT.`);

  let onnx: OnnxEncoder | undefined;
  const cached = new CachedStates(host.cache, `onnx ${fingerprint(files)}`, width, async ([text]) => {
    onnx ??= await (await import('../../../pretrained/transformers')).loadEncoder(host, model, files);
    return [await onnx.statesOf(text)];
  });
  return {
    width,
    parameters: {},
    floatsPerToken: 3 * width,
    load: (texts) => cached.load(texts),
    states(_, texts, drop) {
      const { states, starts } = cached.gather(texts);
      return { states: drop(states), starts };
    },
    dispose: () => onnx?.dispose(),
  };
}
