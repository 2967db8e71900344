import { useMemo, type JSX } from 'react';
import { lambda as lambdaSetting } from '../../../methods/shared/settings';
import { afterBoth, contourOf, fit, lossOf, twoTasks, type Pair } from '../../../teaching/two-weights';
import { seriesColour } from '../plots/colours';
import { AXIS, type Figure } from '../plots/figure';
import { Plot } from '../plots/Plot';
import type { PanelProps } from './panel';

const TASKS = twoTasks();
const NAMES = ['old task', 'new task'];
const CONTOURS = [0.4, 0.15, 0.03];
const PATH = Array.from({ length: 121 }, (_, i) => afterBoth(TASKS, i === 0 ? 0 : 10 ** (i / 15 - 3)));

const along = (points: Pair[]): { x: number[]; y: number[] } => ({
  x: points.map(([x]) => x),
  y: points.map(([, y]) => y),
});

function valleysFigure(lambda: number): Figure {
  const valleys = TASKS.flatMap((task, i): Figure['data'] => [
    ...CONTOURS.map((above): Figure['data'][number] => ({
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
  const axis = (text: string, range: number[]): Figure['layout']['xaxis'] => ({
    ...AXIS,
    range,
    showgrid: false,
    title: { text, standoff: 4 },
  });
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
      { ...along(PATH), mode: 'lines', line: { color: 'var(--muted)', width: 1.5, dash: 'dot' }, hoverinfo: 'skip' },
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
      xaxis: axis('weight 1', [-2.6, 3]),
      yaxis: axis('weight 2', [-2, 2.4]),
    },
  };
}

/** EWC on a model with two weights, where both tasks' losses can be drawn whole. */
export function ValleysPanel({ heading, lambda }: Pick<PanelProps, 'heading'> & { lambda: number }): JSX.Element {
  const figure = useMemo(() => valleysFigure(lambda), [lambda]);
  const [old, fresh] = TASKS.map((task) => lossOf(task, afterBoth(TASKS, lambda)).toFixed(2));
  return (
    <section className="card probe">
      <div className="row">{heading}</div>
      <Plot figure={figure} label="Two tasks' valleys of low loss, and where EWC ends up" />
      <p className="help caption">
        <b>
          Loss {old} on the old task, {fresh} on the new.
        </b>{' '}
        A simulated model with two weights, solved exactly. The dotted line is every λ.
      </p>
    </section>
  );
}
