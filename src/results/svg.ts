// Figures as plain SVG, with no DOM and no Plotly.
import { nice, ticks as roundValues } from 'd3-array';
import { distinctColour, rangeOf, type Chart, type Plot } from './chart';

const LINE_HEIGHT = 18;
/** The width of a character of 12 px in a wide font, for laying text out without measuring it. */
export const CHARACTER_WIDTH = 7.2;

/** Puts a space for each character that XML forbids, that breaks a line, or that reverses the text after it. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{NChar}\u202a-\u202e\u2066-\u2069]/gu, ' ');

/** Lines that fit a width. A word is broken only if it is longer than a line. */
export function wrapped(text: string, width: number, size = 12): string[] {
  const most = Math.floor((width * 12) / (size * CHARACTER_WIDTH)) - 1;
  return printable(text).match(new RegExp(`\\S.{0,${most}}(?=\\s|$)|\\S{1,${most}}`, 'gu')) ?? [''];
}

export function svgText(x: number, y: number, text: string, attributes = ''): string {
  const escaped = printable(text).replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" ${attributes}>${escaped}</text>`;
}

/** `height` has room for one line of the title. Any more lines move the parts down. */
export function svgDocument(width: number, height: number, title: string | string[], parts: string[]): string {
  const lines = [title].flat();
  const shift = LINE_HEIGHT * (lines.length - 1);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height + shift}" viewBox="0 0 ${width} ${height + shift}" font-family="sans-serif" font-size="12" fill="#1c2533" text-anchor="middle">`,
    `<rect width="${width}" height="${height + shift}" fill="#fff"/>`,
    ...lines.map((line, i) => svgText(width / 2, 22 + LINE_HEIGHT * i, line, 'font-size="14" font-weight="bold"')),
    ...(shift > 0 ? [`<g transform="translate(0 ${shift})">`, ...parts, '</g>'] : parts),
    '</svg>\n',
  ].join('\n');
}

type Spot = [x: number, y: number];

/** Each line has its own dashes and marker as well as its colour, so that it can be told apart in grey. */
const DASHES = ['none', '8 4', '2 3', '9 3 2 3'];
/** A circle, a square, a triangle and a diamond, each drawn from its centre. */
const SHAPES = [
  'm-4 0a4 4 0 0 0 8 0a4 4 0 0 0 -8 0z',
  'm-3.5 -3.5h7v7h-7z',
  'm0 -5l4.5 8h-9z',
  'm0 -5l5 5l-5 5l-5 -5z',
];
export const DISTINCT_LINES = 2 * SHAPES.length;
const MOST_MARKERS = 16;

const pointsOf = (spots: Spot[]): string => spots.map((spot) => spot.map((value) => value.toFixed(1)).join()).join(' ');

function strokeOf(index: number): string {
  const dashes = DASHES[(index + Math.floor(index / SHAPES.length)) % DASHES.length];
  return `fill="none" stroke="${distinctColour(index)}" stroke-width="2" stroke-dasharray="${dashes}"`;
}

function marker(index: number, spot: Spot): string {
  const colour = distinctColour(index);
  const fill = index % DISTINCT_LINES < SHAPES.length ? colour : '#fff';
  return `<path d="M${pointsOf([spot])}${SHAPES[index % SHAPES.length]}" fill="${fill}" stroke="${colour}" stroke-width="1.5"/>`;
}

function legend(names: string[], left: number, top: number, width: number): { parts: string[]; bottom: number } {
  const sample = 56;
  const longest = Math.max(0, ...names.map(({ length }) => length));
  const columns = Math.max(1, Math.floor(width / (sample + 24 + CHARACTER_WIDTH * longest)));
  let [rowTop, bottom] = [top, top];
  const parts = names.flatMap((name, index) => {
    if (index % columns === 0) rowTop = bottom;
    const x = left + (index % columns) * Math.floor(width / columns);
    const lines = wrapped(name, width - sample);
    bottom = rowTop + LINE_HEIGHT * lines.length;
    return [
      `<path d="M${x} ${rowTop}h${sample - 8}" ${strokeOf(index)}/>`,
      marker(index, [x + (sample - 8) / 2, rowTop]),
      ...lines.map((line, i) => svgText(x + sample, rowTop + 4 + LINE_HEIGHT * i, line, 'text-anchor="start"')),
    ];
  });
  return { parts, bottom };
}

export function plotSvg({ title, xLabel, yLabel, span, ticks, lines, isUnordered }: Plot): string {
  const [width, left, right, top, bottom] = [680, 66, 660, 40, 310];
  const levels = roundValues(...nice(...rangeOf({ lines }), 5), 5);
  const x = (value: number): number => left + ((value - span[0]) * (right - left)) / (span[1] - span[0]);
  const y = (value: number): number =>
    bottom - (bottom - top) * Math.min(1, Math.max(0, (value - levels[0]) / (levels[levels.length - 1] - levels[0])));

  const drawn = lines.flatMap(({ points }, index) => {
    const colour = distinctColour(index);
    const [low, middle, high] = [-1, 0, 1].map((side) =>
      points.map(({ at, mean, margin = 0 }): Spot => [x(at), y(mean + side * margin)]),
    );
    const joined = [
      `<polygon points="${pointsOf([...high, ...low.toReversed()])}" fill="${colour}" opacity="0.08"/>`,
      `<polyline points="${pointsOf(middle)}" ${strokeOf(index)}/>`,
    ];
    const whiskers = high.map((end, i) => `<polyline points="${pointsOf([end, low[i]])}" stroke="${colour}"/>`);
    const stride = isUnordered ? 1 : Math.ceil(middle.length / MOST_MARKERS);
    const marked = middle.filter((_, i) => (i + index) % stride === 0);
    return [...(isUnordered ? whiskers : joined), ...marked.map((spot) => marker(index, spot))];
  });
  const names = lines.map(({ name }) => name);
  const key = legend(names, left, bottom + 66, right - left);
  return svgDocument(width, key.bottom, wrapped(title, width, 16), [
    ...levels.flatMap((level) => [
      `<path d="M${left} ${y(level).toFixed(1)}H${right}" stroke="${level === 0 ? '#566173' : '#e9edf2'}"/>`,
      svgText(left - 6, y(level) + 4, String(level).replace('-', '−'), 'text-anchor="end"'),
    ]),
    ...ticks.flatMap(({ at, label }, i) =>
      i % Math.ceil(ticks.length / 15) === 0
        ? [svgText(x(at), bottom + 18 + (isUnordered ? 11 * (i % 2) : 0), label)]
        : [],
    ),
    svgText((left + right) / 2, bottom + 44, xLabel),
    svgText(-(top + bottom) / 2, 16, yLabel, 'transform="rotate(-90)"'),
    ...drawn,
    ...key.parts,
  ]);
}

export function chartSvg({ ticks, lines, ...rest }: Chart): string {
  return plotSvg({
    ...rest,
    span: [-0.5, ticks.length - 0.5],
    ticks: ticks.map((label, at) => ({ at, label })),
    lines: lines.map(({ name, points }) => ({
      name,
      points: points.flatMap((point, at) => (point ? { ...point, at } : [])),
    })),
  });
}
