import { useState, type JSX } from 'react';
import type { RunSpec } from '../../../experiment/runs';
import { SLIDERS } from '../../../methods/shared/settings';
import { figureOf, type Series } from '../../../results/series';
import { seriesColour } from '../plots/colours';
import { escapeText, type Figure, type Trace } from '../plots/figure';
import { Plot } from '../plots/Plot';
import { differingKeys, allFinished, resultKey, seedsOf, strategyInWords } from '../shown-results';
import { useStable } from '../useStable';
import { ProbeCard, type PanelProps } from './ProbeCard';

interface Props extends PanelProps {
  trail: Series[];
  metric: string;
  rewoundTo?: number;
}

const LONGEST_TRAIL = 100;

/** The results that have been on show, without their weights. */
export function useTrail(live: Series[]): Series[] {
  const [trail, setTrail] = useState<Series[]>([]);
  const fresh = live.filter(allFinished).slice(0, LONGEST_TRAIL);
  const known = new Set(trail.map(resultKey));
  if (fresh.some((series) => !known.has(resultKey(series)))) {
    const keys = new Set(fresh.map(resultKey));
    const older = trail.filter((series) => !keys.has(resultKey(series)));
    const light = fresh.map((series) => series.map((record) => ({ ...record, snapshots: [] })));
    setTrail([...older, ...light].slice(-LONGEST_TRAIL));
  }
  return trail;
}

interface Dot {
  spec: RunSpec;
  /** Only a result that is on show has one. */
  label?: string;
  current: number;
  past: number;
}

function dotsOf({ results, trail, metric, rewoundTo }: Props): Dot[] {
  // An earlier result is a fair comparison only if it differs in nothing but the sliders.
  const isComparable = (tried: Series): boolean =>
    results.some(
      ({ series }) =>
        series[0].spec.strategy === tried[0].spec.strategy &&
        seedsOf(series) === seedsOf(tried) &&
        differingKeys(tried[0].spec, series[0].spec).every((key) => SLIDERS.includes(key)),
    );
  const earlier = trail.filter(isComparable).map((series) => ({ series, label: undefined }));
  return [...earlier, ...results.filter(({ series }) => allFinished(series))].flatMap(({ series, label }) => {
    const current = figureOf(series, metric, 'current', rewoundTo)?.mean;
    const past = figureOf(series, metric, 'past', rewoundTo)?.mean;
    return current === undefined || past === undefined ? [] : [{ spec: series[0].spec, label, current, past }];
  });
}

function tradeOffFigure(props: Props): Figure {
  const dots = dotsOf(props);
  const strategies = [...new Set(props.results.map(({ series }) => series[0].spec.strategy))];
  // Both axes have the same range, so that a small gap on one does not look like a large gap on the other.
  const scores = dots.length > 0 ? dots.flatMap(({ current, past }) => [current, past]) : [0.05, 0.95];
  const range = [Math.min(...scores) - 0.05, Math.max(...scores) + 0.05];
  const highest = dots.filter(({ label }) => label).sort((a, b) => b.past - a.past);
  const trace = (dot: Dot): Trace => {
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
      hovertext: strategyInWords(dot.spec).map(escapeText).join('<br>'),
      marker: { color, size: dot.label ? 11 : 7, opacity: dot.label ? 1 : 0.4 },
    };
  };
  const axis = (tasks: string): Figure['layout']['xaxis'] => ({
    range,
    nticks: 6,
    title: { text: `${props.lab.metrics[props.metric]} on the ${tasks}` },
  });
  return {
    table: () => ({
      columns: ['Strategy', 'Current task', 'Past tasks'],
      rows: dots.map(({ spec, current, past }) => [strategyInWords(spec).join(', '), current, past]),
    }),
    data: dots.map(trace),
    layout: { margin: { l: 50, r: 10, t: 10, b: 36 }, xaxis: axis('current task'), yaxis: axis('past tasks') },
  };
}

export function TradeOffPanel(props: Props): JSX.Element {
  const { heading, results, trail, metric, rewoundTo } = props;
  const finished = results.filter(({ series }) => allFinished(series)).map(({ series }) => resultKey(series));
  const figure = useStable(() => tradeOffFigure(props), [metric, rewoundTo, trail.length, ...finished]);
  const caption =
    figure.data.length > 0
      ? 'Up is stability, and right is plasticity. Move a slider: each setting that you try leaves a faint dot.'
      : 'It needs a finished run, seen after two tasks or more.';
  return (
    <ProbeCard className="trade-off" heading={heading} caption={caption}>
      <Plot figure={figure} label="The score on the current task against the mean on the past ones" />
    </ProbeCard>
  );
}
