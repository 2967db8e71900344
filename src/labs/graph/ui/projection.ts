import { NOISE } from '../../../clustering/hdbscan';
import { count } from '../../../core/text';
import { GREY, seriesColour } from '../../../ui/components/plots/colours';
import { escapeText, eventTraces, withoutAxes, type Figure } from '../../../ui/components/plots/figure';
import type { Mark } from '../probes';

function hoverText({ words, events, cluster, kept }: Mark): string {
  const place = cluster === NOISE ? 'noise' : `cluster ${cluster + 1}`;
  return `${words.split(' · ').map(escapeText).join('<br>')}<br><i>${count(events, 'event')} here, ${place}, ${kept} kept</i>`;
}

export function projectionFigure(marks: Mark[]): Figure {
  const largest = marks.reduce((most, { events }) => Math.max(most, events), 1);
  const dots = marks.map((mark) => ({
    at: mark.spot,
    text: hoverText(mark),
    colour: mark.cluster === NOISE ? GREY : seriesColour(mark.cluster % 7),
    size: (mark.kept > 0 ? 5 : 3.5) + 9 * Math.sqrt((mark.events - 1) / largest),
    isKept: mark.kept > 0,
  }));
  return {
    table: () => ({
      columns: ['Event', 'Cluster', 'Events here', 'Kept'],
      rows: marks
        .toSorted((a, b) => b.events - a.events)
        .map(({ words, cluster, events, kept }) => [words, cluster === NOISE ? 'noise' : cluster + 1, events, kept]),
    }),
    data: eventTraces(dots),
    layout: withoutAxes(),
  };
}
