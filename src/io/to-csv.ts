import Papa from 'papaparse';
import { checksum } from '../core/checksum';

export type CsvRow = (string | number | undefined)[];

export interface CsvTable {
  fields: string[];
  rows: CsvRow[];
}

const NEWLINE = '\r\n';
/** Papa builds its text from a piece for each cell, which takes twenty times the text's memory until it is joined. */
const ROWS_AT_ONCE = 1000;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers are left alone. */
export function toCsv(fields: string[], rows: Iterable<CsvRow>): string {
  const parts: string[] = [];
  const batch: CsvRow[] = [fields];
  const flush = (): number =>
    parts.push([Papa.unparse(batch.splice(0), { escapeFormulae: /^[=+\-@\t\r]/, newline: NEWLINE }), ''].join(NEWLINE));
  for (const row of rows) {
    if (batch.length === ROWS_AT_ONCE) flush();
    batch.push(row);
  }
  flush();
  return parts.join('');
}

/** For a file with people's names. Without a byte-order mark, Excel reads it in the local code page. */
export const toSpreadsheetCsv = (fields: string[], rows: CsvRow[]): string => `\ufeff${toCsv(fields, rows)}`;

/** A cell of such a file, without the apostrophe that kept it from being a formula. */
export const unescaped = (cell = ''): string => cell.replace(/^'(?=[=+\-@])/, '');

/** A short checksum for a cell. The letter keeps a spreadsheet from taking it for a number. */
export const idInCell = (letter: string, text: string): string => letter + checksum(text).slice(0, 12);
