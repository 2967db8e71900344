// Validates an assignment, and makes the students' copy of it.
import { sum } from '../../core/arrays';
import { InputError, quoted } from '../../core/errors';
import { refuseAt, validated, within, type JsonPath } from '../../experiment/json-file';
import { runKey } from '../../experiment/runs';
import { idInCell } from '../../io/to-csv';
import { stepWithOwnSeeds } from '../classroom/own-seeds';
import { checkAnyStep, checkDistinct, checkedHead, checkFormula, checkText } from '../lessons/checks';
import { isComparison, type FormulaScope } from '../lessons/formula';
import { planStep } from '../lessons/plan';
import { ASSIGNMENT_FORMAT, assignmentSchema, type Assignment, type Check, type Question } from './schema';

const hasKey = ({ questions }: Assignment): boolean => questions.some(({ key }) => key);

const lacksKey = ({ kind, key }: Question): boolean => !key && (kind === 'choice' || kind === 'number');

export const isMarkable = ({ questions }: Assignment): boolean => !questions.some(lacksKey);

export function checkMarkable(assignment: Assignment, name: string): void {
  if (!isMarkable(assignment))
    throw new InputError(`${name} is the students' copy, with no answer key. Give the teacher's.`);
}

export const withoutKey = (assignment: Assignment): Assignment => ({
  ...assignment,
  questions: assignment.questions.map((question) => ({ ...question, key: undefined })),
});

export const totalOf = ({ questions }: Assignment): number => sum(questions.map(({ marks }) => marks));

/** What a hand-in says that a question's answer and its runs were part of. */
export const activityOfQuestion = (assignment: Assignment, { id }: Question): string =>
  `assignment ${assignment.id}/${id}`;

/** A question as one student gets it. Its runs are portable, so that marking can repeat them exactly. */
export function ownQuestion(assignment: Assignment, question: Question, seed: number): Question {
  const settings = { ...question.settings, arithmetic: 'portable' };
  return stepWithOwnSeeds(assignment, { ...question, settings }, seed);
}

/** Tells whether a student's question has the runs that it had when it was answered. */
export function setupOf(assignment: Assignment, own: Question): string {
  const keys = planStep(assignment, own, {}).runs.flatMap(({ specs }) => specs.map(runKey));
  return idInCell('q', keys.join());
}

/** A slider does nothing if every run ignores its setting, or has a value of its own for it. */
function checkSlidersAct(assignment: Assignment, question: Question): void {
  const { sliders, choose, runs } = question;
  const plans = (choose?.from.map((strategy) => ({ strategy })) ?? [{}]).map((inputs) =>
    planStep(assignment, question, inputs),
  );
  sliders.forEach((key, i) => {
    const acts = plans.some((plan) =>
      plan.runs.some(({ name, specs }) => key in specs[0].settings && !(key in (runs[name].settings ?? {}))),
    );
    if (!acts) refuseAt(['sliders', i], `No run follows this slider: each ignores ${key}, or sets it itself.`);
  });
}

function checkInputsSuit({ kind, sliders, choose, code, runs, show }: Question): void {
  const hasInputs = sliders.length > 0 || choose !== undefined;
  if (kind === 'goal' && !hasInputs) refuseAt([], 'A goal needs sliders or choose, for the student to reach it with.');
  if ((kind === 'number' || kind === 'method') && hasInputs)
    refuseAt([], `A ${kind} is marked on fixed runs, so it takes no sliders or choose.`);
  if (kind === 'number' && Object.keys(runs).length > 0 && show.length === 0)
    refuseAt([], 'It needs show, or students will see nothing of its runs.');
  if (kind !== 'method' && code) refuseAt(['code'], 'Only a question of the kind method takes code.');
}

function checkQuestion(assignment: Assignment, question: Question): void {
  checkInputsSuit(question);
  const scopes = checkAnyStep(assignment, question);
  const [before, after]: FormulaScope[] = [scopes.before, { ...scopes.after, isMarking: true }];
  const checkAll = (path: JsonPath, checks: Check[] = []): void =>
    checks.forEach(({ say, test }, i) => {
      checkText([...path, i, 'say'], say, before);
      checkFormula([...path, i, 'test'], test, after);
      if (!isComparison(test)) refuseAt([...path, i, 'test'], 'It must be a comparison, such as average(mine) > 0.8.');
    });
  checkText(['ask'], question.ask, before);
  checkText(['key', 'why'], question.key?.why, after);
  if (question.kind === 'choice') {
    const { choices, key } = question;
    within(['choices'], () =>
      checkDistinct(
        choices.map((text, i) => checkText([i], text, before)),
        'choices',
      ),
    );
    if (key && !choices.includes(key.answer))
      refuseAt(['key', 'answer'], `It must be one of the choices, word for word, and ${quoted(key.answer)} is not.`);
  }
  if (question.kind === 'number' && question.key) {
    checkText(['key', 'answer'], `[[${question.key.answer}]]`, after);
    if (isComparison(String(question.key.answer)))
      refuseAt(['key', 'answer'], 'It must give a number, and not a comparison.');
  }
  if ('checks' in question) checkAll(['checks'], question.checks);
  if (question.kind === 'method') checkAll(['key', 'checks'], question.key?.checks);
  if (question.kind === 'goal') checkSlidersAct(assignment, question);
  if (question.kind === 'goal')
    within(['key', 'answer'], () => planStep(assignment, question, question.key?.answer ?? {}));
}

export function assignmentFrom(json: unknown): Assignment {
  const assignment = checkedHead(validated(assignmentSchema, json, ASSIGNMENT_FORMAT));
  assignment.questions.forEach((question, i, all) =>
    within(['questions', i], () => {
      if (all.findIndex(({ id }) => id === question.id) < i) refuseAt(['id'], 'An earlier question has the same id.');
      if (hasKey(assignment) && lacksKey(question)) refuseAt([], 'It needs a key with its answer.');
      checkQuestion(assignment, question);
    }),
  );
  return assignment;
}
