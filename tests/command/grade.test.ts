import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { seedOf } from '../../src/teaching/classroom/own-seeds';
import { fileWith, lab, rowsOf, scratch, textOf } from '../support/command';
import { claimOf, EXAMPLE_FILE, exampleJson, handIn } from '../support/teaching/hand-ins';

const OLD = 'tests/fixtures/formats/1/hand-in.csv';
const [RIGHT, WRONG] = ['Only the newest task', 'All the tasks so far'];

/** Each student's true scores, from `run`, which shares nothing with marking but the training. */
async function scoresOf(names) {
  const out = scratch();
  const settings = '--set tasks=2 --set curvePoints=0 --set arithmetic=portable';
  await lab(`run --preset points --strategies ft ${settings} --seeds ${names.map(seedOf).join()}`, ['--out', out]);
  const [cells, summary] = ['scores.csv', 'summary.csv'].map((file) =>
    rowsOf(out, file).filter(({ metric }) => metric === 'accuracy'),
  );
  return (name) => {
    const { average, current, bwt } = summary.find(({ seed }) => seed === seedOf(name));
    const { value } = cells.find(
      ({ seed, after_task, on_task }) => seed === seedOf(name) && after_task === 1 && on_task === 1,
    );
    return { first: value, figures: { average, current, bwt } };
  };
}

test('sixty hand-ins get the marks that were worked out beforehand', async () => {
  const ordinary = Array.from({ length: 48 }, (_, i) => `Student ${i}`);
  const special = ['Edited', 'Original', 'Copier', 'Twice', 'Zoë Ångström', '=1+1', 'On a GPU', 'Over budget', 'Coder'];
  const truth = await scoresOf([...ordinary, ...special]);
  const [folder, out] = [scratch(), scratch()];
  const idOf = (name) => `${seedOf(name)}@example.org`;
  const save = (name, answers, more, file = `${seedOf(name)}.csv`) => {
    const runs = [claimOf(name, truth(name).figures)];
    writeFileSync(join(folder, file), handIn(name, answers, { student_id: idOf(name), runs, ...more }));
  };
  const good = (name) => ({ cause: RIGHT, first: truth(name).first.toFixed(2) });

  // The choice is worth 1, the number 2, the goal 3, the method 2 and the text 2.
  const expected = {};
  ordinary.forEach((name, i) => {
    const { first } = truth(name);
    const numbers = [
      first.toFixed(2),
      `${Math.round(100 * first)}%`,
      (first - 0.009).toFixed(3).replace('.', ','),
      (first - 0.02).toFixed(2),
    ];
    save(name, {
      cause: i % 3 ? RIGHT : WRONG,
      first: numbers[i % 4],
      ...(i < 12 && { buffer: `buffer=${i % 2 ? 100 : 0}` }),
      ...(i < 6 && { words: `Text ${i}` }),
    });
    expected[name] = (i % 3 ? 1 : 0) + (i % 4 < 3 ? 2 : 0) + (i < 12 && i % 2 ? 3 : 0) + (i < 6 ? i % 3 : 0);
  });
  save(
    'Edited',
    { cause: RIGHT, first: '0.11' },
    { runs: [claimOf('Edited', { ...truth('Edited').figures, average: 0.99 })] },
  );
  save('Original', good('Original'));
  const copy = textOf(folder, `${seedOf('Original')}.csv`)
    .replaceAll('Original', 'Copier')
    .replaceAll(idOf('Original'), idOf('Copier'));
  writeFileSync(join(folder, 'copy.csv'), copy);
  expect(Math.abs(truth('Original').first - truth('Copier').first)).toBeGreaterThan(0.015);
  save('Twice', good('Twice'), { time: '2027-01-11T09:00:00.000Z' }, 'a second.csv');
  save('Twice', { cause: WRONG, first: '0', buffer: 'buffer=100' }, {}, 'b first.csv');
  for (const name of ['Zoë Ångström', '=1+1']) save(name, good(name));
  // Its runs from the Lab were on a GPU, and so have other scores than this machine's.
  const elsewhere = { ...claimOf('On a GPU', { average: 0.6 }), activity: 'lab', backend: 'webgpu' };
  save('On a GPU', good('On a GPU'), { runs: [claimOf('On a GPU', truth('On a GPU').figures), elsewhere] });
  save('Over budget', { buffer: 'buffer=300' });
  const trace = join(scratch(), 'ran');
  save('Coder', { freeze: `import { writeFileSync } from 'node:fs';\nwriteFileSync(${JSON.stringify(trace)}, '');` });
  writeFileSync(join(folder, 'cut.csv'), handIn('Cut', { cause: RIGHT, first: '0.9' }).slice(0, -70));
  cpSync(OLD, join(folder, 'old.csv'));
  Object.assign(expected, {
    Edited: 1,
    Original: 3,
    Copier: 1,
    Twice: 6,
    'Zoë Ångström': 3,
    "'=1+1": 3,
    'On a GPU': 3,
  });
  Object.assign(expected, { 'Over budget': 0, Coder: 0.5, 'Student of 0.1.0': 0 });
  expect(readdirSync(folder)).toHaveLength(60);

  const grade = () => lab('grade', [folder, '--assignment', EXAMPLE_FILE, '--out', out]);
  const table = (name) => Papa.parse(textOf(out, name), { header: true, skipEmptyLines: true }).data;
  const { status, stdout } = await grade();
  expect([status, stdout]).toEqual([0, expect.stringContaining('Until you mark 7 more answers')]);
  expect(stdout).toMatch(/Not marked: \S+cut.csv.* cut short/);
  expect(readdirSync(join(trace, '..'))).toEqual([]);
  expect(table('canvas.csv').map(({ Student }) => Student)).not.toContain('Student 0');

  // The teacher's spreadsheet saves it with semicolons and decimal commas.
  const marksOf = ({ answer, automatic }) => (automatic ? '' : answer.startsWith('Text') ? answer.at(-1) % 3 : '0,5');
  const typed = table('answers.csv').map((row) => ({
    ...row,
    marks: marksOf(row),
    comment: row.automatic ? '' : 'See <me>.',
  }));
  writeFileSync(join(out, 'answers.csv'), Papa.unparse(typed, { delimiter: ';' }));
  expect((await grade()).stdout).toContain('Fully marked: 58 of 58 students');

  const totals = (file, name) =>
    Object.fromEntries(table(file).map((row) => [row[name], Number(row['An example assignment'])]));
  expect(totals('canvas.csv', 'Student')).toEqual({ 'Points Possible': 10, ...expected });
  const { 'Student of 0.1.0': _, ...withIds } = expected;
  expect(totals('moodle.csv', 'Full name')).toEqual(withIds);
  const noted = table('marks.csv').filter(({ notes }) => notes);
  expect(Object.fromEntries(noted.map(({ student, notes }) => [student, notes]))).toEqual({
    Edited: expect.stringContaining('does not repeat: the file has 0.99 for the average'),
    Original: 'Its file comes from the same sitting as that of Copier.',
    Copier: expect.stringContaining('It has the seed of Original'),
    Twice: expect.stringContaining('There are 2 attempts'),
    'Over budget': expect.stringContaining('may be 100 at most'),
    'Student of 0.1.0': expect.stringContaining('no answer to this assignment'),
  });
  expect(readdirSync(join(out, 'feedback'))).toHaveLength(58);
  expect(textOf(out, 'feedback/Student-1.html')).toMatch(/Student 1: 7 of 10[^]*See &#60;me&#62;/);
  expect(textOf(out, 'feedback/Copier.html')).not.toContain('Original');

  rmSync(join(folder, 'copy.csv'));
  await grade();
  expect(readdirSync(join(out, 'feedback'))).toHaveLength(57);
  expect((await lab('grade --assignment homework-1', [OLD, '--out', out])).stderr).toContain(
    'holds the marks of example',
  );
});

test("with --every-run, an edited run of 0.1.0 is named, and one from a GPU is not said to be anyone's fault", async () => {
  const honest = readFileSync(OLD, 'utf8');
  const { average } = Papa.parse(honest, { header: true }).data[0];
  const edited = honest
    .replace(average, '0.987')
    .replaceAll('Student of 0.1.0', 'Edited')
    .replaceAll(/,s[\da-f]{8},/g, ',s1,');
  const onGpu = edited
    .replaceAll('Edited', 'On a GPU')
    .replaceAll(/wasm[\w-]+/g, 'webgpu')
    .replaceAll(',s1,', ',s2,');
  const out = scratch();
  await lab('grade --every-run --jobs 1', [
    OLD,
    fileWith('a.csv', edited),
    fileWith('b.csv', onGpu),
    '--assignment',
    EXAMPLE_FILE,
    '--out',
    out,
  ]);
  expect(rowsOf(out, 'marks.csv').map(({ notes }) => notes.split('\n').slice(1))).toEqual([
    [expect.stringMatching(/^In lab: .* the file has 0.987 for the average/)],
    expect.arrayContaining([expect.stringMatching(/cannot be confirmed.* on webgpu, which can round otherwise/)]),
    [],
  ]);
});

test('no answer key is in a class folder, built in or given, and its copy cannot be marked with', async () => {
  const json = exampleJson();
  for (const { id, key } of json.questions) key.why = `The secret of the teacher about ${id}.`;
  const folder = join(scratch(), 'class');
  await lab('class --lesson class-1 --assignment homework-1', [
    fileWith('mine.json', JSON.stringify(json)),
    '--out',
    folder,
  ]);
  const texts = readdirSync(folder, { recursive: true })
    .filter((name) => /\.(js|json|html)(\.gz)?$/.test(name))
    .map((name) => String((name.endsWith('.gz') ? gunzipSync : String)(readFileSync(join(folder, name)))));
  const questions = [
    json,
    ...readdirSync('assignments').map((name) => JSON.parse(textOf('assignments', name))),
  ].flatMap((each) => each.questions);
  const has = (words) =>
    texts.some((text) => text.includes(words.match(/[\w ,]+/g).sort((a, b) => b.length - a.length)[0]));
  expect(questions.filter(({ ask }) => !has(ask))).toEqual([]);
  expect(questions.filter(({ key }) => key.why && has(key.why))).toEqual([]);
  const { assignments } = JSON.parse(textOf(folder, 'class.json'));
  expect(assignments.map(({ id, questions }) => [id, questions.some(({ key }) => key)])).toEqual([
    ['homework-1', false],
    ['example', false],
  ]);

  const students = fileWith('students.json', JSON.stringify(assignments[1]));
  expect(await lab('grade', [OLD, '--assignment', students, '--out', scratch()])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("is the students' copy"),
  });
});
