import { GREY, seriesColour } from '../../../ui/components/plots/colours';
import { escapeText, eventTraces, withoutAxes, type Figure } from '../../../ui/components/plots/figure';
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
  const dots = marks.map(({ now, words, cluster, kept }) => ({
    at: now,
    text: `${escapeText(words.slice(0, 70))}<br><i>${escapeText(clusters[cluster])}${kept ? '; kept' : ''}</i>`,
    colour: seriesColour(cluster),
    size: kept ? 6.5 : 4,
    isKept: kept,
  }));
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
      ...eventTraces(dots),
    ],
    layout: withoutAxes([-reach, reach]),
  };
}
