import { mean } from '../../../core/arrays';
import type { HandInRow } from '../../../teaching/classroom/hand-in';
import { seriesColour } from '../../components/plots/colours';
import { categoryAxis, escapeText, type Figure, type Trace } from '../../components/plots/figure';

export const ACROSS = { strategy: 'Strategy', lambda: 'λ', alpha: 'α', buffer: 'Buffer' };
export type Across = keyof typeof ACROSS;

const SPREAD = 0.6;

export const settingsOfRun = (run: HandInRow): string =>
  (Object.keys(ACROSS) as Across[])
    .flatMap((key) => (run[key] === undefined ? [] : key === 'strategy' ? run[key] : `${ACROSS[key]} ${run[key]}`))
    .join(', ');

/** A dot for each run, and a bar at the mean of each column. */
export function classFigure(all: HandInRow[], across: Across, yLabel: string): Figure {
  const runs = all.filter((run) => run[across] !== undefined);
  const values = [...new Set(runs.map((run) => run[across]))];
  const runsAt = (value: unknown): HandInRow[] => runs.filter((run) => run[across] === value);
  const meanAt = (value: unknown): number => mean(runsAt(value).map(({ average }) => Number(average)));
  values.sort((a, b) => (across === 'strategy' ? meanAt(a) - meanAt(b) : Number(a) - Number(b)));
  // The golden ratio spreads the dots evenly, without random numbers.
  const place = (run: HandInRow, i: number): number =>
    values.indexOf(run[across]) + SPREAD * (((0.5 + i * 0.618) % 1) - 0.5);
  const dots = [...new Set(runs.map(({ strategy }) => strategy))].map((strategy, index): Trace => {
    const own = runs.filter((run) => run.strategy === strategy);
    return {
      name: escapeText(String(strategy)),
      x: own.map(place),
      y: own.map(({ average }) => Number(average)),
      mode: 'markers',
      marker: { color: seriesColour(index), size: 7, opacity: 0.7 },
      hoverinfo: 'text',
      text: own.map((run) => escapeText(`${run.student}: ${Number(run.average).toFixed(3)} (${settingsOfRun(run)})`)),
    };
  });
  const bars: Trace = {
    name: 'mean',
    x: values.flatMap((_, x) => [x - SPREAD / 2, x + SPREAD / 2, null]),
    y: values.flatMap((value) => [meanAt(value), meanAt(value), null]),
    mode: 'lines',
    line: { color: 'var(--ink)', width: 2 },
    hoverinfo: 'skip',
  };
  return {
    table: () => ({
      columns: [ACROSS[across], 'Runs', `Mean ${yLabel}`],
      rows: values.map((value) => [String(value), runsAt(value).length, meanAt(value).toFixed(3)]),
    }),
    data: [...dots, bars],
    layout: {
      margin: { l: 56, r: 10, t: 10, b: 42 },
      showlegend: true,
      xaxis: { ...categoryAxis(values.map(String)), title: { text: ACROSS[across], standoff: 6 } },
      yaxis: { title: { text: escapeText(yLabel), standoff: 6 } },
    },
  };
}
