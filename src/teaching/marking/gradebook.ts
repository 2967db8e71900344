// The tables of marks that Canvas and Moodle import.
import { count } from '../../core/text';
import { toSpreadsheetCsv } from '../../io/to-csv';
import { totalOf } from '../assignments/assignment';
import type { Assignment } from '../assignments/schema';
import { wordsOf } from '../classroom/own-seeds';
import { marksFor, totalFor, type HandMarks } from './by-hand';
import { personOf, type Person } from './class-list';
import type { Marked } from './mark';

interface Entry {
  person: Person;
  marked: Marked;
  /** Absent while an answer waits for the teacher. */
  total?: number;
}

/** Canvas knows the first five by their places. */
function canvasCsv(assignment: Assignment, entries: Entry[]): string {
  return toSpreadsheetCsv(
    ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', assignment.title],
    [
      ['Points Possible', '', '', '', '', totalOf(assignment)],
      ...entries.map(({ person: { name, canvasId, number, login, section }, total }) => [
        name,
        canvasId,
        number,
        login ?? number,
        section,
        total,
      ]),
    ],
  );
}

/** Moodle finds people by one column, and a row with nothing there spoils the import. */
function moodleColumn(entries: Entry[]): [heading: string, idOf: (person: Person) => string | undefined] {
  const emailOf = ({ login }: Person): string | undefined => (login?.includes('@') ? login : undefined);
  const columns: ReturnType<typeof moodleColumn>[] = [
    ['Email address', emailOf],
    ['ID number', ({ number }) => number],
    ['Username', ({ login }) => login],
  ];
  const coverage = ([, idOf]: (typeof columns)[number]): number => entries.filter(({ person }) => idOf(person)).length;
  return columns.sort((a, b) => coverage(b) - coverage(a))[0];
}

const keyOf = ({ canvasId, number, login }: Person): string | undefined => (canvasId ?? login ?? number)?.toLowerCase();

/** The files, which have only students whose marks are complete, and notes on whoever else is left out. */
export function gradebooks(
  assignment: Assignment,
  all: Marked[],
  byHand: HandMarks,
  list?: Person[],
): { files: Record<string, string>; notes: string[] } {
  const notes: string[] = [];
  const leaveOut = ({ submission }: Marked, cause: string): [] => (
    notes.push(`${submission.label}: It is in no gradebook, since ${cause}.`),
    []
  );
  const matched = all.flatMap((marked): Entry[] => {
    const person = personOf(marked.submission, list);
    if (typeof person === 'string') return leaveOut(marked, person);
    const { name, label } = marked.submission;
    if (wordsOf(name).join() !== wordsOf(person.name).join())
      notes.push(`${label}: By its id, it is taken to be from ${person.name}.`);
    return [{ person, marked, total: totalFor(marked, byHand) }];
  });
  const entries = matched.flatMap((entry) => {
    const twin = matched.find(
      (other) => other !== entry && keyOf(entry.person) && keyOf(other.person) === keyOf(entry.person),
    );
    return twin ? leaveOut(entry.marked, `${twin.marked.submission.label} is the same person there`) : entry;
  });
  const [heading, idOf] = moodleColumn(entries);
  const names = (people: Person[]): string => people.map(({ name }) => name).join('; ');
  const unknown = entries.map(({ person }) => person).filter((person) => !idOf(person));
  if (unknown.length > 0)
    notes.push(
      `moodle.csv lacks ${count(unknown.length, 'student')} with no ${heading}. A class list can give that: ${names(unknown)}.`,
    );
  const absent = list?.filter((person) => !matched.some((entry) => entry.person === person)) ?? [];
  if (absent.length > 0)
    notes.push(
      `No hand-in was found for ${count(absent.length, 'person', 'people')} in the class list: ${names(absent)}.`,
    );

  const complete = entries.filter(({ total }) => total !== undefined);
  const summary = ({ answers }: Marked): string =>
    answers
      .map((answer) =>
        `${answer.title}: ${marksFor(answer, byHand)} of ${answer.question.marks}. ${byHand[answer.id]?.comment ?? ''}`.trim(),
      )
      .join(' ');
  const moodle = toSpreadsheetCsv(
    [heading, 'Full name', assignment.title, `${assignment.title} (Feedback)`],
    complete
      .filter(({ person }) => idOf(person))
      .map(({ person, marked, total }) => [idOf(person), person.name, total, summary(marked)]),
  );
  return { files: { 'canvas.csv': canvasCsv(assignment, complete), 'moodle.csv': moodle }, notes };
}
