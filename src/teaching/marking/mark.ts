import { isInputError, quoted } from '../../core/errors';
import { codeOf } from '../../experiment/runs';
// Marks each answer. A mark rests on runs that are trained here, and never on the scores in a file.
import { idInCell } from '../../io/to-csv';
import type { RunRecord } from '../../results/record';
import { codeIn, inputsIn, numberIn, resultsOf } from '../assignments/answers';
import { ownQuestion, setupOf } from '../assignments/assignment';
import type { Assignment, Question } from '../assignments/schema';
import { runIdOf } from '../classroom/hand-in';
import { seedOf } from '../classroom/own-seeds';
import { exactWords, filled, numberOf, type FormulaScope } from '../lessons/formula';
import { OWN_RUN, planStep, type Plan } from '../lessons/plan';
import { faultIn, notesOnRuns } from './claims';
import type { Repeater } from './repeater';
import type { Submission } from './submissions';

interface Verdict {
  /** Absent if the teacher must mark it. */
  automatic?: number;
  /** For the student, and for the teacher. */
  remarks: string[];
  /** Its remarks are among the teacher's notes too. */
  isNoted?: boolean;
}

export interface MarkedAnswer extends Verdict {
  /** A teacher's mark is kept under this, so that it never passes to a later answer. */
  id: string;
  question: Question;
  /** The question's title and its words, with their numbers filled in. */
  title: string;
  ask: string;
  answer: string;
  /** The key's explanation. */
  why?: string;
}

export interface Marked {
  submission: Submission;
  answers: MarkedAnswer[];
  /** For the teacher alone. */
  notes: string[];
}

/** 0.3 − 0.29 is a little over 0.01. */
const SLACK = 1e-9;
const OUTDATED = "The question's runs have been changed since it was answered, so it is left to the teacher.";

function verdictOn(question: Question, answer: string, scope: FormulaScope): Verdict {
  const ifRight = (isRight: boolean, ...remarks: string[]): Verdict => ({
    automatic: isRight ? question.marks : 0,
    remarks,
  });
  switch (question.kind) {
    case 'text':
      return { remarks: [] };
    case 'choice': {
      // An editor may encode an accent or a space in another way.
      const isChosen = (choice: string): boolean =>
        filled(choice, scope).normalize('NFKC') === answer.normalize('NFKC');
      if (!question.choices.some(isChosen)) return { remarks: ['This is none of the choices as they now read.'] };
      const right = filled(question.key?.answer ?? '', scope);
      return isChosen(right) ? ifRight(true) : ifRight(false, `The right answer is: ${right}`);
    }
    case 'number': {
      const [given, right] = [numberIn(answer), numberOf(String(question.key?.answer), scope)];
      if (!Number.isFinite(right)) return { remarks: ["The key's formula has no value on this seed."] };
      const words = `On your seed it is ${exactWords(right)}, give or take ${question.tolerance}.`;
      if (given === undefined) return { remarks: [`${quoted(answer)} is not one number.`, words] };
      return ifRight(Math.abs(given - right) <= question.tolerance + SLACK, words);
    }
    default: {
      const hidden = question.kind === 'method' ? (question.key?.checks ?? []) : [];
      const results = resultsOf([...question.checks, ...hidden], scope);
      return ifRight(
        results.every(({ passes }) => passes),
        ...results.map(
          ({ say, passes, value }) => `${passes ? 'Met' : 'Not met'}: ${say}${value ? ` (yours: ${value})` : ''}`,
        ),
      );
    }
  }
}

const failed = (failure: string, automatic?: number): Verdict => ({
  automatic,
  remarks: [`It cannot be run. ${failure}`],
  // The fault may be this machine's.
  isNoted: true,
});

/** The plan of an answer's runs, and the verdict if the answer itself cannot be run. */
async function planFor(
  assignment: Assignment,
  question: Question,
  answer: string,
  repeater: Repeater,
): Promise<{ plan: Plan; verdict?: Verdict }> {
  const plan = planStep(assignment, question, {});
  if (answer === '') return { plan, verdict: { automatic: 0, remarks: ['It was not answered.'] } };
  try {
    if (question.kind === 'goal') return { plan: planStep(assignment, question, inputsIn(answer)) };
    if (question.kind !== 'method') return { plan };
    const plugin = await repeater.load(codeIn(answer));
    return plugin
      ? { plan: planStep(assignment, question, {}, plugin) }
      : { plan, verdict: { remarks: ['The code was not run.'] } };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { plan, verdict: failed(error.message, 0) };
  }
}

async function markAnswer(
  assignment: Assignment,
  question: Question,
  submission: Submission,
  repeater: Repeater,
): Promise<{ marked: MarkedAnswer; faults: string[] }> {
  const {
    text: answer = '',
    seed = seedOf(submission.name),
    setup,
    claims = [],
  } = submission.answers.get(question.id) ?? {};
  const own = ownQuestion(assignment, question, seed);
  const { plan, verdict } = await planFor(assignment, own, answer, repeater);
  const runs: Record<string, RunRecord[]> = {};
  // An empty answer has nothing to check.
  for (const { name, specs } of answer === '' ? [] : plan.runs) {
    runs[name] = [];
    for (const spec of specs) runs[name].push(await repeater.repeat(spec));
  }
  const records = Object.values(runs).flat();
  const failure = records.find((record) => record.failure);
  const faults = records.flatMap((record) =>
    claims.flatMap((claim) => (!record.failure && claim.run === runIdOf(record.spec) && faultIn(claim, record)) || []),
  );
  const scope = { settings: plan.settings, runs };
  const isTheirFault = failure && (question.kind === 'goal' || codeOf(failure.spec).length > 0);
  const found =
    verdict ??
    (failure ? failed(failure.failure as string, isTheirFault ? 0 : undefined) : verdictOn(question, answer, scope));
  const isOutdated = answer !== '' && setup !== undefined && setup !== setupOf(assignment, own);
  const { automatic, remarks, isNoted }: Verdict = isOutdated
    ? { remarks: [OUTDATED, ...found.remarks], isNoted: true }
    : found;
  const hasResults = answer !== '' && !failure && (question.kind !== 'method' || OWN_RUN in runs);
  const why = question.key?.why;
  const marked = {
    id: idInCell('a', JSON.stringify([assignment.id, question.id, submission.name, answer])),
    ...{ question, answer, automatic, remarks: [...remarks, ...faults] },
    title: filled(question.title, scope),
    ask: filled(question.ask, scope),
    why: why && (hasResults || !why.includes('[[')) ? filled(why, scope) : undefined,
  };
  return {
    marked,
    faults: [...(isNoted ? remarks.slice(0, 1) : []), ...faults].map((fault) => `In ${question.id}: ${fault}`),
  };
}

interface Options {
  /** Also repeats the runs from the lessons and the Lab. */
  everyRun?: boolean;
  onProgress?: (done: number) => void;
}

export async function markAll(
  submissions: Submission[],
  assignment: Assignment,
  repeater: Repeater,
  { everyRun, onProgress }: Options = {},
): Promise<Marked[]> {
  const all = submissions.map((submission): Marked => ({ submission, answers: [], notes: [...submission.notes] }));
  const queue = all.values();
  let done = 0;
  async function work(): Promise<void> {
    for (const { submission, answers, notes } of queue) {
      for (const question of assignment.questions) {
        const { marked, faults } = await markAnswer(assignment, question, submission, repeater);
        answers.push(marked);
        notes.push(...faults);
      }
      if (everyRun) notes.push(...(await notesOnRuns(submission.runs, repeater)));
      onProgress?.(++done);
    }
  }
  await Promise.all(Array.from({ length: repeater.concurrency }, work));
  return all;
}
