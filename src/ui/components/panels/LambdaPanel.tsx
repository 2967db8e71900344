import type { JSX } from 'react';
import { AUTO } from '../../../core/settings';
import { percent } from '../../../core/text';
import { LAMBDA_METRIC, SHARE_KEPT } from '../../../training/auto-lambda';
import { seriesColour } from '../plots/colours';
import { escapeText, LEGEND_ABOVE, type Figure } from '../plots/figure';
import { Plot } from '../plots/Plot';
import { useStable } from '../useStable';
import { ProbeCard, type PanelProps } from './ProbeCard';

interface Line {
  name: string;
  /** A strategy's seeds share one. */
  colour: number;
  tasks: number[];
  values: number[];
}

function lambdaFigure(lines: Line[]): Figure {
  const tickvals = [...new Set(lines.flatMap(({ values }) => values))];
  return {
    table: () => ({
      columns: ['Run', 'Task', 'λ'],
      rows: lines.flatMap(({ name, tasks, values }) => tasks.map((task, i) => [name, task, values[i]])),
    }),
    data: lines.map(({ name, colour, tasks, values }) => ({
      x: tasks,
      y: values,
      name: escapeText(name),
      mode: 'lines+markers',
      opacity: 0.8,
      line: { color: seriesColour(colour), width: 2 },
      hovertemplate: `${escapeText(name)}: λ %{y}<extra></extra>`,
    })),
    layout: {
      margin: { l: 48, r: 8, t: 6, b: 38 },
      showlegend: lines.length <= 4,
      legend: LEGEND_ABOVE,
      xaxis: {
        dtick: Math.ceil(Math.max(1, ...lines.map(({ tasks }) => tasks.length)) / 10),
        range: [1.8, Math.max(3, ...lines.flatMap(({ tasks }) => tasks)) + 0.2],
        title: { text: 'task' },
      },
      yaxis: { type: 'log', tickvals, ticktext: tickvals.map(String), title: { text: 'λ' } },
    },
  };
}

/** What λ = auto chose before each task. */
export function LambdaPanel({ heading, results }: PanelProps): JSX.Element {
  const lines = results.flatMap(({ label, series }, colour) =>
    series.flatMap(({ spec, curve }): Line[] => {
      const points = curve.filter(({ metric }) => metric === LAMBDA_METRIC);
      const name = series.length > 1 ? `${label}, seed ${spec.seed}` : label;
      return points.length > 0
        ? [{ name, colour, tasks: points.map(({ onTask }) => onTask), values: points.map(({ value }) => value) }]
        : [];
    }),
  );
  const figure = useStable(() => lambdaFigure(lines), [JSON.stringify(lines)]);
  const caption = results.some(({ series }) => series[0].spec.settings.lambda === AUTO)
    ? `The largest λ with which a short trial kept ${percent(SHARE_KEPT)} of the new task's validation score.`
    : 'Type auto for λ, with a strategy that has EWC. It is chosen from the second task on.';
  return (
    <ProbeCard heading={heading} caption={caption}>
      <Plot figure={figure} label="The λ chosen before each task" />
    </ProbeCard>
  );
}
