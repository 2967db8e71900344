// What a student has done in this browser lately, for handing in. It outlasts a reload and a closed tab.
import { checksum } from '../../core/checksum';
import { HAND_IN_FORMAT, runRows, type HandInRow } from '../../experiment/classroom/hand-in';
import type { RunRecord } from '../../experiment/record';
import { runKey } from '../../experiment/runs';
import { recall, remember } from '../remembered';
import { Signal } from '../signal';

interface Sitting {
  format: number;
  id: string;
  touched: number;
  name: string;
  note: string;
  rows: Record<string, HandInRow>;
}

const KEY = 'sitting';
/** On a shared machine, the next class must not hand in this one's work. */
const ENDS_AFTER_MS = 4 * 3_600_000;

const fresh = (): Sitting => ({
  format: HAND_IN_FORMAT,
  // The letter keeps a spreadsheet from taking it for a number.
  id: `s${checksum(String(Math.random())).slice(0, 8)}`,
  touched: 0,
  name: '',
  note: '',
  rows: {},
});

let held = fresh();

/** Another tab may have added to it. */
export function sitting(): Sitting {
  const stored = recall<Sitting>(KEY);
  const isLater =
    stored?.format === HAND_IN_FORMAT && stored.touched > Math.max(held.touched, Date.now() - ENDS_AFTER_MS);
  return (held = isLater ? stored : held);
}

export function amendSitting(changes: Partial<Sitting>): void {
  held = { ...sitting(), ...changes, touched: Date.now() };
  remember(KEY, held);
}

/** The name that was given in this tab. A new tab asks again, since another student may have sat down. */
export const student = new Signal(recall<string>('student', 'sessionStorage') ?? '');

export function nameStudent(name: string): void {
  amendSitting({ name });
  remember('student', name, 'sessionStorage');
  student.set(name);
}

export const startAfresh = (): void => amendSitting(fresh());

const add = (rows: [string, HandInRow][]): void =>
  amendSitting({ rows: { ...Object.fromEntries(rows), ...sitting().rows } });
const now = (): string => new Date().toISOString();

export function noteRuns(records: RunRecord[], activity: string, dataOf: (record: RunRecord) => string): void {
  if (records.length === 0) return;
  add(
    records.flatMap((record) => {
      const run = `r${checksum(runKey(record.spec)).slice(0, 12)}`;
      const common = { activity, time: now(), data: dataOf(record), run };
      return runRows(record).map((row): [string, HandInRow] => [
        `${activity} ${run} ${row.metric}`,
        { ...row, ...common },
      ]);
    }),
  );
}

/** Only the first prediction counts. The answer is added once it has come out. */
export function notePrediction(activity: string, question: string, guess: string, answer?: string): void {
  const { rows } = sitting();
  const key = `${activity} ${question}`;
  const first = rows[key] ?? { kind: 'prediction', activity, time: now(), question, predicted: guess };
  const outcome = answer !== undefined && { answer, correct: Number(answer === first.predicted) };
  amendSitting({ rows: { ...rows, [key]: { ...first, ...outcome } } });
}

/** In the order in which things were done. It ends with the note, even an empty one, so that there is always a row. */
export function handInRows(): HandInRow[] {
  const { id, name, note, rows } = sitting();
  const all = [...Object.values(rows), { kind: 'note', time: now(), answer: note }];
  return all
    .sort((a, b) => String(a.time).localeCompare(String(b.time)))
    .map((row) => ({ ...row, student: name, sitting: id, hand_in_format: HAND_IN_FORMAT }));
}
