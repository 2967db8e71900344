// Made-up hand-ins for the example assignment.
import { readFileSync } from 'node:fs';
import { version } from '../../../package.json';
import { assignmentFrom, ownQuestion } from '../../../src/teaching/assignments/assignment';
import { runIdOf } from '../../../src/teaching/classroom/hand-in';
import { handInCsv } from '../../../src/teaching/classroom/hand-in-file';
import { seedOf } from '../../../src/teaching/classroom/own-seeds';
import { planStep } from '../../../src/teaching/lessons/plan';

export const EXAMPLE_FILE = 'examples/assignment.json';
export const exampleJson = () => JSON.parse(readFileSync(EXAMPLE_FILE, 'utf8'));
export const example = assignmentFrom(exampleJson());

/** The row that the page writes for the run of the question `first`. */
export function claimOf(name, figures) {
  const [spec] = planStep(example, ownQuestion(example, example.questions[1], seedOf(name)), {}).runs[0].specs;
  const run = {
    strategy: 'ft',
    metric: 'accuracy',
    backend: 'wasm-simd',
    seed: spec.seed,
    run: runIdOf(spec),
    version,
  };
  return { kind: 'run', activity: 'assignment example/first', ...run, ...figures };
}

/** `answers` are by the question's id. */
export function handIn(student, answers, { seed = seedOf(student), runs = [], ...common } = {}) {
  const rows = Object.entries(answers).map(([id, answer]) => ({
    kind: 'answer',
    activity: `assignment example/${id}`,
    answer,
    seed,
  }));
  const shared = {
    student,
    sitting: `s${seedOf(student)}`,
    time: '2027-01-10T10:00:00.000Z',
    hand_in_format: 1,
    ...common,
  };
  return handInCsv([...runs, ...rows, { kind: 'note' }].map((row) => ({ ...row, ...shared })));
}
