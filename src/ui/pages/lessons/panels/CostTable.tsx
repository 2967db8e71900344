import type { JSX } from 'react';
import { estimateInWords, figureOf, valuesBySeed, type Series } from '../../../../results/series';
import { estimateOver } from '../../../../results/statistics';
import { NumberTable } from '../../../components/controls/Table';
import { afterLastTask, type ShownResult } from '../../../components/shown-results';

const COSTS = {
  storedEvents: 'Examples kept',
  storedNumbers: 'Other numbers kept',
  steps: 'Steps',
  seconds: 'Seconds',
};

function costOf(series: Series, key: keyof typeof COSTS): string {
  const digits = key === 'seconds' ? 1 : 0;
  const cost = estimateOver(valuesBySeed(series, (record) => record[key]))?.mean;
  return cost?.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits }) ?? '–';
}

/** What each run scores, beside what it keeps and how long it takes. */
export function CostTable({ results, metric }: { results: ShownResult[]; metric: string }): JSX.Element {
  const rows = results.map(({ title, series }) => [
    title,
    estimateInWords(figureOf(afterLastTask(series), metric, 'average')),
    ...(Object.keys(COSTS) as (keyof typeof COSTS)[]).map((key) => costOf(afterLastTask(series), key)),
  ]);
  return (
    <section className="card bars">
      <h3>What each costs</h3>
      <NumberTable label="What each costs" columns={['Strategy', 'Average', ...Object.values(COSTS)]} rows={rows} />
      <p className="help">
        What is kept is counted at the end, and leaves out the network itself. The seconds are this machine&apos;s.
      </p>
    </section>
  );
}
