import type { JSX } from 'react';
import { percent } from '../../../core/text';
import { bySeed, estimateInWords, type SummaryKey } from '../../../results/series';
import { estimateOver } from '../../../results/statistics';
import { Table } from '../../components/controls/Table';
import { seriesColour } from '../../components/plots/colours';
import { afterLastTask, type ShownResult } from '../../components/shown-results';

interface Props {
  title: string;
  results: ShownResult[];
  metric: string;
  /** Each figure to draw for each run, with its name if there are several. */
  figures: Partial<Record<SummaryKey, string>>;
}

/** Scores as bars from zero, with a dot for each seed. It is a table, so it can be read out as it is. */
export function Bars({ title, results, metric, figures }: Props): JSX.Element {
  const kinds = Object.entries(figures) as [SummaryKey, string][];
  const scores = results.map(({ series }) => kinds.map(([figure]) => bySeed(afterLastTask(series), metric, figure)));
  const top = Math.max(0.75, ...scores.flat().flatMap((seeds) => [...seeds.values()]));
  const hasSeeds = results.some(({ series }) => series.length > 1);
  const hasKinds = kinds.length > 1;
  const hasNames = !hasKinds || results.length > 1;

  const bar = (seeds: Map<number, number>, colour: number): JSX.Element => (
    <div>
      <span style={{ width: percent((estimateOver(seeds)?.mean ?? 0) / top), background: seriesColour(colour) }} />
      {hasSeeds && [...seeds].map(([seed, value]) => <i key={seed} style={{ left: `${(100 * value) / top}%` }} />)}
    </div>
  );
  const rows = results.flatMap((result, run) =>
    scores[run].map((seeds, kind) => ({
      className: kind === 0 ? 'first' : undefined,
      heading: kind === 0 && hasNames ? { children: result.title, rowSpan: kinds.length } : undefined,
      cells: [
        ...(hasKinds ? [{ className: 'kind muted', children: kinds[kind][1] }] : []),
        { className: 'track', children: bar(seeds, hasKinds ? kind : run) },
        { className: 'value', children: estimateInWords(estimateOver(seeds)) },
      ],
    })),
  );
  return (
    <section className="card bars">
      <h3>{title}</h3>
      <Table label={title} rows={rows} style={{ height: `min(100%, ${6 * rows.length}rem)` }} />
      {hasSeeds && <p className="help">Each dot is one seed, and ± is a 95% interval for their mean.</p>}
    </section>
  );
}
