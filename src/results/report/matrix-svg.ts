// A forgetting matrix in one hue, darker for higher scores, so that it loses nothing in grey.
import { CHARACTER_WIDTH, svgDocument, svgText, wrapped } from '../svg';

export interface MatrixPicture {
  title: string;
  columns: string[];
  /** A cell that was not scored is undefined. `learned` is the column of the task that was just learned. */
  rows: { name: string; cells: (number | undefined)[]; learned: number }[];
  /** The score that is darkest. */
  most: number;
}

const DARKEST = [8, 48, 107];
/** From this shade on, white text has more contrast than black. */
const WHITE_TEXT_FROM = 0.66;
const [CELL_WIDTH, CELL_HEIGHT, TOP, LEAST_WIDTH] = [50, 28, 74, 680];

function cell(x: number, y: number, value: number, most: number): string[] {
  const shade = Math.min(1, Math.max(0, value / most));
  const fill = DARKEST.map((dark) => Math.round(245 + shade * (dark - 245)));
  const ink = shade >= WHITE_TEXT_FROM ? '#fff' : '#000';
  return [
    `<rect x="${x}" y="${y}" width="${CELL_WIDTH}" height="${CELL_HEIGHT}" fill="rgb(${fill.join()})" stroke="#fff" stroke-width="2"/>`,
    svgText(x + CELL_WIDTH / 2, y + CELL_HEIGHT / 2 + 4, value.toFixed(3).replace('-', '−'), `fill="${ink}"`),
  ];
}

export function matrixSvg({ title, columns, rows, most }: MatrixPicture): string {
  const margin = 40 + Math.ceil(CHARACTER_WIDTH * Math.max(...rows.map(({ name }) => name.length)));
  const [across, down] = [CELL_WIDTH * columns.length, CELL_HEIGHT * rows.length];
  const width = Math.max(LEAST_WIDTH, margin + across + 20);
  const left = margin + Math.floor((width - margin - across - 20) / 2);
  const x = (column: number): number => left + CELL_WIDTH * column;
  const y = (row: number): number => TOP + CELL_HEIGHT * row;
  const outline = (column: number, row: number): string =>
    `<rect x="${x(column)}" y="${y(row)}" width="${CELL_WIDTH}" height="${CELL_HEIGHT}" fill="none" stroke="#000" stroke-width="1.5"/>`;
  return svgDocument(width, TOP + down + 16, wrapped(title, width, 16), [
    svgText(left + across / 2, TOP - 26, 'Tested on task'),
    svgText(-(TOP + down / 2), left - margin + 18, 'After task', 'transform="rotate(-90)"'),
    ...columns.map((name, column) => svgText(x(column + 0.5), TOP - 8, name)),
    ...rows.flatMap(({ name, cells }, row) => [
      svgText(left - 8, y(row + 0.5) + 4, name, 'text-anchor="end"'),
      ...cells.flatMap((value, column) => (value === undefined ? [] : cell(x(column), y(row), value, most))),
    ]),
    ...rows.flatMap(({ learned }, row) => (learned >= 0 ? outline(learned, row) : [])),
  ]);
}
