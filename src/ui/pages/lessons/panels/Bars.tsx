import type { JSX } from 'react';
import type { SettingValues } from '../../../../core/settings';
import { percent } from '../../../../core/text';
import { estimateInWords, valuesBySeed } from '../../../../results/series';
import { estimateOver } from '../../../../results/statistics';
import { numberOf } from '../../../../teaching/lessons/formula';
import { Table } from '../../../components/controls/Table';
import { seriesColour } from '../../../components/plots/colours';
import { afterLastTask, type ShownResult } from '../../../components/shown-results';

interface Props {
  title: string;
  results: ShownResult[];
  settings: SettingValues;
  /** A formula of `run` for each bar, by the name that is shown if there are several. */
  formulas: Record<string, string>;
}

/** Scores as bars from zero, with a dot for each seed. It is a table, so it can be read out as it is. */
export function Bars({ title, results, settings, formulas }: Props): JSX.Element {
  const kinds = Object.entries(formulas);
  const scores = results.map(({ series }) =>
    kinds.map(([, formula]) =>
      valuesBySeed(afterLastTask(series), (record) => {
        const value = numberOf(formula, { settings, runs: { run: [record] } });
        return Number.isNaN(value) ? undefined : value;
      }),
    ),
  );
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
        ...(hasKinds ? [{ className: 'kind muted', children: kinds[kind][0] }] : []),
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
