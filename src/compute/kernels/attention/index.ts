// Attention within each of many short texts, with no padding. It is one pass, and its gradient is two: one by query
// and one by key, so that no two threads add to one place.
import * as tf from '@tensorflow/tfjs';
import { defineKernel, rowsAndColumns, upload } from '../../kernel';
import { allocate, defineProgram, threadEach } from '../../program';
import forwardWgsl from './forward.wgsl?raw';
import keyGradientWgsl from './key-gradient.wgsl?raw';
import linkWgsl from './link.wgsl?raw';
import queryGradientWgsl from './query-gradient.wgsl?raw';

/**
 * Which rows meet. Each row has four numbers: its first partner, how many it has, the place of its first pair,
 * and the step to its next.
 */
export interface AttentionPairs {
  count: number;
  ofQueries: Int32Array;
  ofKeys: Int32Array;
}

/** The queries `[queryStarts[i], queryStarts[i + 1])` meet the keys `[keyStarts[i], keyStarts[i + 1])`. */
export function pairsWithin(queryStarts: Int32Array, keyStarts: Int32Array): AttentionPairs {
  const [ofQueries, ofKeys] = [queryStarts, keyStarts].map((starts) => new Int32Array(4 * starts[starts.length - 1]));
  let count = 0;
  for (let text = 0; text + 1 < keyStarts.length; text++) {
    const [query, key] = [queryStarts[text], keyStarts[text]];
    const [queries, keys] = [queryStarts[text + 1] - query, keyStarts[text + 1] - key];
    for (let i = 0; i < queries; i++) ofQueries.set([key, keys, count + i * keys, 1], 4 * (query + i));
    for (let j = 0; j < keys; j++) ofKeys.set([query, queries, count + j, keys], 4 * (key + j));
    count += queries * keys;
  }
  return { count, ofQueries, ofKeys };
}

const byHead = {
  params: { rows: 'u32', heads: 'u32', width: 'u32', scale: 'f32' },
  workgroups: ({ rows, heads }: { rows: number; heads: number }): number => threadEach(rows * heads),
} as const;

const launchForward = defineProgram({
  name: 'attend',
  reads: { queries: 'f32', keys: 'f32', values: 'f32', kept: 'f32', links: 'u32' },
  writes: { mixed: 'f32', shares: 'f32' },
  wgsl: linkWgsl + forwardWgsl,
  ...byHead,
});

const launchQueryGradient = defineProgram({
  name: 'attendQueryGradient',
  reads: { dy: 'f32', keys: 'f32', values: 'f32', shares: 'f32', kept: 'f32', links: 'u32' },
  writes: { dQueries: 'f32', dScores: 'f32' },
  wgsl: linkWgsl + queryGradientWgsl,
  ...byHead,
});

const launchKeyGradient = defineProgram({
  name: 'attendKeyGradient',
  reads: { dy: 'f32', queries: 'f32', dScores: 'f32', shares: 'f32', kept: 'f32', links: 'u32' },
  writes: { dKeys: 'f32', dValues: 'f32' },
  wgsl: linkWgsl + keyGradientWgsl,
  ...byHead,
});

interface Attention {
  pairs: AttentionPairs;
  /** A row's columns are the heads' parts, side by side. */
  heads: number;
  scale: number;
}

function paramsFor(x: tf.Tensor, { heads, scale }: Attention): Record<keyof typeof byHead.params, number> {
  const [rows, columns] = rowsAndColumns(x);
  return { rows, heads, width: columns / heads, scale };
}

const kernel = defineKernel<Attention>({
  name: 'Attention',
  forward([queries, keys, values, kept], attention) {
    const [mixed, shares] = [allocate(queries.shape), allocate(kept.shape)];
    const links = upload(attention.pairs.ofQueries);
    launchForward({ queries, keys, values, kept, links, mixed, shares }, paramsFor(queries, attention));
    return [mixed, shares];
  },
  byproducts: 1,
  backward([dy], [queries, keys, values, kept], [, shares], attention) {
    const [dQueries, dKeys, dValues, dScores] = [queries, keys, values, shares].map(({ shape }) => allocate(shape));
    const tensors = { dy, queries, keys, values, shares, kept, dQueries, dKeys, dValues, dScores };
    launchQueryGradient({ ...tensors, links: upload(attention.pairs.ofQueries) }, paramsFor(queries, attention));
    launchKeyGradient({ ...tensors, links: upload(attention.pairs.ofKeys) }, paramsFor(keys, attention));
    return [dQueries, dKeys, dValues];
  },
});

/** Each query's sum of values, weighted by softmax(scale · q·k) over its keys. `drop` acts on those weights. */
export function attend(
  [queries, keys, values]: tf.Tensor[],
  attention: Attention,
  drop = (x: tf.Tensor): tf.Tensor => x,
): tf.Tensor {
  const { pairs, heads } = attention;
  const kept = drop(upload(new Float32Array(pairs.count * heads).fill(1), [pairs.count, heads]));
  return kernel([queries, keys, values, kept], attention)[0];
}
