import { svgDocument, svgText } from '../../../results/svg';

export interface GridCell {
  text: string;
  /** Smaller, below the text. */
  detail?: string;
  /** A cell with no paint is drawn muted. */
  paint?: { background: string; color: string };
}

export interface Grid {
  across: { label: string; names: string[] };
  down: { label: string; names: string[] };
  cell(row: number, column: number): GridCell | undefined;
}

/** A matrix or a heat map, for saving. In the page they are tables, which a screen reader can read. */
export function gridSvg(title: string, { across, down, cell }: Grid, caption?: string): string {
  const [left, top] = [90, 76];
  const width = Math.max(caption ? 64 : 44, 660 / across.names.length);
  const height = Math.min(56, Math.max(caption ? 40 : 28, 340 / down.names.length));
  const [right, bottom] = [left + width * across.names.length, top + height * down.names.length];
  const cells = down.names.flatMap((name, row) => [
    svgText(left - 8, top + (row + 0.5) * height + 4, name, 'text-anchor="end"'),
    ...across.names.flatMap((_, column) => {
      const { text = '', detail, paint = { background: '#f7f8fa', color: '#6f7a8b' } } = cell(row, column) ?? {};
      const [x, y] = [left + column * width, top + row * height];
      const line = (words: string, shift: number, size: number): string =>
        svgText(x + width / 2, y + height / 2 + shift, words, `font-size="${size}" fill="${paint.color}"`);
      return [
        `<rect x="${x + 1}" y="${y + 1}" width="${width - 2}" height="${height - 2}" rx="3" fill="${paint.background}"/>`,
        ...(detail ? [line(text, -2, 14), line(detail, 13, 11)] : [line(text, 5, 14)]),
      ];
    }),
  ]);
  return svgDocument(Math.ceil(right + 60), Math.ceil(bottom + (caption ? 40 : 20)), title, [
    svgText((left + right) / 2, 48, across.label),
    svgText(-(top + bottom) / 2, 22, down.label, 'transform="rotate(-90)"'),
    ...across.names.map((name, column) => svgText(left + (column + 0.5) * width, top - 8, name)),
    ...cells,
    ...(caption ? [svgText(left, bottom + 24, caption, 'text-anchor="start"')] : []),
  ]);
}
