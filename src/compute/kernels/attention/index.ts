// Attention within each of many short texts, with no padding. It is three passes over the (query, key) pairs, and
// the gradient of each product is made of the two products.
import type { Tensor } from '@tensorflow/tfjs';
import { defineKernel, rowsAndColumns, upload } from '../../kernel';
import { allocate, defineProgram, threadEach } from '../../program';
import dotsWgsl from './dots.wgsl?raw';
import linkWgsl from './link.wgsl?raw';
import softmaxGradientWgsl from './softmax-gradient.wgsl?raw';
import softmaxWgsl from './softmax.wgsl?raw';
import sumsWgsl from './sums.wgsl?raw';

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

const byHead = { rows: 'u32', heads: 'u32' } as const;
const threadAHead = ({ rows, heads }: { rows: number; heads: number }): number => threadEach(rows * heads);

const launchDots = defineProgram({
  name: 'pairDots',
  reads: { a: 'f32', b: 'f32', links: 'u32' },
  writes: { dots: 'f32' },
  params: { ...byHead, width: 'u32', scale: 'f32' },
  wgsl: linkWgsl + dotsWgsl,
  workgroups: threadAHead,
});

const launchSums = defineProgram({
  name: 'pairSums',
  reads: { shares: 'f32', b: 'f32', links: 'u32' },
  writes: { sums: 'f32' },
  params: { ...byHead, width: 'u32', scale: 'f32' },
  wgsl: linkWgsl + sumsWgsl,
  workgroups: ({ rows, heads, width }) => threadEach(rows * heads * width),
});

const launchSoftmax = defineProgram({
  name: 'pairSoftmax',
  reads: { x: 'f32', links: 'u32' },
  writes: { y: 'f32' },
  params: byHead,
  wgsl: linkWgsl + softmaxWgsl,
  workgroups: threadAHead,
});

const launchSoftmaxGradient = defineProgram({
  name: 'pairSoftmaxGradient',
  reads: { y: 'f32', dy: 'f32', links: 'u32' },
  writes: { dx: 'f32' },
  params: byHead,
  wgsl: linkWgsl + softmaxGradientWgsl,
  workgroups: threadAHead,
});

/** [pairs, heads] */
function pairDots(a: Tensor, b: Tensor, { count, ofQueries }: AttentionPairs, heads: number, scale: number): Tensor {
  const [rows, columns] = rowsAndColumns(a);
  const dots = allocate([count, heads]);
  launchDots({ a, b, links: upload(ofQueries), dots }, { rows, heads, width: columns / heads, scale });
  return dots;
}

/** For each row of `links`, its partners in b, weighted head by head. */
function pairSums(shares: Tensor, b: Tensor, links: Int32Array, scale: number): Tensor {
  const [rows, [, heads], [, columns]] = [links.length / 4, rowsAndColumns(shares), rowsAndColumns(b)];
  const sums = allocate([rows, columns]);
  launchSums({ shares, b, links: upload(links), sums }, { rows, heads, width: columns / heads, scale });
  return sums;
}

const sharesKernel = defineKernel<{ pairs: AttentionPairs; heads: number; scale: number }>({
  name: 'AttentionShares',
  forward([queries, keys], { pairs, heads, scale }) {
    const x = pairDots(queries, keys, pairs, heads, scale);
    const y = allocate(x.shape);
    launchSoftmax({ x, links: upload(pairs.ofQueries), y }, { rows: queries.shape[0], heads });
    return [y];
  },
  backward([dy], [queries, keys], [y], { pairs, heads, scale }) {
    const dx = allocate(y.shape);
    launchSoftmaxGradient({ y, dy, links: upload(pairs.ofQueries), dx }, { rows: queries.shape[0], heads });
    return [() => pairSums(dx, keys, pairs.ofQueries, scale), () => pairSums(dx, queries, pairs.ofKeys, scale)];
  },
});

const mixKernel = defineKernel<AttentionPairs>({
  name: 'AttentionMix',
  forward: ([shares, values], pairs) => [pairSums(shares, values, pairs.ofQueries, 1)],
  backward: ([dy], [shares, values], _, pairs) => [
    () => pairDots(dy, values, pairs, rowsAndColumns(shares)[1], 1),
    () => pairSums(shares, dy, pairs.ofKeys, 1),
  ],
});

/** softmax(scale · q·k) over each query's keys, [pairs, heads]. The columns are the heads' parts, side by side. */
export function attentionShares(
  queries: Tensor,
  keys: Tensor,
  pairs: AttentionPairs,
  heads: number,
  scale: number,
): Tensor {
  return sharesKernel([queries, keys], { pairs, heads, scale })[0];
}

/** Each query's sum of values, weighted by its shares: [queries, the columns of values]. */
export function mixValues(shares: Tensor, values: Tensor, pairs: AttentionPairs): Tensor {
  return mixKernel([shares, values], pairs)[0];
}
