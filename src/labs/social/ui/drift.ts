import { GREY, seriesColour } from '../../../ui/components/plots/colours';
import { escapeText, type Figure } from '../../../ui/components/plots/figure';
import type { Drift } from '../probes';

const MOST_TRAILS = 70;

/** The farthest that any mark of some pictures lies along an axis, so that they can share one scale. */
export function reachOf(drifts: Drift[]): number {
  const spots = drifts.flatMap(({ marks }) => marks.flatMap(({ then, now }) => [...then, ...now]));
  return 1.08 * spots.reduce((most, value) => Math.max(most, Math.abs(value)), 0.01);
}

export function driftFigure({ marks, clusters }: Pick<Drift, 'marks' | 'clusters'>, reach: number): Figure {
  const trail = (axis: number): (number | null)[] =>
    marks.slice(0, MOST_TRAILS).flatMap(({ then, now }) => [then[axis], now[axis], null]);
  const dots = (isKept: boolean): Figure['data'][number] => {
    const shown = marks.filter(({ kept }) => kept === isKept);
    return {
      x: shown.map(({ now }) => now[0]),
      y: shown.map(({ now }) => now[1]),
      text: shown.map(
        ({ words, cluster }) =>
          `${escapeText(words.slice(0, 70))}<br><i>${escapeText(clusters[cluster])}${isKept ? '; kept' : ''}</i>`,
      ),
      hoverinfo: 'text',
      mode: 'markers',
      marker: {
        size: isKept ? 6.5 : 4,
        color: shown.map(({ cluster }) => seriesColour(cluster)),
        opacity: isKept ? 1 : 0.65,
        line: { color: 'var(--ink)', width: isKept ? 1.3 : 0 },
      },
    };
  };
  const axis = { visible: false, fixedrange: true, range: [-reach, reach] };
  return {
    table: () => ({
      columns: ['Event', 'Motive', 'In memory', 'Moved in the picture'],
      rows: marks.map(({ words, cluster, kept, then, now }) => [
        words,
        clusters[cluster],
        kept ? 'yes' : 'no',
        Math.hypot(now[0] - then[0], now[1] - then[1]),
      ]),
    }),
    data: [
      { x: trail(0), y: trail(1), mode: 'lines', hoverinfo: 'skip', line: { color: GREY, width: 0.7 } },
      dots(false),
      dots(true),
    ],
    layout: { margin: { l: 0, r: 0, t: 0, b: 0 }, xaxis: axis, yaxis: { ...axis } },
  };
}
