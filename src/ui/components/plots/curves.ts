import type { Lab } from '../../../experiment/lab';
import { chanceIn, furthestRuns, meanCurve, type Series } from '../../../results/series';
import { gridNames } from '../../services/words';
import { seriesColour } from './colours';
import { escapeText, type Figure, type Trace } from './figure';

interface Curves {
  series: Series;
  previous?: Series;
  metric: string;
  taskNames: string[];
  /** The top of the score axis, which all strategies share. */
  yMax: number;
  lab: Lab;
}

const MOST_TICKS = 8;
const MOST_IN_LEGEND = 20;

function lineOf(series: Series, metric: string, task: number): { x: number[]; y: number[] } {
  const points = meanCurve(furthestRuns(series), metric, task);
  return { x: points.map(({ at }) => at), y: points.map(({ mean }) => mean) };
}

export function curvesFigure({ series, previous, metric, taskNames, yMax, lab }: Curves): Figure {
  const lines = (from: Series, faded: boolean): Trace[] =>
    taskNames.map((name, i) => ({
      ...lineOf(from, metric, i + 1),
      mode: 'lines',
      name: escapeText(name),
      opacity: faded ? 0.22 : 1,
      line: { color: seriesColour(i), width: i === 0 ? 2.6 : 1.6 },
      hovertemplate: `${escapeText(name)}${faded ? ', before the change' : ''}: %{y:.3f}<extra></extra>`,
    }));
  const names = gridNames(lab, taskNames).columns;
  const labelled = [...taskNames.keys()].filter((i) => i % Math.ceil(taskNames.length / MOST_TICKS) === 0);
  const chanceLine = (level: number): Trace => ({
    x: [0, taskNames.length],
    y: [level, level],
    mode: 'lines',
    line: { color: 'var(--muted)', width: 1, dash: 'dot' },
    name: 'Chance',
    hovertemplate: 'Chance<extra></extra>',
  });
  const chance = [chanceIn(series) ?? []].flat().map(chanceLine);
  return {
    table() {
      const curves = taskNames.map((_, i) => lineOf(series, metric, i + 1));
      const moments = [...new Set(curves.flatMap(({ x }) => x))].sort((a, b) => a - b);
      return {
        columns: ['Tasks trained', ...taskNames],
        rows: moments.map((moment) => [moment, ...curves.map(({ x, y }) => y[x.indexOf(moment)] ?? '')]),
      };
    },
    data: [...chance, ...(previous ? lines(previous, true) : []), ...lines(series, false)],
    // The faded lines are of other settings, which only the card names.
    saved: { data: [...chance, ...lines(series, false)], layout: { showlegend: taskNames.length <= MOST_IN_LEGEND } },
    layout: {
      margin: { l: 28, r: 4, t: 4, b: 20 },
      // The axis is the legend too: a task's name has the colour of its curve.
      xaxis: {
        range: [0, taskNames.length],
        showgrid: false,
        tickvals: labelled.map((i) => i + 0.5),
        ticktext: labelled.map((i) => `<span style="color:${seriesColour(i)}"><b>${escapeText(names[i])}</b></span>`),
        tickangle: 0,
      },
      yaxis: { range: [0, yMax], nticks: 5 },
      shapes: [...taskNames.keys()]
        .filter((i) => i % 2 === 1)
        .map((i) => ({
          type: 'rect',
          layer: 'below',
          x0: i,
          x1: i + 1,
          yref: 'paper',
          y0: 0,
          y1: 1,
          fillcolor: 'rgba(120,132,150,0.09)',
          line: { width: 0 },
        })),
    },
  };
}
