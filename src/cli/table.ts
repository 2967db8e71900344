import { visible } from '../core/text';

export function alignColumns(cells: string[][]): string {
  const rows = cells.map((row) => row.map(visible));
  const widths = rows[0].map((_, column) => rows.reduce((most, row) => Math.max(most, row[column].length), 0));
  const padded = rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column])));
  return padded.map((row) => row.join('  ').trimEnd()).join('\n');
}

/** A heading, and aligned rows indented below it. */
export function section(heading: string, rows: string[][]): string {
  return `${heading}\n${alignColumns(rows.map((row) => ['', ...row]))}`;
}

export function markdownTable([headings, ...rows]: string[][]): string {
  const bordered = [headings, headings.map(() => '---'), ...rows].map((row) => [
    ...row.map((cell) => `| ${cell}`),
    '|',
  ]);
  return alignColumns(bordered);
}
