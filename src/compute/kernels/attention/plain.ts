import { range, sum } from '../../../core/arrays';
import { dot, type PlainMatrix } from '../linear/plain';

/** Attention within one text. `kept` multiplies the share that a query gives a key. */
export function attend(
  queries: PlainMatrix,
  keys: PlainMatrix,
  values: PlainMatrix,
  heads: number,
  scale: number,
  kept: (query: number, key: number, head: number) => number,
): PlainMatrix {
  const width = keys[0].length / heads;
  return queries.map((query, i) =>
    [...range(heads)].flatMap((head) => {
      const part = (row: number[]): number[] => row.slice(head * width, (head + 1) * width);
      const shares = keys.map((key) => Math.exp(scale * dot(part(query), part(key))));
      return part(query).map(
        (_, j) => sum(values.map((value, n) => shares[n] * kept(i, n, head) * part(value)[j])) / sum(shares),
      );
    }),
  );
}
