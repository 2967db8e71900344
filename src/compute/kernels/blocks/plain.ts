import { sum } from '../../../core/arrays';
import type { PlainMatrix } from '../linear/plain';

export function unflatten(flat: number[], sizes: number[]): number[][] {
  return sizes.map((_, piece) => flat.slice(sum(sizes.slice(0, piece)), sum(sizes.slice(0, piece + 1))));
}

export function sideBySide(parts: PlainMatrix[]): PlainMatrix {
  return parts[0].map((_, row) => parts.flatMap((part) => part[row]));
}
