import { useMemo, type JSX } from 'react';
import { mean, sum } from '../../../core/arrays';
import { decayedStrengths } from '../../../methods/penalty/dewc';
import { seriesColour } from '../../components/plots/colours';
import { AXIS, type Figure } from '../../components/plots/figure';
import { Plot } from '../../components/plots/Plot';

interface Props {
  lambda: number;
  alpha: number;
  tasks: number;
}

function strengthsFigure({ lambda, alpha, tasks }: Props): Figure {
  const decayed = decayedStrengths(lambda, alpha, tasks - 1);
  const kinds = { Decayed: decayed, 'Even, with the same total': decayed.map(() => mean(decayed)) };
  const x = decayed.map((_, task) => task + 1);
  return {
    table: () => ({
      columns: ['Task', ...Object.keys(kinds)],
      rows: x.map((task, i) => [task, ...Object.values(kinds).map((own) => own[i])]),
    }),
    data: Object.entries(kinds).map(([name, y], i) => ({
      type: 'bar',
      name,
      x,
      y,
      marker: { color: seriesColour(i) },
      hovertemplate: '%{y:.3f}<extra></extra>',
    })),
    layout: {
      margin: { l: 44, r: 6, t: 6, b: 38 },
      showlegend: true,
      legend: { orientation: 'h', x: 0, y: 1, yanchor: 'bottom', font: { size: 12 } },
      xaxis: { ...AXIS, tickvals: x, title: { text: 'past task, the oldest first', standoff: 4 } },
      yaxis: { ...AXIS, range: [0, lambda || 1], title: { text: 'strength', standoff: 4 } },
    },
  };
}

/** How firmly each past task holds the weights while the last one is learned. */
export function StrengthsPanel({ lambda, alpha, tasks }: Props): JSX.Element {
  const figure = useMemo(() => strengthsFigure({ lambda, alpha, tasks }), [lambda, alpha, tasks]);
  return (
    <section className="card probe">
      <h3>Each past task's hold, while task {tasks} is learned</h3>
      <Plot figure={figure} label="Each past task's strength, decayed and even" />
      <p className="help caption">
        Each set of bars adds up to {sum(decayedStrengths(lambda, alpha, tasks - 1)).toFixed(2)}.
      </p>
    </section>
  );
}
