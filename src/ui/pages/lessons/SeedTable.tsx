import type { JSX } from 'react';
import { labOf } from '../../../experiment/labs';
import { bySeed, estimateInWords, paired } from '../../../results/series';
import { estimateOver } from '../../../results/statistics';
import type { ShownResult } from '../../components/shown-results';
import { axisNames } from '../../services/words';

/** Each seed's average score, and the last run's lead over the first. In some labs, a seed is an order of the tasks. */
export function SeedTable({ entries, metric }: { entries: ShownResult[]; metric: string }): JSX.Element {
  const [{ series }] = entries;
  const scores = entries.map((entry) =>
    bySeed(
      entry.series.filter(({ tasksDone, outline }) => tasksDone === outline?.taskNames.length),
      metric,
      'average',
    ),
  );
  const columns = entries.length > 1 ? [...scores, paired(scores[scores.length - 1], scores[0])] : scores;
  const lab = labOf(series[0].spec);
  const hasOrders = lab.shufflesTasks;
  const cells = (valueOf: (seeds: Map<number, number>) => ReturnType<typeof estimateOver>): JSX.Element[] =>
    columns.map((seeds, i) => <td key={i}>{estimateInWords(valueOf(seeds), i === entries.length)}</td>);
  return (
    <section className="card bars">
      <h3>The average score, {hasOrders ? 'for each order of the tasks' : 'seed by seed'}</h3>
      <table className="numbers" aria-label="Each seed">
        <thead>
          <tr>
            {[
              hasOrders ? 'Order' : 'Seed',
              ...entries.map(({ title }) => title),
              ...(entries.length > 1 ? ['Gap'] : []),
            ].map((name, i) => (
              <th key={i} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {series.map(({ spec: { seed }, outline }) => (
            <tr key={seed}>
              <th scope="row">
                {hasOrders && outline ? axisNames(lab, outline.taskNames).join(' › ') : `Seed ${seed}`}
              </th>
              {cells((seeds) => (seeds.has(seed) ? { mean: seeds.get(seed) as number } : undefined))}
            </tr>
          ))}
          {series.length > 1 && (
            <tr className="total">
              <th scope="row">Mean ± 95% interval</th>
              {cells(estimateOver)}
            </tr>
          )}
        </tbody>
      </table>
    </section>
  );
}
