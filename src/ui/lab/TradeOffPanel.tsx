import { useState, type JSX, type ReactNode } from 'react';
import { distinctColour } from '../../experiment/chart';
import { figureOf, type Series } from '../../experiment/series';
import { strategyOf } from '../../labs/strategies';
import { METRICS } from '../../labs/temporal-graph';
import { Plot } from '../plots/Plot';
import { AXIS, escapeText, type Figure } from '../plots/plotly';
import { useStable } from '../useStable';
import { differingKeys, isFinished, resultKey, settingsInWords, SLIDERS, type Entry } from './entries';

interface Props {
  heading: ReactNode;
  entries: Entry[];
  trail: Series[];
  metric: keyof typeof METRICS;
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

function tradeOffFigure({ entries, trail, metric, rewoundTo }: Props): Figure {
  const strategies = [...new Set(entries.map(({ series }) => series[0].spec.strategy))];
  const trace = (all: Series[], strategy: string, isOnShow: boolean): Figure['data'][number] => {
    const own = all.filter((series) => series[0].spec.strategy === strategy && isFinished(series));
    const [x, y] = (['current', 'past'] as const).map((figure) =>
      own.map((series) => figureOf(series, metric, figure, rewoundTo)?.mean ?? null),
    );
    const color = distinctColour(strategies.indexOf(strategy));
    return {
      ...{ x, y, cliponaxis: false, hoverinfo: 'text', textposition: 'top center', textfont: { color } },
      mode: isOnShow ? 'text+markers' : 'markers',
      text: own.map((series) => escapeText(entries.find((entry) => entry.series === series)?.label ?? '')),
      hovertext: own.map(([{ spec }]) =>
        [strategyOf(strategy).title, ...settingsInWords(spec, SLIDERS)].map(escapeText).join('<br>'),
      ),
      marker: { color, size: isOnShow ? 11 : 7, opacity: isOnShow ? 1 : 0.4 },
    };
  };
  // An earlier result is a fair comparison only if it differs in nothing but the sliders.
  const comparable = trail.filter(([{ spec }]) =>
    entries.some(({ series }) => differingKeys(spec, series[0].spec).every((key) => SLIDERS.includes(key))),
  );
  const onShow = entries.map(({ series }) => series);
  return {
    data: strategies.flatMap((strategy) => [trace(comparable, strategy, false), trace(onShow, strategy, true)]),
    layout: {
      margin: { l: 50, r: 16, t: 18, b: 36 },
      xaxis: { ...AXIS, nticks: 6, title: { text: `${METRICS[metric]} on the current task`, standoff: 4 } },
      yaxis: { ...AXIS, nticks: 6, title: { text: `${METRICS[metric]} on the past tasks`, standoff: 4 } },
    },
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
        Up is stability, and right is plasticity. Move a slider: each setting that you try leaves a faint dot.
      </p>
    </section>
  );
}
