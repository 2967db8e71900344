import type { JSX } from 'react';
import { distinctColour, rangeOf, type Chart } from '../../experiment/chart';
import { estimateInWords } from '../../experiment/series';
import { useStable } from '../useStable';
import { Plot } from './Plot';
import { AXIS, escapeText, type Figure } from './plotly';

function chartFigure({ xLabel, yLabel, ticks, lines }: Chart): Figure {
  const data = lines.flatMap(({ name, points }, index): Figure['data'] => {
    const color = distinctColour(index);
    const known = points.flatMap((point, x) => (point ? [{ x, point }] : []));
    const x = known.map((spot) => spot.x);
    const edge = (side: number): number[] => known.map(({ point }) => point.mean + side * (point.margin ?? 0));
    const band = { x: [...x, ...x.toReversed()], y: [...edge(1), ...edge(-1).reverse()] };
    return [
      {
        ...band,
        mode: 'none',
        fill: 'toself',
        fillcolor: `${color}16`,
        hoverinfo: 'skip',
        showlegend: false,
        legendgroup: name,
      },
      {
        ...{
          x,
          y: edge(0),
          name: escapeText(name),
          legendgroup: name,
          mode: 'lines+markers',
          line: { color, width: 2 },
          hoverinfo: 'text',
        },
        text: known.map(({ point }) => `${escapeText(name)}: ${estimateInWords(point)}`),
      },
    ];
  });
  return {
    data,
    layout: {
      margin: { l: 60, r: 10, t: 10, b: 42 },
      showlegend: true,
      legend: { tracegroupgap: 2, font: { size: 12 } },
      xaxis: {
        ...AXIS,
        range: [-0.3, ticks.length - 0.7],
        tickvals: [...ticks.keys()],
        ticktext: ticks.map(escapeText),
        title: { text: xLabel, standoff: 6 },
      },
      yaxis: {
        ...AXIS,
        range: rangeOf({ lines }),
        zeroline: true,
        zerolinecolor: '#566173',
        title: { text: yLabel, standoff: 6 },
      },
    },
  };
}

/** Lines of means, each with a band for its 95% interval. */
export function ChartPlot({ chart }: { chart: Chart }): JSX.Element {
  return <Plot figure={useStable(() => chartFigure(chart), [JSON.stringify(chart)])} label={chart.title} />;
}
