import { sum } from '../../../core/arrays';
import type { PlainMatrix } from '../linear/plain';

export function addEntries(
  [logits, table, keys, queries]: PlainMatrix[],
  rowOf: number[],
  entries: number[][],
): PlainMatrix {
  return logits.map((row, i) => {
    const first = entries.slice(0, i).flat().length;
    return row.map((logit, j) => {
      const key = entries[i].includes(j) ? keys[first + entries[i].indexOf(j)] : [];
      return logit + table[rowOf[i]][j] + sum(key.map((value, k) => value * queries[i][k]));
    });
  });
}
