import { Fragment, type JSX } from 'react';
import { percent } from '../../../core/text';
import { bySeed, estimateInWords, type SummaryKey } from '../../../results/series';
import { estimateOver } from '../../../results/statistics';
import { seriesColour } from '../../components/plots/colours';
import type { ShownResult } from '../../components/shown-results';

interface Props {
  title: string;
  entries: ShownResult[];
  metric: string;
  /** Each figure to draw for each run, with its name if there are several. */
  figures: Partial<Record<SummaryKey, string>>;
}

/** Scores as bars from zero, with a dot for each seed. It is a table, so it can be read out as it is. */
export function Bars({ title, entries, metric, figures }: Props): JSX.Element {
  const kinds = Object.entries(figures) as [SummaryKey, string][];
  const rows = entries.map(({ slot, title: name, series }) => {
    const seen = series.filter(({ tasksDone, outline }) => tasksDone === outline?.taskNames.length);
    return { slot, name, values: kinds.map(([figure]) => bySeed(seen, metric, figure)) };
  });
  const top = Math.max(0.75, ...rows.flatMap(({ values }) => values.flatMap((seeds) => [...seeds.values()])));
  const hasSeeds = entries.some(({ series }) => series.length > 1);
  return (
    <section className="card bars">
      <h3>{title}</h3>
      <table aria-label={title} style={{ height: `min(100%, ${6 * rows.length * kinds.length}rem)` }}>
        <tbody>
          {rows.map(({ slot, name, values }, run) => (
            <Fragment key={slot}>
              {values.map((seeds, kind) => (
                <tr key={kind} className={kind === 0 ? 'first' : undefined}>
                  {kind === 0 && (kinds.length === 1 || rows.length > 1) && (
                    <th scope="row" rowSpan={kinds.length}>
                      {name}
                    </th>
                  )}
                  {kinds.length > 1 && <td className="kind muted">{kinds[kind][1]}</td>}
                  <td className="track">
                    <div>
                      <span
                        style={{
                          width: percent((estimateOver(seeds)?.mean ?? 0) / top),
                          background: seriesColour(kinds.length > 1 ? kind : run),
                        }}
                      />
                      {hasSeeds &&
                        [...seeds].map(([seed, value]) => <i key={seed} style={{ left: `${(100 * value) / top}%` }} />)}
                    </div>
                  </td>
                  <td className="value">{estimateInWords(estimateOver(seeds))}</td>
                </tr>
              ))}
            </Fragment>
          ))}
        </tbody>
      </table>
      {hasSeeds && <p className="help">Each dot is one seed, and ± is a 95% interval for their mean.</p>}
    </section>
  );
}
