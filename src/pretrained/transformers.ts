// The only file that imports transformers.js. It is handed a model's files, and never fetches anything itself.
import { AutoModel, AutoTokenizer, env, pipeline, Tensor, type PreTrainedTokenizer } from '@xenova/transformers';
import { InputError, messageOf } from '../core/errors';
import type { ModelFiles } from './files';
import type { Host } from './host';

export interface Tokenizer {
  /** With the marks that begin and end a text. A long text is cut short. */
  encode(text: string): number[];
}

export interface OnnxEncoder {
  /** The last layer's states, [tokens, width]. */
  statesOf(text: string): Promise<Float32Array>;
  dispose(): Promise<unknown>;
}

export interface Translator {
  translate(text: string): Promise<string>;
  dispose(): Promise<unknown>;
}

const MOST_TOKENS = 128;
/** The library asks its cache for paths that end in this name and then the file's. */
const NAME = 'given-model';

/** Newer tokenizers say `prepend_scheme` for `add_prefix_space`. The library would miss it, and run all words together. */
function withPrefixSpace(tokenizer: string): string {
  return tokenizer.replace(/"prepend_scheme":\s*"(always|first)"/g, '"add_prefix_space": true, $&');
}

async function withFiles<T>(host: Host, model: string, files: ModelFiles, load: () => Promise<T>): Promise<T> {
  // An optional file is given as empty, since a miss would send the library to the network.
  const contents: Record<string, unknown> = {
    ...files,
    'tokenizer.json': withPrefixSpace(new TextDecoder().decode(files['tokenizer.json'])),
  };
  const match = (path: string): Response => new Response((contents[path.split(`${NAME}/`)[1]] ?? '{}') as BodyInit);
  Object.assign(env, { useBrowserCache: false, useFSCache: false, useCustomCache: true, allowLocalModels: false });
  Object.assign(env, { customCache: { match, put: () => undefined } });
  Object.assign(env.backends.onnx.wasm, { numThreads: 1, wasmPaths: { 'ort-wasm-simd.wasm': host.onnxBinary } });
  // It logs a stack trace before it fails, and the error below says all that a user needs.
  const { warn } = console;
  console.warn = () => undefined;
  try {
    return await load();
  } catch (error) {
    throw new InputError(
      `The model ${model} could not be loaded: ${messageOf(error)}. Its files may be damaged, or its ONNX newer than IR version 8.`,
    );
  } finally {
    console.warn = warn;
    Object.assign(env, { customCache: null });
  }
}

function clipped(tokenizer: PreTrainedTokenizer): Tokenizer {
  return {
    encode(text) {
      const ids = tokenizer.encode(text.slice(0, 20 * MOST_TOKENS));
      return ids.toSpliced(MOST_TOKENS - 1, Math.max(0, ids.length - MOST_TOKENS));
    },
  };
}

export function loadTokenizer(host: Host, model: string, files: ModelFiles): Promise<Tokenizer> {
  return withFiles(host, model, files, async () => clipped(await AutoTokenizer.from_pretrained(NAME)));
}

export async function loadEncoder(host: Host, model: string, files: ModelFiles): Promise<OnnxEncoder> {
  const tokenizer = await loadTokenizer(host, model, files);
  const network = await withFiles(host, model, files, () => AutoModel.from_pretrained(NAME));
  const row = (values: number[]): Tensor => new Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
  return {
    // One text at a time: a quantised model rounds by the range of its whole batch, so batching would change the states.
    async statesOf(text) {
      const ids = tokenizer.encode(text);
      const inputs = { input_ids: row(ids), attention_mask: row(ids.map(() => 1)) };
      const { last_hidden_state: states } = (await network.forward(inputs)) as { last_hidden_state?: Tensor };
      if (!states)
        throw new InputError(`The model ${model} gives no token states. Choose one made for feature extraction.`);
      return states.data as Float32Array;
    },
    dispose: () => network.dispose(),
  };
}

/** `direction` is such as en_to_de. A T5 model is told it in a prefix; others have only one. */
export async function loadTranslator(
  host: Host,
  model: string,
  files: ModelFiles,
  direction: string,
): Promise<Translator> {
  const translator = await withFiles(host, model, files, () =>
    pipeline(`translation_${direction}` as 'translation', NAME),
  );
  return {
    async translate(text) {
      const [output] = (await translator(text, { max_new_tokens: MOST_TOKENS, num_beams: 1 })).flat();
      return output.translation_text.trim();
    },
    dispose: () => translator.dispose(),
  };
}
