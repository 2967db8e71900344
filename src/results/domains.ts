// Results by domain, for labs whose tasks have domains.
import { mean } from '../core/arrays';
import { matrixOf } from '../training/summary';
import { isFinished, type RunRecord } from './record';
import type { Series } from './series';
import { estimateOver, type Estimate } from './statistics';

interface TaskOutcome {
  name: string;
  domain: string;
  about: string;
  /** Its scores just after it was learned, and at the end. */
  learned?: number;
  final?: number;
}

/** Empty for a run whose tasks have no domains. */
export function taskOutcomes({ outline, cells }: RunRecord, metric: string): TaskOutcome[] {
  const matrix = matrixOf(cells, metric);
  return (outline?.taskFacts ?? []).map((facts, task) => ({
    name: outline?.taskNames[task] ?? '',
    ...facts,
    learned: matrix[task + 1]?.[task],
    final: matrix.at(-1)?.[task],
  }));
}

export function domainsOf(records: RunRecord[]): string[] {
  return [...new Set(records.flatMap(({ outline }) => outline?.taskFacts?.map(({ domain }) => domain) ?? []))].sort();
}

/** Backward transfer on one domain's tasks alone. */
export function transferOn(series: Series, metric: string, domain: string): Estimate | undefined {
  const bySeed = new Map<number, number>();
  for (const record of series.filter(isFinished)) {
    const past = taskOutcomes(record, metric).slice(0, -1);
    const changes = past.flatMap(({ domain: own, learned, final }) =>
      own !== domain || learned === undefined || final === undefined ? [] : final - learned,
    );
    if (changes.length > 0) bySeed.set(record.spec.seed, mean(changes));
  }
  return estimateOver(bySeed);
}
