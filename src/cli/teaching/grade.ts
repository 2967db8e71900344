// Marks an assignment. The command has no sandbox, so it never runs a student's code.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/errors';
import { count } from '../../core/text';
import type { Dataset } from '../../datasets/dataset';
import { experimentFrom } from '../../experiment/experiment-file';
import type { GivenFile } from '../../io/sources';
import { fileStore, writeAtomically } from '../../persistence/files';
import { RunStore } from '../../persistence/run-store';
import { checkMarkable } from '../../teaching/assignments/assignment';
import type { Assignment } from '../../teaching/assignments/schema';
import { readHandIns } from '../../teaching/classroom/hand-in-file';
import {
  ANSWERS_FILE,
  checkHandMarks,
  readHandMarks,
  totalFor,
  waitingIn,
  type HandMarks,
} from '../../teaching/marking/by-hand';
import { readClassList } from '../../teaching/marking/class-list';
import { ASSIGNMENT_FILE, filesOf, notesOf, type Marking } from '../../teaching/marking/files';
import { markAll, type Marked } from '../../teaching/marking/mark';
import { Repeater } from '../../teaching/marking/repeater';
import { assignmentsAnswered, submissionsOf } from '../../teaching/marking/submissions';
import { recordedData } from '../data';
import { blobOf, filesAt } from '../given-files';
import { nodePool } from '../node/pool';
import { OwnFiles } from '../own-files';
import { stageReporter } from '../progress';
import { print, warn } from '../terminal';
import { assignmentAt } from './materials';

interface GradeFlags {
  assignment: string;
  classList?: string;
  data?: string[];
  everyRun?: boolean;
  jobs?: number;
  out: string;
}

const fileAt = async (path: string): Promise<GivenFile> => ({ path, blob: await blobOf(path) });

async function datasetOf(assignment: Assignment, paths?: string[]): Promise<Dataset | undefined> {
  const { data } = experimentFrom({ data: assignment.data }).experiment;
  return data && recordedData(data, `Give ${data.name} with --data.`, paths);
}

async function handMarksIn(out: string, all?: Marked[]): Promise<HandMarks> {
  const path = join(out, ANSWERS_FILE);
  return existsSync(path) ? readHandMarks(await fileAt(path), all) : {};
}

function checkFolder(out: string, { id }: Assignment): void {
  const path = join(out, ASSIGNMENT_FILE);
  const earlier = existsSync(path) ? readFileSync(path, 'utf8') : id;
  if (earlier !== id)
    throw new InputError(`--out ${out} holds the marks of ${earlier}. Choose another folder for ${id}.`);
}

function printSummary(marking: Marking, refusals: string[], out: string): void {
  const { all, byHand } = marking;
  const notes = [...refusals.map((refusal) => `Not marked: ${refusal}`), ...notesOf(marking)];
  if (notes.length > 0) print(`To look at:\n${notes.map((note) => `  ${note}`).join('\n')}\n`);
  const complete = all.filter((marked) => totalFor(marked, byHand) !== undefined);
  print(
    `Fully marked: ${complete.length} of ${count(all.length, 'student')}. The gradebooks and the feedback are in ${out}.`,
  );
  const waiting = waitingIn(all, byHand);
  if (waiting.length > 0)
    print(
      `Until you mark ${count(waiting.length, 'more answer')}, the gradebooks leave the others out. Fill in the column marks of ${join(out, ANSWERS_FILE)}, and repeat this command.`,
    );
  if (waiting.some(({ question }) => question.kind === 'method'))
    print("Students' code runs only in the page's sandbox. To have it checked, mark in the page instead.");
}

export async function grade(paths: string[], flags: GradeFlags): Promise<void> {
  const { out, everyRun } = flags;
  const assignment = await assignmentAt(flags.assignment);
  checkMarkable(assignment, flags.assignment);
  const list = flags.classList === undefined ? undefined : await readClassList(await fileAt(flags.classList));
  const { handIns, refusals } = await readHandIns((await Promise.all(paths.map(filesAt))).flat());
  if (handIns.length === 0) throw new InputError(['There is no hand-in that can be read.', ...refusals].join('\n'));
  const answered = assignmentsAnswered(handIns);
  if (answered.length > 0 && !answered.includes(assignment.id))
    throw new InputError(`These hand-ins answer ${answered.join(', ')}, and not ${assignment.id}.`);
  checkFolder(out, assignment);
  // A mistake in the table is better met before the wait.
  await handMarksIn(out);

  const submissions = submissionsOf(handIns, assignment);
  const [folder, pool, dataset] = [new OwnFiles(out), nodePool(flags.jobs), await datasetOf(assignment, flags.data)];
  const runs = new RunStore(fileStore(join(out, '.runs')), {
    prefix: '',
    nameOf: String,
    keyOf: String,
    skipsBad: true,
  });
  const report = stageReporter('Training their runs again');
  warn(`Marking ${assignment.title} for ${count(submissions.length, 'student')}…`);
  await folder.locked(async () => {
    const onProgress = (done: number): void => report(done / submissions.length);
    const all = await markAll(submissions, assignment, new Repeater({ pool, runs, dataset }), {
      everyRun,
      onProgress,
    }).finally(() => pool.close());
    const marking = { assignment, all, list, byHand: await handMarksIn(out, all) };
    checkHandMarks(all, marking.byHand);
    const { [ANSWERS_FILE]: answers, ...files } = filesOf(marking);
    await folder.write(files);
    // The page of a student who is no longer here must not be sent out.
    await folder.remove(
      readdirSync(join(out, 'feedback'))
        .map((name) => `feedback/${name}`)
        .filter((name) => !(name in files)),
    );
    // The teacher edits this one, and all their marks are in its new text.
    await writeAtomically(join(out, ANSWERS_FILE), answers);
    printSummary(marking, refusals, out);
  });
}
