import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { launchOptions } from '../../scripts/chromium';
import { COMMAND, serveSite } from '../../scripts/product';
import { alignColumns } from '../../src/cli/table';
import { answerFrom } from '../../src/teaching/assignments/answers';
import type { Assignment, Question } from '../../src/teaching/assignments/schema';
import { HAND_IN_FORMAT, type HandInRow } from '../../src/teaching/classroom/hand-in';
import { handInCsv } from '../../src/teaching/classroom/hand-in-file';
import { seedOf } from '../../src/teaching/classroom/own-seeds';
import { inScratch } from '../command';

const STUDENTS = 60;

/** Each student's code differs, so none is loaded once for all. */
function answerOf(question: Question, student: string): string {
  if (question.kind === 'goal') return answerFrom(question.key?.answer ?? {});
  if (question.kind === 'method') return [`// ${student}`, ...(question.key?.answer ?? [])].join('\n');
  return question.kind === 'choice' ? question.choices[0] : '0.5';
}

function writeHandIns({ id, questions }: Assignment, folder: string): string[] {
  return Array.from({ length: STUDENTS }, (_, i) => {
    const [student, path] = [`Student ${i}`, join(folder, `${i}.csv`)];
    const answers = questions.map((question): HandInRow => ({
      kind: 'answer',
      activity: `assignment ${id}/${question.id}`,
      answer: answerOf(question, student),
    }));
    const shared = { student, seed: seedOf(student), sitting: `s${i}`, hand_in_format: HAND_IN_FORMAT };
    writeFileSync(path, handInCsv([...answers, { kind: 'note' }].map((row) => ({ ...row, ...shared }))));
    return path;
  });
}

function secondsOfCommand(assignment: string, files: string[]): number {
  const began = performance.now();
  const { status, stderr } = inScratch((out) =>
    spawnSync(process.execPath, [COMMAND, 'grade', ...files, '--assignment', assignment, '--out', out]),
  );
  if (status !== 0) throw new Error(String(stderr));
  return (performance.now() - began) / 1000;
}

/** With the students' code run, if there is any. */
async function secondsOfPage(url: string, assignment: string, files: string[], hasCode: boolean): Promise<number> {
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(900_000);
    await page.goto(`${url}#/runs`);
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      page.getByText('Open a file').first().click(),
    ]);
    const began = performance.now();
    await chooser.setFiles([...files, assignment]);
    if (hasCode) await page.getByLabel("Run the students' code").check();
    await page.getByRole('table', { name: 'Marks' }).waitFor();
    return (performance.now() - began) / 1000;
  } finally {
    await browser.close();
  }
}

export async function markingBenchmark(): Promise<void> {
  const [site, folder] = [await serveSite(), mkdtempSync(join(tmpdir(), 'forgetting-lab-'))];
  try {
    const table = [['assignment', 'the command (s)', 'the page (s)', 'ratio']];
    for (const path of readdirSync('assignments').map((name) => join('assignments', name))) {
      const assignment = JSON.parse(readFileSync(path, 'utf8')) as Assignment;
      const files = writeHandIns(assignment, folder);
      const command = secondsOfCommand(path, files);
      const page = await secondsOfPage(
        site.url,
        path,
        files,
        assignment.questions.some(({ kind }) => kind === 'method'),
      );
      table.push([assignment.id, command.toFixed(0), page.toFixed(0), `${(page / command).toFixed(2)}×`]);
    }
    console.log(`\nMarking ${STUDENTS} hand-ins. Only the page runs their code.\n${alignColumns(table)}`);
  } finally {
    site.stop();
    rmSync(folder, { recursive: true });
  }
}
