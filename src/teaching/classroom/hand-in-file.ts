import { InputError, isInputError, messageOf, quoted } from '../../core/errors';
import { zipEntries } from '../../io/archives';
import { rowsOf } from '../../io/rows';
import { isVisible, plainSource, type GivenFile, type Row, type Source } from '../../io/sources';
import { toSpreadsheetCsv, unescaped } from '../../io/to-csv';
import { COLUMNS, HAND_IN_FORMAT, type HandInRow } from './hand-in';

export interface HandIn {
  file: string;
  rows: HandInRow[];
}

export interface HandInBatch {
  handIns: HandIn[];
  /** Each names a file, and why it was not read. */
  refusals: string[];
  /** Whether any of the files is a hand-in, whole or not. */
  isAny: boolean;
}

const MOST_BYTES = 20e6;
const KINDS = ['run', 'prediction', 'code', 'answer', 'note'];
const NUMBERS = `seed average current bwt fwt forgetting alpha buffer stored_events seconds correct
  events_used events_total hand_in_format`.split(/\s+/);

export function handInCsv(rows: HandInRow[]): string {
  const cells = rows.map((row) => COLUMNS.map((column) => row[column]));
  return toSpreadsheetCsv([...COLUMNS], cells);
}

/** A spreadsheet may have saved it again with decimal commas. */
const numberIn = (text: string): number => Number(text.replace(',', '.').replace('−', '-'));

function rowFrom({ line, cells }: Row, headings: string[], label: string): HandInRow {
  const refuse = (cause: string): never => {
    throw new InputError(`${label}, line ${line}, ${cause}.`);
  };
  const row: HandInRow = {};
  for (const column of COLUMNS) {
    const text = unescaped(cells[headings.indexOf(column)]);
    if (!text) continue;
    const isNumber = NUMBERS.includes(column) || (column === 'lambda' && text !== 'auto');
    if (isNumber && !Number.isFinite(numberIn(text))) refuse(`has ${quoted(text)} for ${column}, which is no number`);
    row[column] = isNumber ? numberIn(text) : text;
  }
  if (Number(row.hand_in_format) > HAND_IN_FORMAT) refuse('was written by a newer version of Forgetting Lab');
  if (!headings.includes('hand_in_format')) refuse('is under a header with no hand_in_format');
  if (!row.hand_in_format) refuse('is cut short');
  if (!row.student) refuse('names no student');
  if (!KINDS.includes(String(row.kind))) refuse(`has a kind that is none of ${KINDS.join(', ')}`);
  // A run that scores only its newest task has no average.
  const score = Number(row.average ?? row.current);
  if (row.kind === 'run' && !(score >= 0 && score <= 1)) refuse('has no average from 0 to 1');
  return row;
}

/** `onKnown` is called if the file is a hand-in, even one that cannot be read. */
async function readHandIn(source: Source, onKnown: () => void): Promise<HandIn> {
  const { label, size } = source;
  const unrecognised = new InputError(`${label} is not a CSV that Hand in saved.`);
  if (size > MOST_BYTES) throw unrecognised;
  let headings: string[] | undefined;
  const rows: HandInRow[] = [];
  for await (const batch of rowsOf(source, 2)) {
    for (const row of batch) {
      const lowered = row.cells.map((cell) => cell.toLowerCase());
      if (lowered.includes('hand_in_format') || COLUMNS.slice(0, 3).every((name, i) => lowered[i] === name)) {
        headings = lowered;
        onKnown();
      } else if (headings) rows.push(rowFrom(row, headings, label));
    }
    if (!headings && batch.length > 0) break;
  }
  if (!headings) throw unrecognised;
  // Hand in ends every file with a note, even an empty one.
  if (!rows.some(({ kind }) => kind === 'note'))
    throw new InputError(`${label} is cut short: its last row, of the kind note, is missing.`);
  return { file: label, rows };
}

/** Reads files, and those in zips, as course sites give them out. */
export async function readHandIns(files: GivenFile[]): Promise<HandInBatch> {
  const batch: HandInBatch = { handIns: [], refusals: [], isAny: false };
  const refuse = (label: string) => (error: unknown) =>
    void batch.refusals.push(
      isInputError(error) ? messageOf(error) : `${label} could not be read: ${messageOf(error)}.`,
    );
  for (const file of files) {
    const whole = plainSource(file);
    const sources = /\.zip$/i.test(file.path) ? await zipEntries(whole, file.blob).catch(refuse(file.path)) : [whole];
    for (const source of sources?.filter(isVisible) ?? [])
      await readHandIn(source, () => (batch.isAny = true)).then(
        (handIn) => batch.handIns.push(handIn),
        refuse(source.label),
      );
  }
  return batch;
}
