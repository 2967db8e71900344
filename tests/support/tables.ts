// One small table, and ways to save it.
import { readFileSync } from 'node:fs';
import { packTar } from 'modern-tar';
import writeWorkbook from 'write-excel-file/node';
import { lines } from './files';

export const HEADER = ['subject', 'relation', 'object', 'date'];
export const EVENTS = [
  ['Zoë', '020', 'NA', '2020-01-02'],
  ['NA', '030', 'Bo', '2020-01-25'],
  ['Bo', '020', 'Zoë', '2020-02-13'],
];
export const CSV = lines([HEADER, ...EVENTS], ',');
export const records = (header, rows) => rows.map((row) => Object.fromEntries(header.map((name, i) => [name, row[i]])));
export const WORKBOOK = readFileSync('tests/fixtures/workbook.xlsx');
export const workbookOf = (rows) => writeWorkbook(rows).toBuffer();
export const tarOf = (name, text) => packTar([{ header: { name, size: Buffer.byteLength(text) }, body: text }]);
