// All that marking gives, as the command writes it and the page saves it.
import { ensure } from '../../core/arrays';
import { toSpreadsheetCsv } from '../../io/to-csv';
import { totalOf } from '../assignments/assignment';
import type { Assignment } from '../assignments/schema';
import { ANSWERS_FILE, answersCsv, marksFor, totalFor, type HandMarks } from './by-hand';
import type { Person } from './class-list';
import { feedbackPage } from './feedback';
import { gradebooks } from './gradebook';
import type { Marked } from './mark';

/** Says which assignment a folder of marks is of. */
export const ASSIGNMENT_FILE = '.assignment';

export interface Marking {
  assignment: Assignment;
  all: Marked[];
  byHand: HandMarks;
  list?: Person[];
}

function marksCsv({ assignment, all, byHand }: Marking): string {
  return toSpreadsheetCsv(
    ['student', 'student_id', ...assignment.questions.map(({ id }, i) => `${i + 1} ${id}`), 'total', 'out_of', 'notes'],
    all.map((marked) => [
      ...[marked.submission.label, marked.submission.id],
      ...marked.answers.map((answer) => marksFor(answer, byHand)),
      ...[totalFor(marked, byHand), totalOf(assignment), marked.notes.join('\n')],
    ]),
  );
}

/** Some systems take two names for the same if they differ only in case or in how an accent is encoded. */
export function feedbackFiles({ assignment, all, byHand }: Marking): [string, string][] {
  const uses = new Map<string, number[]>();
  return all.map((marked, i) => {
    const stem =
      marked.submission.label
        .normalize('NFC')
        .match(/[\p{L}\p{M}\p{N}]+/gu)
        ?.join('-')
        .slice(0, 60) ?? 'student';
    const use = ensure(uses, stem.toLowerCase(), () => []).push(i);
    return [`feedback/${stem}${use > 1 ? `_${use}` : ''}.html`, feedbackPage(assignment, marked, byHand)];
  });
}

/** All that the teacher should look at, each with the student's name. */
export const notesOf = ({ assignment, all, byHand, list }: Marking): string[] => [
  ...all.flatMap(({ submission, notes }) => notes.map((note) => `${submission.label}: ${note}`)),
  ...gradebooks(assignment, all, byHand, list).notes,
];

export function filesOf(marking: Marking): Record<string, string> {
  const { assignment, all, byHand, list } = marking;
  return {
    ...gradebooks(assignment, all, byHand, list).files,
    [ASSIGNMENT_FILE]: assignment.id,
    'marks.csv': marksCsv(marking),
    [ANSWERS_FILE]: answersCsv(all, byHand),
    ...Object.fromEntries(feedbackFiles(marking)),
  };
}
