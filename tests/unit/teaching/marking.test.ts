import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { numberIn } from '../../../src/teaching/assignments/answers';
import { ownQuestion, setupOf } from '../../../src/teaching/assignments/assignment';
import { readHandIns } from '../../../src/teaching/classroom/hand-in-file';
import { seedOf } from '../../../src/teaching/classroom/own-seeds';
import { answersCsv, checkHandMarks, readHandMarks } from '../../../src/teaching/marking/by-hand';
import { readClassList } from '../../../src/teaching/marking/class-list';
import { filesOf, notesOf } from '../../../src/teaching/marking/files';
import { markAll } from '../../../src/teaching/marking/mark';
import { submissionsOf } from '../../../src/teaching/marking/submissions';
import { example, handIn } from '../../support/teaching/hand-ins';

const file = (path, text) => ({ path, blob: new Blob([text]) });
const submitted = async (...csvs) =>
  submissionsOf((await readHandIns(csvs.map((csv, i) => file(`${i}.csv`, csv)))).handIns, example);
/** These answers need no run. */
const marked = async (...csvs) => markAll(await submitted(...csvs), example, { concurrency: 1 });
const RIGHT = { cause: 'Only the newest task' };
const LATER = '2027-02-01T00:00:00.000Z';

test.each([
  ['0.25', 0.25],
  [' −0,4 ', -0.4],
  ['- .5', -0.5],
  ['45 %', 0.45],
  ['0,125', 0.125],
  ['1e-2', 0.01],
  ['1,500', undefined],
  ['0.4 or 0.5', undefined],
  ['', undefined],
])('the answer %j is %s', (text, number) => expect(numberIn(text)).toBe(number));

test('a choice is the same with a space of another kind', async () => {
  const [{ answers }] = await marked(handIn('Ana', { cause: 'Only the newest\u00a0task' }));
  expect(answers[0].automatic).toBe(1);
});

describe('who a hand-in is from', () => {
  const brief = (all) => all.map(({ label, id, answers }) => [label, id, answers.get('cause').seed]);

  test('a corrected name keeps its seed, and takes the place of the earlier file', async () => {
    const same = { sitting: 's1', seed: seedOf('Ana'), student_id: '7' };
    const all = await submitted(
      handIn('Ana', RIGHT, same),
      handIn('Anna Li', RIGHT, { ...same, first_saved_as: 'Ana', time: LATER }),
    );
    expect(brief(all)).toEqual([['Anna Li', '7', seedOf('Ana')]]);
  });

  test("a file saved again under a friend's name costs its author nothing, and is marked on the friend's seed", async () => {
    const same = { sitting: 's1', seed: seedOf('Ana') };
    const all = await submitted(
      handIn('Ana', RIGHT, same),
      handIn('Bo', RIGHT, { ...same, first_saved_as: 'Ana', time: LATER }),
    );
    expect(brief(all)).toEqual([
      ['Ana', '', seedOf('Ana')],
      ['Bo', '', seedOf('Bo')],
    ]);
  });

  test('a name that is spelt otherwise on another device is one student, and each answer keeps its seed', async () => {
    const [{ answers }, ...others] = await submitted(
      handIn('Zoë Müller', RIGHT, { student_id: '7' }),
      handIn('Muller Zoe', { words: 'Because' }, { student_id: '7', time: LATER }),
    );
    expect([others, [...answers.values()].map(({ seed }) => seed)]).toEqual([
      [],
      ['Zoë Müller', 'Muller Zoe'].map(seedOf),
    ]);
  });

  test('namesakes are told apart by their ids, and an id that is corrected in one sitting is not a namesake', async () => {
    const all = await submitted(
      handIn('Li Wei', RIGHT, { sitting: 's1', student_id: '1' }),
      handIn('Li Wei', RIGHT, { sitting: 's2', student_id: '22' }),
      handIn('li wei', RIGHT, { sitting: 's2', student_id: '2', time: LATER }),
    );
    expect(all.map(({ label }) => label)).toEqual(['Li Wei (1)', 'li wei (2)']);
  });
});

describe('the gradebooks', () => {
  const CANVAS = `Student,ID,SIS User ID,SIS Login ID,Section,Quiz (55),Current Score
    Points Possible,,,,,5.00,(read only)
"Ångström, Zoë",101,0007,zoe,Lab A,4,80
"Li, Wei",102,0008,wli,Lab A,,
"Li, Wei",103,0009,wli2,Lab B,,
"Absent, Al",104,0010,al,Lab B,,`;
  const MOODLE = `"First name",Surname,"ID number",Institution,Department,"Email address","Course total (Real)"
Zoë,Ångström,0007,,,Zoe@example.org,-
Wei,Li,0008,,,wli@example.org,-`;
  const withList = async (list, ...csvs) => {
    const marking = {
      assignment: example,
      all: await marked(...csvs),
      byHand: {},
      list: await readClassList(file('list.csv', list)),
    };
    return {
      notes: notesOf(marking),
      rows: (name) => Papa.parse(filesOf(marking)[name], { skipEmptyLines: true }).data,
    };
  };

  test("Canvas's has its five columns in their order, and its own ids", async () => {
    const { rows, notes } = await withList(
      CANVAS,
      handIn('zoe angstrom', RIGHT),
      handIn('Wei Li', {}, { student_id: 'WLI2' }),
      handIn('Stranger', RIGHT),
    );
    expect(rows('canvas.csv')).toEqual([
      ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', 'An example assignment'],
      ['Points Possible', '', '', '', '', '10'],
      ['Li, Wei', '103', '0009', 'wli2', 'Lab B', '0'],
      ['Ångström, Zoë', '101', '0007', 'zoe', 'Lab A', '1'],
    ]);
    expect(notes.slice(-2)).toEqual([
      expect.stringContaining('Stranger: It is in no gradebook'),
      'No hand-in was found for 2 people in the class list: Li, Wei; Absent, Al.',
    ]);
  });

  test("Moodle's has addresses in the list's own case, and no row without one", async () => {
    const { rows } = await withList(MOODLE, handIn('Z. Ångström', RIGHT, { student_id: 'zoe@example.org' }));
    expect(rows('moodle.csv').map((row) => row.slice(0, 3))).toEqual([
      ['Email address', 'Full name', 'An example assignment'],
      ['Zoe@example.org', 'Zoë Ångström', '1'],
    ]);
  });

  test('a mistyped id gives nobody the marks, even under a name that the list lacks', async () => {
    const { rows } = await withList(CANVAS, handIn('Bob', {}, { student_id: '0007' }), handIn('Zoë Ångström', RIGHT));
    expect(rows('canvas.csv').slice(2)).toEqual([['Ångström, Zoë', '101', '0007', 'zoe', 'Lab A', '1']]);
  });

  test("a name that fits two people, or another person's id, gives nobody the marks", async () => {
    const { rows, notes } = await withList(
      CANVAS,
      handIn('Wei Li', RIGHT),
      handIn('Al Absent', RIGHT, { student_id: '0007' }),
    );
    expect(rows('canvas.csv')).toHaveLength(2);
    expect(notes.join()).toMatch(/its id is that of Ångström, Zoë.*several people/);
  });
});

describe("a teacher's marks", () => {
  test('stay with the answer that they were given to, and in the table when that is replaced', async () => {
    const [before] = await marked(handIn('Ana', { words: 'First try' }));
    const byHand = { [before.answers[4].id]: { marks: 1.5, comment: '=good, "really"' } };
    const after = await marked(handIn('Ana', { words: 'Second try' }));
    const csv = answersCsv(after, byHand);
    expect(Papa.parse(csv, { header: true }).data[0]).toMatchObject({ answer: 'Second try', marks: '' });
    expect(await readHandMarks(file('answers.csv', csv))).toEqual(byHand);
  });

  test("take in the page's marks for code that is not run here", async () => {
    const all = await markAll(await submitted(handIn('Ana', { freeze: 'code' })), example, {
      concurrency: 1,
      load() {},
    });
    const { id } = all[0].answers[3];
    const fromPage = answersCsv(all, {}).replace('code,,2', 'code,2,2');
    expect(await readHandMarks(file('answers.csv', fromPage), all)).toEqual({ [id]: { marks: 2, comment: '' } });
  });

  test('are refused if they are no number, or too many', async () => {
    const all = await marked(handIn('Ana', { words: 'Because' }));
    const typed = (marks) =>
      readHandMarks(file('answers.csv', answersCsv(all, {}).replace('Because,,2,', `Because,,2,${marks}`)));
    await expect(typed('two')).rejects.toThrow('line 2, has "two" for marks');
    const byHand = await typed('20');
    expect(() => checkHandMarks(all, byHand)).toThrow(
      'For Ana, the marks of the question "words" must be a number from 0 to 2',
    );
  });
});

test('an answer to a question whose runs were changed afterwards is left to the teacher', async () => {
  const run = setupOf(example, ownQuestion(example, example.questions[1], seedOf('Ana')));
  const cells = [{ afterTask: 1, onTask: 1, metric: 'accuracy', value: 0.9 }];
  const repeater = { concurrency: 1, repeat: (spec) => ({ spec, cells }) };
  const all = await submitted(handIn('Ana', { first: '0.9' }, { run }));
  const marksWith = async (epochs) =>
    (await markAll(all, { ...example, settings: { ...example.settings, epochs } }, repeater))[0].answers[1].automatic;
  expect([await marksWith(10), await marksWith(3)]).toEqual([2, undefined]);
});

test("a student's words stay text on the page of feedback, and their name in its file's", async () => {
  const all = await marked(handIn('../<b>', { words: '</blockquote><script>boom()</script>' }));
  const [[name, page]] = Object.entries(filesOf({ assignment: example, all, byHand: {} })).slice(-1);
  expect([name, /<script|<b>/.test(page), page.includes('boom()')]).toEqual(['feedback/b.html', false, true]);
});
