import type { JSX } from 'react';
import { labOf } from '../../../../experiment/labs';
import { bySeed, estimateInWords, paired } from '../../../../results/series';
import { estimateOver, type Estimate } from '../../../../results/statistics';
import { NumberTable } from '../../../components/controls/Table';
import { afterLastTask, type ShownResult } from '../../../components/shown-results';
import { axisNames } from '../../../services/words';

/** Each seed's average score, and the last run's lead over the first. In some labs, a seed is an order of the tasks. */
export function SeedTable({ results, metric }: { results: ShownResult[]; metric: string }): JSX.Element {
  const [{ series }] = results;
  const scores = results.map((result) => bySeed(afterLastTask(result.series), metric, 'average'));
  const hasGap = results.length > 1;
  const columns = hasGap ? [...scores, paired(scores[scores.length - 1], scores[0])] : scores;
  const lab = labOf(series[0].spec);
  const hasOrders = lab.shufflesTasks;
  const cells = (valueOf: (seeds: Map<number, number>) => Estimate | undefined): string[] =>
    columns.map((seeds, i) => estimateInWords(valueOf(seeds), i === results.length));
  const rows = series.map(({ spec: { seed }, outline }) => [
    hasOrders && outline ? axisNames(lab, outline.taskNames).join(' › ') : `Seed ${seed}`,
    ...cells((seeds) => (seeds.has(seed) ? { mean: seeds.get(seed) as number } : undefined)),
  ]);
  if (series.length > 1) rows.push(['Mean ± 95% interval', ...cells(estimateOver)]);
  return (
    <section className="card bars">
      <h3>The average score, {hasOrders ? 'for each order of the tasks' : 'seed by seed'}</h3>
      <NumberTable
        label="Each seed"
        columns={[hasOrders ? 'Order' : 'Seed', ...results.map(({ title }) => title), ...(hasGap ? ['Gap'] : [])]}
        rows={rows}
        highlightedRow={series.length}
      />
    </section>
  );
}
