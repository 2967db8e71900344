import { useState, type JSX, type ReactNode } from 'react';
import type { RunSpec } from '../../../experiment/runs';
import { strategyOf } from '../../../experiment/strategies';
import { SLIDERS } from '../../../methods/shared/settings';
import { figureOf, type Series } from '../../../results/series';
import { seriesColour } from '../plots/colours';
import { AXIS, escapeText, type Figure } from '../plots/figure';
import { Plot } from '../plots/Plot';
import { differingKeys, isFinished, resultKey, seedsOf, settingsInWords, type ShownResult } from '../shown-results';
import { useStable } from '../useStable';

interface Props {
  heading: ReactNode;
  entries: ShownResult[];
  trail: Series[];
  metric: string;
  metricName: string;
  rewoundTo?: number;
}

const LONGEST_TRAIL = 100;

/** The results that have been on show, without their weights. */
export function useTrail(live: Series[]): Series[] {
  const [trail, setTrail] = useState<{ key?: string; series: Series }[]>([]);
  const fresh = live
    .filter(isFinished)
    .slice(0, LONGEST_TRAIL)
    .map((series) => ({ key: resultKey(series), series }));
  const added = fresh.filter(({ key }) => !trail.some((known) => known.key === key));
  if (added.length > 0) {
    const older = trail.filter((known) => !fresh.some(({ key }) => key === known.key));
    const light = fresh.map(({ key, series }) => ({
      key,
      series: series.map((record) => ({ ...record, snapshots: [] })),
    }));
    setTrail([...older, ...light].slice(-LONGEST_TRAIL));
  }
  return trail.map(({ series }) => series);
}

interface Dot {
  spec: RunSpec;
  /** Only a result that is on show has one. */
  label?: string;
  current: number;
  past: number;
}

function dotsOf({ entries, trail, metric, rewoundTo }: Props): Dot[] {
  // An earlier result is a fair comparison only if it differs in nothing but the sliders.
  const isComparable = (tried: Series): boolean =>
    entries.some(
      ({ series }) =>
        series[0].spec.strategy === tried[0].spec.strategy &&
        seedsOf(series) === seedsOf(tried) &&
        differingKeys(tried[0].spec, series[0].spec).every((key) => SLIDERS.includes(key)),
    );
  const earlier = trail.filter(isComparable).map((series) => ({ series, label: undefined }));
  return [...earlier, ...entries.filter(({ series }) => isFinished(series))].flatMap(({ series, label }) => {
    const [current, past] = (['current', 'past'] as const).map(
      (figure) => figureOf(series, metric, figure, rewoundTo)?.mean,
    );
    return current === undefined || past === undefined ? [] : [{ spec: series[0].spec, label, current, past }];
  });
}

function tradeOffFigure(props: Props): Figure {
  const dots = dotsOf(props);
  const strategies = [...new Set(props.entries.map(({ series }) => series[0].spec.strategy))];
  // Both axes have the same range, so that a small gap on one does not look like a large gap on the other.
  const scores = dots.length > 0 ? dots.flatMap(({ current, past }) => [current, past]) : [0.05, 0.95];
  const range = [Math.min(...scores) - 0.05, Math.max(...scores) + 0.05];
  const highest = dots.filter(({ label }) => label).sort((a, b) => b.past - a.past);
  const trace = (dot: Dot): Figure['data'][number] => {
    const color = seriesColour(strategies.indexOf(dot.spec.strategy));
    const side = dot.current > (range[0] + range[1]) / 2 ? 'left' : 'right';
    return {
      x: [dot.current],
      y: [dot.past],
      mode: dot.label ? 'text+markers' : 'markers',
      text: escapeText(dot.label ?? ''),
      textposition: `${highest.indexOf(dot) % 2 === 0 ? 'top' : 'bottom'} ${side}`,
      textfont: { color },
      cliponaxis: false,
      hoverinfo: 'text',
      hovertext: [strategyOf(dot.spec.strategy).title, ...settingsInWords(dot.spec, SLIDERS)]
        .map(escapeText)
        .join('<br>'),
      marker: { color, size: dot.label ? 11 : 7, opacity: dot.label ? 1 : 0.4 },
    };
  };
  const axis = (tasks: string): Figure['layout']['xaxis'] => ({
    ...AXIS,
    range,
    nticks: 6,
    title: { text: `${props.metricName} on the ${tasks}`, standoff: 4 },
  });
  return {
    table: () => ({
      columns: ['Strategy', 'Current task', 'Past tasks'],
      rows: dots.map(({ spec, current, past }) => [
        [strategyOf(spec.strategy).title, ...settingsInWords(spec, SLIDERS)].join(', '),
        current,
        past,
      ]),
    }),
    data: dots.map(trace),
    layout: { margin: { l: 50, r: 10, t: 10, b: 36 }, xaxis: axis('current task'), yaxis: axis('past tasks') },
  };
}

export function TradeOffPanel(props: Props): JSX.Element {
  const { heading, entries, trail, metric, rewoundTo } = props;
  const finished = entries.filter(({ series }) => isFinished(series)).map(({ series }) => resultKey(series));
  const figure = useStable(() => tradeOffFigure(props), [metric, rewoundTo, trail.length, ...finished]);
  return (
    <section className="card trade-off">
      <div className="row">{heading}</div>
      <Plot figure={figure} label="The score on the current task against the mean on the past ones" />
      <p className="help caption">
        {figure.data.length > 0
          ? 'Up is stability, and right is plasticity. Move a slider: each setting that you try leaves a faint dot.'
          : 'It needs a finished run, seen after two tasks or more.'}
      </p>
    </section>
  );
}
