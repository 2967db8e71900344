import type { PlainMatrix } from '../linear/plain';

export function rank(logits: PlainMatrix, labels: number[], leftOut: number[][]): number[] {
  return logits.map((row, i) => {
    const truth = row[labels[i]];
    if (!Number.isFinite(truth)) return 0;
    const rivals = row.filter((_, j) => j !== labels[i] && !leftOut[i].includes(j));
    return 1 + rivals.filter((logit) => logit > truth).length + rivals.filter((logit) => logit === truth).length / 2;
  });
}
