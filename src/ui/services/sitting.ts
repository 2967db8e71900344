// A sitting is what a student has done in this browser lately, for handing in. It outlasts a reload and a closed tab.
import { create } from 'zustand';
import { idInCell } from '../../io/to-csv';
import type { RunRecord } from '../../results/record';
import { codeRows, HAND_IN_FORMAT, runIdOf, runRows, type HandInRow } from '../../teaching/classroom/hand-in';
import { plainName, seedOf } from '../../teaching/classroom/own-seeds';
import { readStored, writeStored } from './web-storage';

/** One try at a lesson's challenge. */
export interface Attempt {
  recipe: string;
  storedEvents: number;
  validation: number;
  test: number;
}

export interface Sitting {
  format: number;
  id: string;
  touched: number;
  name: string;
  /** The number, login or email address that the gradebook knows them by. */
  studentId?: string;
  /** From the name that was first typed. Correcting the name does not change it. */
  seed?: number;
  /** The name on its first file, so that a later file with a corrected name can be matched to it. */
  firstSavedAs?: string;
  note: string;
  rows: Record<string, HandInRow>;
  /** By activity, and then by what was run. */
  attempts?: Record<string, Record<string, Attempt>>;
}

const [KEY, EARLIER, IN_THIS_TAB] = ['sitting', 'earlier sittings', 'student'];
/** On a shared machine, the next class must not hand in this one's work. */
const ENDS_AFTER_MS = 4 * 3_600_000;
const MOST_EARLIER = 10;

const fresh = (): Sitting => ({
  format: HAND_IN_FORMAT,
  id: idInCell('s', String(Math.random())),
  touched: 0,
  name: '',
  note: '',
  rows: {},
});

/** Components watch this. Other code calls `sitting`, which sees another tab's changes at once. */
export const useSitting = create(fresh);

export function sitting(): Sitting {
  const stored = readStored<Sitting>(KEY);
  return stored?.format === HAND_IN_FORMAT && stored.touched > useSitting.getState().touched
    ? stored
    : useSitting.getState();
}

addEventListener('storage', () => useSitting.setState(sitting(), true));

function replace(next: Sitting): void {
  useSitting.setState({ ...next, touched: Math.max(Date.now(), sitting().touched + 1) }, true);
  writeStored(KEY, useSitting.getState());
}

export const updateSitting = (changes: Partial<Sitting>): void => replace({ ...sitting(), ...changes });

/** Those that timed out or gave way to another student's, the latest first. */
export const earlierSittings = (): Sitting[] => readStored<Sitting[]>(EARLIER) ?? [];

/** Whether a person typed or chose anything in it. Every visit to the Lab leaves runs. */
export const hasAnswers = ({ name, note, rows }: Sitting): boolean =>
  name !== '' || note !== '' || Object.values(rows).some(({ kind }) => kind === 'prediction' || kind === 'answer');

/** Adds the current sitting to the earlier ones, and switches to another. */
export function switchSitting(next = fresh()): void {
  const all = [sitting(), ...earlierSittings()].filter(
    (each) => each.id !== next.id && (hasAnswers(each) || Object.keys(each.rows).length > 0),
  );
  // If there are too many, those with no answers go first.
  const kept = all.toSorted((a, b) => Number(hasAnswers(b)) - Number(hasAnswers(a))).slice(0, MOST_EARLIER);
  const inOrder = all.filter((each) => kept.includes(each));
  writeStored(EARLIER, inOrder);
  replace(next);
}

export const resetSitting = (): void => replace(fresh());

function endIfIdle(): Sitting | undefined {
  const last = sitting();
  useSitting.setState(last, true);
  if (last.touched === 0 || Date.now() - last.touched < ENDS_AFTER_MS) return undefined;
  switchSitting();
  return last;
}

/** The sitting that was found idle when this page opened. */
export const idleSitting = endIfIdle();

/** A new tab asks for the name again, since another student may have sat down. */
export const seedInThisTab = (): number | undefined =>
  readStored(IN_THIS_TAB, 'sessionStorage') === sitting().id ? sitting().seed : undefined;

/** Switches to this student's sitting, and returns their seed. */
export function signIn(name: string): number {
  const isTheirs = (each: Sitting): boolean => plainName(each.name) === plainName(name);
  const earlier = isTheirs(sitting()) ? undefined : earlierSittings().find(isTheirs);
  if (earlier || (sitting().name !== '' && !isTheirs(sitting()))) switchSitting(earlier);
  const { id, seed = seedOf(name) } = sitting();
  updateSitting({ name, seed });
  writeStored(IN_THIS_TAB, id, 'sessionStorage');
  return seed;
}

const now = (): string => new Date().toISOString();

export function recordRuns(records: RunRecord[], activity: string, dataOf: (record: RunRecord) => string): void {
  if (records.length === 0) return;
  const rows: Sitting['rows'] = {};
  for (const record of records) {
    const run = runIdOf(record.spec);
    const common = { activity, time: now(), data: dataOf(record) };
    for (const row of runRows(record)) rows[`${activity} ${run} ${row.metric}`] = { ...row, ...common };
    for (const row of codeRows(record)) rows[`code ${row.run} ${row.question}`] = { ...row, time: now() };
  }
  updateSitting({ rows: { ...rows, ...sitting().rows } });
}

export const predictionIn = ({ rows }: Sitting, activity: string, question: string): string | undefined =>
  rows[`${activity} ${question}`]?.predicted?.toString();

/** For a goal or a method, `correct` says whether it met its checks, once that is known. */
export const answerIn = ({ rows }: Sitting, activity: string): HandInRow | undefined => rows[`${activity} answer`];

export function recordAnswer(activity: string, row: HandInRow): void {
  updateSitting({
    rows: { ...sitting().rows, [`${activity} answer`]: { kind: 'answer', activity, time: now(), ...row } },
  });
}

export function recordAttempt(activity: string, key: string, attempt: Attempt): void {
  const { attempts = {} } = sitting();
  updateSitting({ attempts: { ...attempts, [activity]: { ...attempts[activity], [key]: attempt } } });
}

export function forgetLesson(id: string): void {
  const { rows, attempts = {} } = sitting();
  const others = <Value>(table: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(table).filter(([key]) => !key.startsWith(`lesson ${id}/`)));
  updateSitting({ rows: others(rows), attempts: others(attempts) });
}

/** Only the first prediction counts. The answer is added once it has come out. */
export function recordPrediction(activity: string, question: string, guess: string, answer?: string): void {
  const { rows } = sitting();
  const key = `${activity} ${question}`;
  const first = rows[key] ?? { kind: 'prediction', activity, time: now(), question, predicted: guess };
  const outcome = answer !== undefined && { answer, correct: Number(answer === first.predicted) };
  updateSitting({ rows: { ...rows, [key]: { ...first, ...outcome } } });
}

/** In the order in which things were done. It ends with the note, even an empty one, so that there is always a row. */
export function handInRows(): HandInRow[] {
  const { id, name, studentId, firstSavedAs, note, rows } = sitting();
  const first_saved_as = firstSavedAs === name.trim() ? undefined : firstSavedAs;
  const all = [...Object.values(rows), { kind: 'note', time: now(), answer: note }];
  return all
    .sort((a, b) => String(a.time).localeCompare(String(b.time)))
    .map((row) => ({
      ...row,
      student: name.trim(),
      student_id: studentId?.trim(),
      sitting: id,
      first_saved_as,
      hand_in_format: HAND_IN_FORMAT,
    }));
}
