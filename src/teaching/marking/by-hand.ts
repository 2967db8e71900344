// The marks that a teacher gives, and the table of answers in which they are typed.
import { sum } from '../../core/arrays';
import { InputError, quoted } from '../../core/errors';
import { allRowsOf } from '../../io/rows';
import { plainSource, type GivenFile } from '../../io/sources';
import { toSpreadsheetCsv, unescaped, type CsvRow } from '../../io/to-csv';
import { answerInWords, numberIn } from '../assignments/answers';
import type { Marked, MarkedAnswer } from './mark';

export const ANSWERS_FILE = 'answers.csv';

/** By the id of the answer. */
export type HandMarks = Record<string, { marks?: number; comment?: string } | undefined>;

const COLUMNS = ['question', 'student', 'answer', 'automatic', 'out_of', 'marks', 'comment', 'remarks', 'answer_id'];

/** Undefined while it waits for the teacher, whose mark takes the place of an automatic one. */
export const marksFor = ({ id, automatic }: MarkedAnswer, byHand: HandMarks): number | undefined =>
  byHand[id]?.marks ?? automatic;

export function totalFor({ answers }: Marked, byHand: HandMarks): number | undefined {
  const total = sum(answers.map((answer) => marksFor(answer, byHand) ?? NaN));
  return Number.isNaN(total) ? undefined : Number(total.toFixed(2));
}

export const waitingIn = (all: Marked[], byHand: HandMarks): MarkedAnswer[] =>
  all.flatMap(({ answers }) => answers).filter((answer) => marksFor(answer, byHand) === undefined);

export function checkRange({ question }: MarkedAnswer, marks: number | undefined, label: string): void {
  if (marks !== undefined && !(marks >= 0 && marks <= question.marks))
    throw new InputError(
      `For ${label}, the marks of the question ${quoted(question.id)} must be a number from 0 to ${question.marks}.`,
    );
}

export function checkHandMarks(all: Marked[], byHand: HandMarks): void {
  for (const { submission, answers } of all)
    for (const answer of answers) checkRange(answer, byHand[answer.id]?.marks, submission.label);
}

/** Question by question, those that need the teacher first. Marks for answers that are no longer here come last. */
export function answersCsv(all: Marked[], byHand: HandMarks): string {
  const byQuestion = (all[0]?.answers ?? []).map((_, i) =>
    all.map(({ submission, answers }) => ({ ...answers[i], label: submission.label })),
  );
  const isAutomatic = (own: MarkedAnswer[]): number => Number(own.every(({ automatic }) => automatic !== undefined));
  const answers = byQuestion.sort((a, b) => isAutomatic(a) - isAutomatic(b)).flat();
  const given = (id: string): CsvRow => [byHand[id]?.marks, byHand[id]?.comment];
  const rows = answers.map(({ id, question, label, answer, automatic, remarks }): CsvRow => [
    ...[question.id, label, answerInWords(question, answer), automatic, question.marks],
    ...[...given(id), remarks.join('\n'), id],
  ]);
  const earlier = Object.keys(byHand).filter((id) => !answers.some((answer) => answer.id === id));
  return toSpreadsheetCsv(COLUMNS, [
    ...rows,
    ...earlier.map((id): CsvRow => ['', '', '', '', '', ...given(id), 'This answer was replaced or taken out.', id]),
  ]);
}

/** Where `all` has no automatic mark for code or text, the table's stands. It is the page's, or the teacher typed there. */
export async function readHandMarks(file: GivenFile, all: Marked[] = []): Promise<HandMarks> {
  const [header, ...rows] = await allRowsOf(plainSource(file));
  const places = ['answer_id', 'marks', 'comment', 'automatic'].map(
    (name) => header?.cells.findIndex((cell) => cell.toLowerCase() === name) ?? -1,
  );
  if (places.slice(0, 3).includes(-1))
    throw new InputError(`${file.path} needs its columns marks, comment and answer_id, as marking wrote them.`);
  const open = new Set(
    waitingIn(all, {}).flatMap(({ id, question }) => (['method', 'text'].includes(question.kind) ? id : [])),
  );
  const byHand: HandMarks = {};
  for (const { line, cells } of rows) {
    const [id, own, comment, automatic] = places.map((place) => unescaped(cells[place]));
    const typed = own || (open.has(id) ? automatic : '');
    const marks = typed.includes('%') ? undefined : numberIn(typed);
    if (typed && marks === undefined)
      throw new InputError(`${file.path}, line ${line}, has ${quoted(typed)} for marks, which is no number.`);
    if (!typed && !comment) continue;
    if (!/^a[\da-f]{12}$/i.test(id)) throw new InputError(`${file.path}, line ${line}, has lost its answer_id.`);
    byHand[id.toLowerCase()] = { marks, comment };
  }
  return byHand;
}
