import { nice, ticks as roundValues } from 'd3-array';
import { distinctColour, rangeOf, type Chart } from './chart';

export function svgText(x: number, y: number, text: string, attributes = ''): string {
  const escaped = text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`).replace(/\p{Cc}/gu, ' ');
  return `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" ${attributes}>${escaped}</text>`;
}

export function svgDocument(width: number, height: number, title: string, parts: string[]): string {
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="12" fill="#1c2533" text-anchor="middle">`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    svgText(width / 2, 22, title, 'font-size="14" font-weight="bold"'),
    ...parts,
    '</svg>\n',
  ].join('\n');
}

export function chartSvg({ title, xLabel, yLabel, ticks, lines, isUnordered }: Chart): string {
  const [left, right, top, bottom] = [66, 560, 40, 370];
  const levels = roundValues(...nice(...rangeOf({ lines }), 5), 5);
  const x = (place: number): number => left + ((place + 0.5) * (right - left)) / ticks.length;
  const y = (value: number): number =>
    bottom - (bottom - top) * Math.min(1, Math.max(0, (value - levels[0]) / (levels[levels.length - 1] - levels[0])));

  const drawn = lines.flatMap(({ name, points }, index) => {
    const colour = distinctColour(index);
    const edge = (side: number): number[][] =>
      points.flatMap((point, i) => (point ? [[x(i), y(point.mean + side * (point.margin ?? 0))]] : []));
    const path = (spots: number[][]): string =>
      spots.map((spot) => spot.map((value) => value.toFixed(1)).join()).join(' ');
    const dot = ([cx, cy]: number[]): string =>
      `<circle cx="${cx.toFixed(1)}" cy="${cy.toFixed(1)}" r="3.5" fill="${colour}"/>`;
    const joined = [
      `<polygon points="${path([...edge(1), ...edge(-1).reverse()])}" fill="${colour}" opacity="0.08"/>`,
      `<polyline points="${path(edge(0))}" fill="none" stroke="${colour}" stroke-width="2"/>`,
    ];
    const whiskers = edge(1).map((top, i) => `<polyline points="${path([top, edge(-1)[i]])}" stroke="${colour}"/>`);
    return [
      ...(isUnordered ? whiskers : joined),
      ...edge(0).map(dot),
      dot([right + 20, top + 10 + 20 * index]),
      svgText(right + 30, top + 14 + 20 * index, name, 'text-anchor="start"'),
    ];
  });
  return svgDocument(Math.max(850, right + 50 + 7 * Math.max(0, ...lines.map(({ name }) => name.length))), 420, title, [
    ...levels.flatMap((level) => [
      `<path d="M${left} ${y(level).toFixed(1)}H${right}" stroke="${level === 0 ? '#566173' : '#e9edf2'}"/>`,
      svgText(left - 6, y(level) + 4, String(level), 'text-anchor="end"'),
    ]),
    ...ticks.flatMap((tick, i) =>
      i % Math.ceil(ticks.length / 15) === 0
        ? [svgText(x(i), bottom + 18 + (isUnordered ? 11 * (i % 2) : 0), tick)]
        : [],
    ),
    svgText((left + right) / 2, bottom + 44, xLabel),
    svgText(-(top + bottom) / 2, 16, yLabel, 'transform="rotate(-90)"'),
    ...drawn,
  ]);
}
