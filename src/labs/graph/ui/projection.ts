import { NOISE } from '../../../clustering/hdbscan';
import { count } from '../../../core/text';
import { GREY, seriesColour } from '../../../ui/components/plots/colours';
import { escapeText, type Figure } from '../../../ui/components/plots/figure';
import type { Mark } from '../probes';

function hoverText({ words, events, cluster, kept }: Mark): string {
  const place = cluster === NOISE ? 'noise' : `cluster ${cluster + 1}`;
  return `${words.split(' · ').map(escapeText).join('<br>')}<br><i>${count(events, 'event')} here, ${place}, ${kept} kept</i>`;
}

export function projectionFigure(marks: Mark[]): Figure {
  const largest = marks.reduce((most, { events }) => Math.max(most, events), 1);
  const dots = (shown: Mark[], isKept: boolean): Figure['data'][number] => ({
    x: shown.map(({ spot }) => spot[0]),
    y: shown.map(({ spot }) => spot[1]),
    text: shown.map(hoverText),
    hoverinfo: 'text',
    mode: 'markers',
    marker: {
      size: shown.map(({ events }) => 3.5 + (isKept ? 1.5 : 0) + 9 * Math.sqrt((events - 1) / largest)),
      color: shown.map(({ cluster }) => (cluster === NOISE ? GREY : seriesColour(cluster % 7))),
      opacity: isKept ? 1 : 0.6,
      line: { color: 'var(--ink)', width: isKept ? 1.3 : 0 },
    },
  });
  const hidden = { visible: false, fixedrange: true };
  return {
    table: () => ({
      columns: ['Event', 'Cluster', 'Events here', 'Kept'],
      rows: marks
        .toSorted((a, b) => b.events - a.events)
        .map(({ words, cluster, events, kept }) => [words, cluster === NOISE ? 'noise' : cluster + 1, events, kept]),
    }),
    data: [
      dots(
        marks.filter(({ kept }) => kept === 0),
        false,
      ),
      dots(
        marks.filter(({ kept }) => kept > 0),
        true,
      ),
    ],
    layout: { margin: { l: 0, r: 0, t: 0, b: 0 }, xaxis: hidden, yaxis: hidden },
  };
}
