import type { PlainMatrix } from '../linear/plain';

export function unitRows(x: PlainMatrix): PlainMatrix {
  return x.map((row) => row.map((value) => value / Math.hypot(...row)));
}
