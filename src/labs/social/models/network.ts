// Token states → h_I, h_R and h_N → h_C = tanh(W[h_I : h_R : h_N] + b), from "Lifelong Knowledge-Enriched Social
// Event Representation Learning" (Vijayaraghavan and Roy, 2021).
import * as tf from '@tensorflow/tfjs';
import { constant } from '../../../compute/kernel';
import { attend, pairsWithin } from '../../../compute/kernels/attention';
import { sideBySide } from '../../../compute/kernels/blocks';
import { embed, embedMean } from '../../../compute/kernels/embedding';
import { linear } from '../../../compute/kernels/linear';
import { unitRows } from '../../../compute/kernels/unit-rows';
import { keepAll, type Drop, type Named, type Parameter } from '../../../compute/parameters';
import { ensure, range, startsOf } from '../../../core/arrays';
import type { TokenEncoder, TokenStates } from './token-encoder';

export const VIEWS = ['intent', 'reaction', 'combined'] as const;
export type View = (typeof VIEWS)[number];

export type Pooling = 'attentive' | 'mean' | 'cls';

export interface VectorRequest {
  view: View;
  texts: string[];
}

interface EventNetwork {
  parameters: Record<string, Parameter>;
  /** For each request, its aligned unit vectors, [texts, dim]. Each distinct text is read once. */
  vectors(w: Named, requests: VectorRequest[], drop: Drop, trainsAlignment?: boolean): tf.Tensor[];
  /** The encoder with nothing on top, [texts, width]: the mean of its token states, or its first. */
  plain(w: Named, texts: string[], pooling: 'mean' | 'first'): tf.Tensor;
}

const HEADS = ['intent', 'reaction', 'rest'];
const HEADS_OF: Record<View, number[]> = { intent: [0], reaction: [1], combined: [0, 1, 2] };

const means = ({ states, starts }: TokenStates): tf.Tensor =>
  embedMean(states, { starts, ids: Int32Array.from(range(states.shape[0])) });
const firsts = ({ states, starts }: TokenStates): tf.Tensor => embed(states, starts.subarray(0, -1));

export function eventNetwork(encoder: TokenEncoder, dim: number, pooling: Pooling): EventNetwork {
  const { width } = encoder;
  const parameters = { ...encoder.parameters };
  const addDense = (name: string, inputs: number): void => {
    parameters[`${name}.weight`] = { shape: [dim, inputs], bound: 1 / Math.sqrt(inputs) };
    parameters[`${name}.bias`] = { shape: [dim], bound: 1 / Math.sqrt(inputs) };
  };
  if (pooling === 'attentive') parameters.queries = { shape: [HEADS.length, width], bound: 1 / Math.sqrt(width) };
  for (const head of HEADS) addDense(head, width);
  addDense('combined', HEADS.length * dim);
  // An alignment map is held as its difference from the identity.
  for (const view of VIEWS) parameters[`${view}.alignment`] = { shape: [dim, dim], bound: 0 };

  /** A row for each head that is asked of each text. */
  function pool(w: Named, texts: string[], heads: number[][], drop: Drop): tf.Tensor {
    const owners = heads.flatMap((own, text) => own.map(() => text));
    if (pooling === 'cls') {
      const copies = owners.map((text) => texts[text]);
      return firsts(encoder.states(w, copies, drop, heads.flat()));
    }
    const tokens = encoder.states(w, texts, drop);
    if (pooling === 'mean') return embed(means(tokens), Int32Array.from(owners));
    const pairs = pairsWithin(startsOf(heads.map(({ length }) => length)), tokens.starts);
    const queries = embed(w.queries, Int32Array.from(heads.flat()));
    return attend([queries, tokens.states, tokens.states], { pairs, heads: 1, scale: 1 });
  }

  return {
    parameters,
    vectors(w, requests, drop, trainsAlignment = false) {
      const asked = new Map<string, Map<number, number>>();
      for (const { view, texts } of requests)
        for (const text of texts) for (const head of HEADS_OF[view]) ensure(asked, text, () => new Map()).set(head, 0);
      let row = 0;
      for (const rows of asked.values()) for (const head of rows.keys()) rows.set(head, row++);
      const heads = [...asked.values()].map((rows) => [...rows.keys()]);
      const pooled = pool(w, [...asked.keys()], heads, drop);

      const dense = (x: tf.Tensor, name: string): tf.Tensor => linear(x, w[`${name}.weight`], w[`${name}.bias`]);
      return requests.map(({ view, texts }) => {
        const parts = HEADS_OF[view].map((head) => {
          const rows = Int32Array.from(texts, (text) => asked.get(text)?.get(head) as number);
          return dense(embed(pooled, rows), HEADS[head]);
        });
        const h = view === 'combined' ? tf.tanh(dense(sideBySide(...parts), view)) : parts[0];
        const alignment = w[`${view}.alignment`];
        return unitRows(tf.add(h, linear(h, trainsAlignment ? alignment : constant(alignment))));
      });
    },
    plain: (w, texts, kind) => (kind === 'mean' ? means : firsts)(encoder.states(w, texts, keepAll)),
  };
}
