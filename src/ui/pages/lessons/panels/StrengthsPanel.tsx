import type { JSX } from 'react';
import { mean, sum } from '../../../../core/arrays';
import { decayedStrengths } from '../../../../methods/penalty/dewc';
import { ProbeCard } from '../../../components/panels/ProbeCard';
import { seriesColour } from '../../../components/plots/colours';
import { LEGEND_ABOVE, type Figure } from '../../../components/plots/figure';
import { Plot } from '../../../components/plots/Plot';
import { useStable } from '../../../components/useStable';

interface Props {
  lambda: number;
  alpha: number;
  tasks: number;
}

function strengthsFigure(lambda: number, decayed: number[]): Figure {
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
      legend: { ...LEGEND_ABOVE, font: { size: 12 } },
      xaxis: { tickvals: x, title: { text: 'past task, the oldest first' } },
      yaxis: { range: [0, lambda || 1], title: { text: 'strength' } },
    },
  };
}

/** The strength of each past task's penalty while the last task is learned. */
export function StrengthsPanel({ lambda, alpha, tasks }: Props): JSX.Element {
  const decayed = decayedStrengths(lambda, alpha, tasks - 1);
  const figure = useStable(() => strengthsFigure(lambda, decayed), [lambda, alpha, tasks]);
  const heading = <h3>Each past task's penalty, while task {tasks} is learned</h3>;
  return (
    <ProbeCard heading={heading} caption={`Each set of bars adds up to ${sum(decayed).toFixed(2)}.`}>
      <Plot figure={figure} label="Each past task's strength, decayed and even" />
    </ProbeCard>
  );
}
