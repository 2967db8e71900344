import { sideBySide } from '../../../compute/kernels/blocks';
import { embed } from '../../../compute/kernels/embedding';
import { gruStates, type Packing } from '../../../compute/kernels/gru';
import { linear } from '../../../compute/kernels/linear';
import type { Parameter } from '../../../compute/parameters';
import { ensure, startsOf } from '../../../core/arrays';
import { wordsOf } from '../data/words';
import type { TokenEncoder } from './token-encoder';

const MOST_WORDS = 64;
const UNKNOWN = 0;
/** Uniform with a standard deviation of 0.1. */
const WORD_BOUND = 0.1 * Math.sqrt(3);
const DIRECTIONS = ['forward', 'backward'];

/** For each direction, the token in each packed row, and the packed row of each token. */
function pack(starts: Int32Array): { packing: Packing; directions: { tokens: Int32Array; rows: Int32Array }[] } {
  const lengths = Array.from(starts.subarray(1), (end, text) => end - starts[text]);
  const longestFirst = [...lengths.keys()].sort((a, b) => lengths[b] - lengths[a]);
  const running = Array<number>(lengths[longestFirst[0]]).fill(0);
  for (const length of lengths) for (let step = 0; step < length; step++) running[step]++;
  const packing = { sequences: lengths.length, starts: startsOf(running) };
  const directions = DIRECTIONS.map((direction) => {
    const [tokens, rows] = [0, 1].map(() => new Int32Array(starts[lengths.length]));
    longestFirst.forEach((text, sequence) => {
      for (let step = 0; step < lengths[text]; step++) {
        const token = starts[text] + (direction === 'forward' ? step : lengths[text] - 1 - step);
        rows[token] = packing.starts[step] + sequence;
        tokens[rows[token]] = token;
      }
    });
    return { tokens, rows };
  });
  return { packing, directions };
}

/**
 * Word embeddings and a bidirectional GRU. Words are numbered as `texts` bring them, so the vocabulary in use is a
 * prefix of the table that grows with each domain; a row gets no gradient, and keeps its value, until its word is met.
 */
export function eventGru(texts: string[], dim: number): TokenEncoder {
  const vocabulary = new Map<string, number>();
  const idsOf = (text: string, idOf: (word: string) => number): number[] => {
    const ids = wordsOf(text).slice(0, MOST_WORDS).map(idOf);
    return ids.length > 0 ? ids : [UNKNOWN];
  };
  const known = new Map(
    texts.map((text) => [text, idsOf(text, (word) => ensure(vocabulary, word, () => vocabulary.size + 1))]),
  );

  const d = Math.ceil(dim / 2);
  const bound = 1 / Math.sqrt(d);
  const parameters: Record<string, Parameter> = { words: { shape: [vocabulary.size + 1, dim], bound: WORD_BOUND } };
  for (const direction of DIRECTIONS) {
    parameters[`${direction}.inputWeight`] = { shape: [3 * d, dim], bound };
    parameters[`${direction}.hiddenWeight`] = { shape: [3 * d, d], bound };
    parameters[`${direction}.inputBias`] = { shape: [3 * d], bound };
    parameters[`${direction}.hiddenBias`] = { shape: [3 * d], bound };
  }

  return {
    width: 2 * d,
    parameters,
    vocabulary: { words: ['[UNK]', ...vocabulary.keys()] },
    floatsPerToken: 30 * dim,
    unknownWords: (text) => wordsOf(text).filter((word) => !vocabulary.has(word)),
    states(w, batch, drop) {
      const ids = batch.map((text) => known.get(text) ?? idsOf(text, (word) => vocabulary.get(word) ?? UNKNOWN));
      const starts = startsOf(ids.map(({ length }) => length));
      const { packing, directions } = pack(starts);
      const words = drop(embed(w.words, Int32Array.from(ids.flat()))); // [tokens, dim]
      const halves = directions.map(({ tokens, rows }, i) => {
        const of = (name: string): (typeof w)[string] => w[`${DIRECTIONS[i]}.${name}`];
        const inputs = linear(embed(words, tokens), of('inputWeight'), of('inputBias'));
        return embed(gruStates(inputs, of('hiddenWeight'), of('hiddenBias'), packing), rows);
      });
      return { states: sideBySide(...halves), starts };
    },
  };
}
