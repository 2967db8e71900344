import type { JSX } from 'react';
import { domainsOf, transferOn } from '../../../results/domains';
import { estimateInWords, figureOf, type Series, type SummaryKey } from '../../../results/series';

interface Props {
  series: Series;
  previous?: Series;
  metric: string;
  afterTask: number;
  previousAfterTask?: number;
}

const FIGURES: [SummaryKey, string, string][] = [
  ['average', 'Average', 'The mean score on all the tasks learned so far.'],
  ['current', 'Current', 'The score on the task learned last.'],
  [
    'backwardTransfer',
    'BWT',
    'Backward transfer: the mean change on past tasks since each was learned. Below zero is forgetting.',
  ],
];

export function Figures({ series, previous, metric, afterTask, previousAfterTask }: Props): JSX.Element {
  const byDomain = domainsOf(series).flatMap((domain) => {
    const transfer = afterTask === series[0].tasksDone && transferOn(series, metric, domain);
    return transfer ? `\nOn ${domain}: ${estimateInWords(transfer, true)}` : [];
  });
  return (
    <dl className="figures">
      {FIGURES.map(([name, label, meaning]) => {
        const signed = name === 'backwardTransfer';
        const now = afterTask > 0 ? figureOf(series, metric, name, afterTask) : undefined;
        const before = previous && figureOf(previous, metric, name, previousAfterTask);
        return (
          <div key={name} title={meaning + (signed ? byDomain.join('') : '')}>
            <dt>{label}</dt>
            <dd>
              <b>{estimateInWords(now && { mean: now.mean }, signed)}</b>
              {now?.margin !== undefined && <small>± {now.margin.toFixed(3)}</small>}
            </dd>
            <dd className="before">{before && `was ${estimateInWords({ mean: before.mean }, signed)}`}</dd>
          </div>
        );
      })}
    </dl>
  );
}
