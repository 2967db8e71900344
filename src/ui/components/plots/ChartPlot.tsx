import { useSyncExternalStore, type JSX } from 'react';
import { rangeOf, type Chart } from '../../../results/chart';
import { estimateInWords } from '../../../results/series';
import { magnification } from '../../services/appearance';
import { useStable } from '../useStable';
import { seriesColour } from './colours';
import { categoryAxis, escapeText, LEGEND_ABOVE, type Figure, type Trace } from './figure';
import { Plot } from './Plot';

/** More bands than this would merge, so the lines get whiskers, side by side. */
const MOST_BANDS = 3;
const MOST_TICKS = 15;
const WHISKER_GAP = 0.035;
/** In a narrower window the legend goes above the plot, and not beside it. */
const SIDE_LEGEND_WIDTH = 1500;

function chartFigure({ xLabel, yLabel, ticks, lines, fromZero, isUnordered }: Chart, isNarrow: boolean): Figure {
  const hasBands = lines.length <= MOST_BANDS && !isUnordered;
  const every = Math.ceil(ticks.length / MOST_TICKS);
  const data = lines.flatMap(({ name, points }, index): Trace[] => {
    const color = seriesColour(index);
    const known = points.flatMap((point, x) => (point ? [{ x, point }] : []));
    const x = known.map((spot) => spot.x + (hasBands ? 0 : (index - (lines.length - 1) / 2) * WHISKER_GAP));
    const edge = (side: number): number[] => known.map(({ point }) => point.mean + side * (point.margin ?? 0));
    const band: Trace = {
      x: [...x, ...x.toReversed()],
      y: [...edge(1), ...edge(-1).reverse()],
      mode: 'none',
      fill: 'toself',
      fillcolor: `${color}16`,
      hoverinfo: 'skip',
      showlegend: false,
      legendgroup: name,
    };
    const margins = known.map(({ point }) => point.margin ?? 0);
    const line: Trace = {
      x,
      y: edge(0),
      name: escapeText(name),
      legendgroup: name,
      mode: isUnordered ? 'markers' : every > 1 ? 'lines' : 'lines+markers',
      marker: { color, size: isUnordered ? 10 : 6 },
      line: { color, width: 2 },
      error_y: { type: 'data', array: margins, visible: !hasBands, color: `${color}77`, thickness: 1.2, width: 0 },
      hoverinfo: 'text',
      text: known.map(({ point }) => `${escapeText(name)}: ${estimateInWords(point)}`),
    };
    return hasBands ? [band, line] : [line];
  });
  return {
    table: () => ({
      columns: [xLabel, ...lines.map(({ name }) => name)],
      rows: ticks.map((tick, x) => [tick, ...lines.map(({ points }) => estimateInWords(points[x]))]),
    }),
    data,
    layout: {
      margin: { l: 60, r: 10, t: 10, b: 42 },
      showlegend: true,
      legend: { tracegroupgap: 2, font: { size: 12 }, ...(isNarrow && LEGEND_ABOVE) },
      xaxis: {
        ...categoryAxis(
          ticks.map((tick, i) => (i % every === 0 ? tick : '')),
          0.3,
        ),
        ...(every > 1 && { tickangle: 0, showgrid: false }),
        title: { text: xLabel, standoff: 6 },
      },
      yaxis: {
        range: fromZero ? [0, rangeOf({ lines })[1]] : rangeOf({ lines }),
        zeroline: true,
        zerolinecolor: 'var(--muted)',
        title: { text: yLabel, standoff: 6 },
      },
    },
  };
}

function onResize(listener: () => void): () => void {
  addEventListener('resize', listener);
  return () => removeEventListener('resize', listener);
}

/** Lines of means, each with its 95% interval. */
export function ChartPlot({ chart, isNarrow }: { chart: Chart; isNarrow?: boolean }): JSX.Element {
  const isNarrowWindow = useSyncExternalStore(onResize, () => innerWidth < SIDE_LEGEND_WIDTH * magnification());
  const isLegendAbove = isNarrow ?? isNarrowWindow;
  const figure = useStable(() => chartFigure(chart, isLegendAbove), [JSON.stringify(chart), isLegendAbove]);
  return <Plot figure={figure} label={chart.title} />;
}
