import { mean } from '../../../core/arrays';
import type { PlainMatrix } from '../linear/plain';

export function embedMean(table: PlainMatrix, bags: number[][]): PlainMatrix {
  return bags.map((bag) => table[0].map((_, j) => (bag.length > 0 ? mean(bag.map((id) => table[id][j])) : 0)));
}
