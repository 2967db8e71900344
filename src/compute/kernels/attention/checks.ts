import { startsOf } from '../../../core/arrays';
import { check, compareWithGradient } from '../check';
import { dropout } from '../dropout';
import * as plainDropout from '../dropout/plain';
import type { PlainMatrix } from '../linear/plain';
import { attend, pairsWithin } from '.';
import * as plain from './plain';

const SHAPES = [
  { heads: 1, width: 1, queries: [1], keys: [1] },
  { heads: 1, width: 7, queries: [3, 1, 2], keys: [4, 1, 6] },
  { heads: 3, width: 2, queries: [2, 5], keys: [2, 5] },
  { heads: 12, width: 8, queries: [4, 3], keys: [4, 3] },
];

export default SHAPES.map(({ heads, width, queries, keys }) =>
  check(`attend with dropout: ${heads} heads of width ${width}`, (draw) => {
    const [queryStarts, keyStarts] = [queries, keys].map(startsOf);
    const pairs = pairsWithin(queryStarts, keyStarts);
    const kept = plainDropout.dropout(Array<number>(pairs.count * heads).fill(1), 0.2, 5);
    const firstPairs = startsOf(keys.map((count, text) => count * queries[text]));
    const rowsFor = (starts: Int32Array): PlainMatrix => draw.matrix(starts[keys.length], heads * width, 2);
    return compareWithGradient(
      (q, k, v) => attend([q, k, v], { pairs, heads, scale: 0.7 }, (shares) => dropout(shares, 0.2, 5)),
      (q, k, v) =>
        keys.flatMap((count, text) => {
          const own = (rows: PlainMatrix, starts = keyStarts): PlainMatrix =>
            rows.slice(starts[text], starts[text + 1]);
          const keptAt = (query: number, key: number, head: number): number =>
            kept[(firstPairs[text] + query * count + key) * heads + head];
          return plain.attend(own(q, queryStarts), own(k), own(v), heads, 0.7, keptAt);
        }),
      [rowsFor(queryStarts), rowsFor(keyStarts), rowsFor(keyStarts)],
    );
  }),
);
