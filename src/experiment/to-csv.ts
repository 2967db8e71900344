import Papa from 'papaparse';

export type Row = (string | number | undefined)[];

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers are left alone. */
export function toCsv(fields: string[], rows: Row[]): string {
  return `${Papa.unparse([fields, ...rows], { escapeFormulae: /^[=+\-@\t\r]/, newline: '\r\n' })}\r\n`;
}
