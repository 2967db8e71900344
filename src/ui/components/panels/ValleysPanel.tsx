import { useMemo, type JSX } from 'react';
import { lambda as lambdaSetting } from '../../../methods/shared/settings';
import { afterBoth, contourOf, fit, lossOf, twoTasks, type Pair } from '../../../teaching/two-weights';
import { seriesColour } from '../plots/colours';
import type { Figure, Trace } from '../plots/figure';
import { Plot } from '../plots/Plot';
import { ProbeCard, type PanelProps } from './ProbeCard';

const TASKS = twoTasks();
const NAMES = ['old task', 'new task'];
const CONTOURS = [0.4, 0.15, 0.03];
/** Found when it is first drawn, so that the page opens sooner. */
let path: Pair[] | undefined;

const along = (points: Pair[]): { x: number[]; y: number[] } => ({
  x: points.map(([x]) => x),
  y: points.map(([, y]) => y),
});

function valleysFigure(lambda: number): Figure {
  path ??= Array.from({ length: 121 }, (_, i) => afterBoth(TASKS, i === 0 ? 0 : 10 ** (i / 15 - 3)));
  const valleys = TASKS.flatMap((task, i): Trace[] => [
    ...CONTOURS.map((above): Trace => ({
      ...along(contourOf(task, above)),
      mode: 'lines',
      fill: 'toself',
      fillcolor: `${seriesColour(i)}1c`,
      line: { color: `${seriesColour(i)}55`, width: 1 },
      hoverinfo: 'skip',
    })),
    {
      ...along([fit(task)]),
      mode: 'text+markers',
      text: `best for the ${NAMES[i]}`,
      textposition: 'bottom center',
      textfont: { color: 'var(--ink)', size: 12 },
      marker: { color: seriesColour(i), size: 10 },
      hoverinfo: 'x+y',
    },
  ]);
  return {
    table: () => ({
      columns: ['λ', 'Weight 1', 'Weight 2', ...NAMES.map((name) => `Loss on the ${name}`)],
      rows: lambdaSetting.stops.map((stop) => [
        stop,
        ...afterBoth(TASKS, stop),
        ...TASKS.map((task) => lossOf(task, afterBoth(TASKS, stop))),
      ]),
    }),
    data: [
      ...valleys,
      { ...along(path), mode: 'lines', line: { color: 'var(--muted)', width: 1.5, dash: 'dot' }, hoverinfo: 'skip' },
      {
        ...along([afterBoth(TASKS, lambda)]),
        mode: 'text+markers',
        text: `<b>λ = ${lambda}</b>`,
        textposition: 'top right',
        textfont: { color: 'var(--ink)', size: 13 },
        marker: { color: 'var(--ink)', size: 13, line: { color: 'var(--card)', width: 2 } },
        hoverinfo: 'x+y',
      },
    ],
    layout: {
      margin: { l: 42, r: 6, t: 6, b: 38 },
      xaxis: { title: { text: 'weight 1' }, range: [-2.6, 3], showgrid: false },
      yaxis: { title: { text: 'weight 2' }, range: [-2, 2.4], showgrid: false },
    },
  };
}

/** EWC on a model with two weights, where both tasks' losses can be drawn whole. */
export function ValleysPanel({ heading, lambda }: PanelProps & { lambda: number }): JSX.Element {
  const figure = useMemo(() => valleysFigure(lambda), [lambda]);
  const [old, fresh] = TASKS.map((task) => lossOf(task, afterBoth(TASKS, lambda)).toFixed(2));
  const losses = <b>{`Loss ${old} on the old task, ${fresh} on the new.`}</b>;
  const caption = <>{losses} A simulated model with two weights, solved exactly. The dotted line is every λ.</>;
  return (
    <ProbeCard heading={heading} caption={caption}>
      <Plot figure={figure} label="Two tasks' valleys of low loss, and where EWC ends up" />
    </ProbeCard>
  );
}
