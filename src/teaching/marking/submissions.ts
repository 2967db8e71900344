// Sorts hand-ins into one submission for each student, and finds what was copied.
import { commonest, groupBy } from '../../core/arrays';
import { count } from '../../core/text';
import { activityOfQuestion } from '../assignments/assignment';
import type { Assignment } from '../assignments/schema';
import type { HandInRow } from '../classroom/hand-in';
import type { HandIn } from '../classroom/hand-in-file';
import { plainName, seedOf, wordsOf } from '../classroom/own-seeds';
import { ofKind } from '../classroom/roster';

export interface GivenAnswer {
  text: string;
  /** The seed that it is marked on. */
  seed: number;
  /** What its question's runs were when it was given, if that is known. */
  setup?: string;
  /** The runs that the same file claims for its question. */
  claims: HandInRow[];
}

export interface Submission {
  name: string;
  /** The number, login or email address that the student typed. */
  id: string;
  /** The name, with the id if another student has that name too. */
  label: string;
  /** Those of each way in which the student spelt their name. */
  ownSeeds: number[];
  /** By the question's id. */
  answers: Map<string, GivenAnswer>;
  /** Every run in its files. */
  runs: HandInRow[];
  /** For the teacher alone. */
  notes: string[];
}

/** What one press of Hand in saved. A class's exported rows hold many. */
interface Attempt {
  file: string;
  name: string;
  id: string;
  sitting: string;
  firstName: string;
  /** Of the name in this file. */
  ownSeed: number;
  time: string;
  rows: HandInRow[];
}

const distinct = <Value>(values: Value[]): Value[] => [...new Set(values)];

/** The earliest first. */
function attemptsIn(handIns: HandIn[]): Attempt[] {
  const all = handIns.flatMap(({ file, rows }) =>
    groupBy(rows, ({ student, sitting }) => `${student} ${sitting}`).map((own): Attempt => {
      const last = ofKind(own, 'note').at(-1) ?? own[0];
      const [name, id, sitting, time] = [last.student, last.student_id, last.sitting, last.time].map((cell) =>
        String(cell ?? ''),
      );
      return {
        file,
        name,
        id,
        sitting,
        firstName: String(last.first_saved_as ?? name),
        ownSeed: seedOf(name),
        time,
        rows: own,
      };
    }),
  );
  return all.sort((a, b) => a.time.localeCompare(b.time));
}

/**
 * Within a sitting a student may correct their name or their id, and the later one stands. With both changed, or no id,
 * a corrected name cannot be told from a file that was saved again for a friend, so those stay apart.
 */
function corrected(attempt: Attempt, all: Attempt[]): Attempt {
  const isSame = ({ sitting, name, id, firstName }: Attempt): boolean =>
    sitting === attempt.sitting &&
    (plainName(name) === plainName(attempt.name) ||
      (id !== '' &&
        id === attempt.id &&
        plainName(firstName) !== plainName(name) &&
        plainName(firstName) === plainName(attempt.firstName)));
  const { name, id } = all.findLast(isSame) ?? attempt;
  return { ...attempt, name, id: id || attempt.id };
}

/** On another device a student may type their name without its accents, or the other way round. */
function respelt(attempt: Attempt, all: Attempt[]): Attempt {
  const isSame = ({ id, name }: Attempt): boolean =>
    id !== '' && id.toLowerCase() === attempt.id.toLowerCase() && wordsOf(name).join() === wordsOf(attempt.name).join();
  return { ...attempt, name: (all.findLast(isSame) ?? attempt).name };
}

/** Attempts under one name are one student's, unless they have different ids. */
function byStudent(attempts: Attempt[]): Attempt[][] {
  return groupBy(attempts, ({ name }) => plainName(name)).flatMap((own) =>
    distinct(own.flatMap(({ id }) => id.toLowerCase() || [])).length > 1
      ? groupBy(own, ({ id }) => id.toLowerCase())
      : [own],
  );
}

function submissionOf(attempts: Attempt[], assignment: Assignment): Submission {
  const { name } = attempts[attempts.length - 1];
  const [answers, notes] = [new Map<string, GivenAnswer>(), [] as string[]];
  const rowsFor = ({ rows }: Attempt): HandInRow[] =>
    ofKind(rows, 'answer').filter(({ activity }) => String(activity).startsWith(`assignment ${assignment.id}/`));
  const answering = attempts.filter((attempt) => rowsFor(attempt).length > 0);
  for (const attempt of answering) {
    for (const { activity, answer = '', seed = attempt.ownSeed, run: setup } of rowsFor(attempt)) {
      const question = assignment.questions.find((each) => activityOfQuestion(assignment, each) === activity);
      const claims = ofKind(attempt.rows, 'run').filter((run) => run.activity === activity);
      if (question)
        answers.set(question.id, { text: String(answer), seed: Number(seed), setup: setup?.toString(), claims });
      else notes.push(`It answers ${String(activity).replace(/.*\//, '')}, which is no question of this assignment.`);
    }
  }
  const times = distinct(answering.map(({ time }) => time)).length;
  const files = (some: Attempt[]): string => distinct(some.map(({ file }) => file)).join(', ');
  if (times === 0) notes.push(`There is no answer to this assignment in ${files(attempts)}.`);
  if (times > 1)
    notes.push(
      `There are ${count(times, 'attempt')} (${files(answering)}). The latest answer to each question counts.`,
    );
  if (distinct(answering.map(({ sitting }) => sitting)).length > 1 && answering.some(({ id }) => !id))
    notes.push('They are from different sittings and lack an id, so check that they are by one person.');
  const typed = attempts.flatMap(({ rows }) => ofKind(rows, 'note')).at(-1)?.answer;
  if (typed) notes.push(`Their note says: ${typed}`);
  const id = attempts.findLast((attempt) => attempt.id)?.id ?? '';
  const runs = attempts.flatMap(({ rows }) => ofKind(rows, 'run'));
  return {
    name,
    id,
    label: name,
    ownSeeds: attempts.map(({ ownSeed }) => ownSeed),
    answers,
    runs,
    notes: distinct(notes),
  };
}

/** A seed that is not the name's own stands, since the name may have been corrected, unless it is someone else's too. */
function withOwnSeeds(own: Submission, all: Submission[]): Submission {
  const others = all.filter((other) => other !== own);
  const notes = new Set(own.notes);
  const answers = [...own.answers].map(([id, answer]): [string, GivenAnswer] => {
    if (own.ownSeeds.includes(answer.seed)) return [id, answer];
    const owner =
      others.find(({ ownSeeds }) => ownSeeds.includes(answer.seed)) ??
      others.find((other) => [...other.answers.values()].some(({ seed }) => seed === answer.seed));
    notes.add(
      owner
        ? `It has the seed of ${owner.label}, so it may be a copy, and is marked on the seed of its own name. If they are one person, take out the earlier file.`
        : "It was begun under another name, and is marked on that name's seed.",
    );
    return [id, owner ? { ...answer, seed: seedOf(own.name), setup: undefined } : answer];
  });
  return { ...own, answers: new Map(answers), notes: [...notes] };
}

export function submissionsOf(handIns: HandIn[], assignment: Assignment): Submission[] {
  const attempts = attemptsIn(handIns).map((attempt, _, each) => corrected(attempt, each));
  const students = byStudent(attempts.map((attempt) => respelt(attempt, attempts)));
  const all = students.map((own) => submissionOf(own, assignment));
  for (const own of all)
    if (all.some((other) => other !== own && plainName(other.name) === plainName(own.name)))
      own.label = `${own.name} (${own.id || 'no id'})`;
  const sittings = students.map((own) => own.map(({ sitting }) => sitting));
  all.forEach((own, i) => {
    const sharing = all.filter((_, j) => j !== i && sittings[j].some((sitting) => sittings[i].includes(sitting)));
    if (sharing.length > 0)
      own.notes.push(
        `Its file comes from the same sitting as that of ${sharing.map(({ label }) => label).join(', ')}.`,
      );
  });
  return all
    .map((own) => withOwnSeeds(own, all))
    .sort((a, b) => a.label.localeCompare(b.label, undefined, { numeric: true }));
}

/** The ids of the assignments that some hand-ins answer, the commonest first. */
export const assignmentsAnswered = (handIns: HandIn[]): string[] =>
  commonest(
    handIns.flatMap(({ rows }) =>
      ofKind(rows, 'answer').flatMap(({ activity }) => /^assignment (.+)\//.exec(String(activity))?.[1] ?? []),
    ),
  );
