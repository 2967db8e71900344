import * as tf from '@tensorflow/tfjs';
import { upload } from '../../../compute/kernel';
import { embed, embedMean } from '../../../compute/kernels/embedding';
import type { Named, Parameter } from '../../../compute/parameters';
import { ensure, startsOf } from '../../../core/arrays';
import type { StoredTensor } from '../../../pretrained/safetensors';
import type { Tokenizer } from '../../../pretrained/transformers';
import type { TokenStates } from './token-encoder';

/** The new tokens xIntent, xReact and xNprag start from these words' embeddings. */
const ATTRIBUTE_WORDS = ['intent', 'feeling', 'meaning'];

interface Embeddings {
  parameters: Record<string, Parameter>;
  /** The tokenizer's id for each row of the parameter `words`. */
  wordPieces: number[];
  /** Word, position and segment embeddings, summed. What is learned is in `weights`, if anything is. */
  of(texts: string[], weights: Named, attributes?: number[]): TokenStates;
}

/**
 * The pretrained tables stay in JavaScript, and training adds changes to them. Only the word pieces of `tunedOn` have a
 * change to learn, since no other would ever get a gradient.
 */
export function bertEmbeddings(
  stored: (name: string) => StoredTensor,
  tokenizer: Tokenizer,
  { tunedOn, rate, hasAttributes }: { tunedOn?: string[]; rate: number; hasAttributes: boolean },
): Embeddings {
  const tables = ['word', 'position', 'token_type'].map((kind) => stored(`embeddings.${kind}_embeddings.weight`));
  const [words, positions, segments] = tables.map((table) => table.values());
  const [places, width] = tables[1].shape;
  const attributeWords = ATTRIBUTE_WORDS.map((word) => tokenizer.encode(word)[1]);
  const rowOf = new Map<number, number>();
  for (const text of tunedOn ?? []) for (const id of tokenizer.encode(text)) ensure(rowOf, id, () => rowOf.size);

  const change = (rows: number): Parameter => ({ shape: [rows, width], bound: 0 });
  /** Each token's row of a table, or zeros where it has none. */
  const rowsOrZeros = (table: tf.Tensor, rows: (number | undefined)[]): tf.Tensor =>
    embedMean(table, {
      starts: startsOf(rows.map((row) => Number(row !== undefined))),
      ids: Int32Array.from(rows.filter((row) => row !== undefined)),
    });

  return {
    parameters: {
      ...(tunedOn && { words: change(rowOf.size), positions: change(places) }),
      ...(hasAttributes && { attributes: change(ATTRIBUTE_WORDS.length) }),
    },
    wordPieces: [...rowOf.keys()],
    of(texts, weights, attributes) {
      const sequences = texts.map((text, i) => {
        const tokens: { id: number; attribute?: number }[] = tokenizer.encode(text).map((id) => ({ id }));
        const attribute = attributes?.[i];
        if (attribute !== undefined)
          tokens.splice(1, 0, { id: attributeWords[attribute], attribute }, tokens[tokens.length - 1]);
        return tokens.slice(0, places).map((token, place) => ({ ...token, place }));
      });
      const tokens = sequences.flat();
      const sums = new Float32Array(tokens.length * width);
      tokens.forEach(({ id, place }, token) => {
        for (let j = 0; j < width; j++)
          sums[token * width + j] = words[id * width + j] + positions[place * width + j] + segments[j];
      });

      let states = upload(sums, [tokens.length, width]);
      if (tunedOn) {
        const wordRows = tokens.map(({ id, attribute }) => (attribute === undefined ? rowOf.get(id) : undefined));
        const placeRows = Int32Array.from(tokens, ({ place }) => place);
        const changes = tf.add(rowsOrZeros(weights.words, wordRows), embed(weights.positions, placeRows));
        states = tf.add(states, tf.mul(changes, rate));
      }
      if (attributes) {
        const attributeRows = tokens.map(({ attribute }) => attribute);
        states = tf.add(states, rowsOrZeros(weights.attributes, attributeRows));
      }
      return { states, starts: startsOf(sequences.map(({ length }) => length)) };
    },
  };
}
