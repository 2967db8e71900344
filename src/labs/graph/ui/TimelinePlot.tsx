import { useMemo, type JSX } from 'react';
import { count } from '../../../core/text';
import { datesInWords, type Calendar } from '../../../io/calendar';
import type { Figure } from '../../../ui/components/plots/figure';
import { Plot } from '../../../ui/components/plots/Plot';
import { DataName } from '../../../ui/components/plots/SaveMenu';
import type { GraphDataset } from '../data/graph';
import { timelineOf } from '../data/timeline';

function timelineFigure(dataset: GraphDataset, calendar: Calendar): Figure {
  const { starts, counts } = timelineOf(dataset.times);
  const dates = datesInWords(dataset, calendar, starts);
  const x = dates ?? starts;
  const hovertext = counts.map((events, span) => `${count(events, 'event')} from ${dates ? '' : 'step '}${x[span]}`);
  return {
    table: () => ({ columns: ['From', 'Events'], rows: counts.map((events, span) => [String(x[span]), events]) }),
    data: [{ type: 'bar', x, y: counts, hovertext, hoverinfo: 'text', marker: { color: 'var(--bar)' } }],
    layout: {
      margin: { l: 44, r: 8, t: 6, b: 34 },
      bargap: 0.15,
      xaxis: { type: !dates ? 'linear' : starts.length > 2 ? 'date' : 'category' },
    },
  };
}

export function TimelinePlot({ dataset, calendar }: { dataset: GraphDataset; calendar: Calendar }): JSX.Element {
  const figure = useMemo(() => timelineFigure(dataset, calendar), [dataset, calendar]);
  return (
    <section className="card timeline">
      <h3>Events over time</h3>
      <DataName value={dataset.name}>
        <Plot figure={figure} label="Events over time" />
      </DataName>
    </section>
  );
}
