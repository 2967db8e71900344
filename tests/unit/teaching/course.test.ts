import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sum } from '../../../src/core/arrays';
import { fromJson } from '../../../src/experiment/json-file';
import { placeAt } from '../../../src/experiment/links/address';
import { unpacked } from '../../../src/experiment/links/packed';
import { mayDownload } from '../../../src/experiment/runs';
import {
  asOwn,
  builtIn,
  builtInAssignments,
  builtInLessons,
  classes,
  courseTerms,
  oneClass,
} from '../../../src/teaching/course/course';
import { materialFrom, stepsOf } from '../../../src/teaching/course/material';
import { positionAt, startOfLesson } from '../../../src/teaching/course/position';
import { partsOf, patternOf } from '../../../src/teaching/course/terms';
import { planStep } from '../../../src/teaching/lessons/plan';
import { example, exampleJson } from '../../support/teaching/hand-ins';

const lessons = builtInLessons.map(materialFrom);

test('every file is in the course, each class leaves time to talk, and nothing downloads', () => {
  expect(readdirSync('lessons').sort()).toEqual([...lessons.map(({ id }) => `${id}.json`), 'course.json'].sort());
  expect(builtInAssignments.map(({ id }) => id)).toEqual(classes.map(({ assignment }) => assignment));
  for (const ids of [...classes.map((each) => each.lessons), oneClass])
    expect(sum(ids.map((id) => builtInLessons.find((lesson) => lesson.id === id).minutes))).toBeLessThanOrEqual(42);
  const plans = [...lessons, ...builtInAssignments.map(materialFrom)].flatMap((each) =>
    stepsOf(each).map((step) => planStep(each, step, {})),
  );
  expect(mayDownload(plans.flatMap(({ runs }) => runs.flatMap(({ specs }) => specs)))).toBe(false);
});

test('every lesson asks for a prediction, and every question has an answer that is expected', () => {
  const questions = lessons.map(({ steps }) => steps.flatMap(({ question }) => question ?? []));
  expect(questions.filter(({ length }) => length === 0)).toEqual([]);
  expect(questions.flat().filter(({ answers }) => !answers.some(({ usual }) => usual))).toEqual([]);
});

test.each([
  ['the unit', lessons.map(({ id }) => id)],
  ['the one class', oneClass],
])('in %s, a term is in bold in the step where it is first met', (_, ids) => {
  const pattern = patternOf(Object.keys(courseTerms).sort((a, b) => b.length - a.length));
  const termsIn = (texts) => texts.flatMap((text) => [...text.matchAll(pattern)].map(([, term]) => term.toLowerCase()));
  const [explained, early] = [new Set(), []];
  for (const { id, steps } of ids.map((id) => lessons.find((lesson) => lesson.id === id)))
    for (const { text, question, explain } of steps) {
      const prose = [...text, question?.ask ?? '', ...explain.map((remark) => remark.say ?? remark)];
      const parts = partsOf(
        prose.map((words) => words.replace(/\[\[.*?\]\]/g, '')),
        {},
      ).flat();
      for (const term of termsIn(parts.filter(({ style }) => style === 'bold').map((part) => part.text)))
        explained.add(term);
      early.push(
        ...termsIn(parts.map((part) => part.text))
          .filter((term) => !explained.has(term))
          .map((term) => `${id}: ${term}`),
      );
    }
  expect(early).toEqual([]);
});

test('a term has its meaning once, as a whole word, and not where it is being explained', () => {
  const parts = partsOf(['Tasks and multitask `task` tasks.', 'A **head** is a head. C++ too.'], {
    task: 'T',
    head: 'H',
    'c++': 'C',
  });
  expect(parts.flat().filter(({ meaning }) => meaning)).toEqual([
    { text: 'Tasks', meaning: 'T' },
    { text: 'C++', meaning: 'C' },
  ]);
});

// As version 0.1.0 had them: each lesson's last step, and every slider.
test.each(
  `watch-it-forget/4 shift/3?shift=0.7 replay/4?buffer=3000 what-to-keep/3 ewc/1?lambda=0.3 ewc/4?lambda=auto decay/1?alpha=1&lambda=3
  decay/4?alpha=0.2&lambda=3 together/3?lambda=1&alpha=1&buffer=50 is-it-real/4 language/4?alignment=10
  challenge/2?strategy=dewc+er&lambda=3&alpha=1&buffer=50 challenge/3 beyond/4?merging=1&buffer=50`.split(/\s+/),
)('the link to %s opens', (place) =>
  expect(positionAt(placeAt(`#/lessons/${place}`), []).step).toBe(/\d/.exec(place) - 1),
);

test("a link carries no key, and a built-in assignment's own file is not taken for a copy", () => {
  expect(JSON.stringify(unpacked(startOfLesson(example).packed))).not.toContain('"key"');
  const own = materialFrom(JSON.parse(readFileSync('assignments/homework-1.json', 'utf8')));
  expect([own, { ...own, title: 'Mine' }, builtIn('replay')].map((each) => asOwn(each).id)).toEqual([
    'homework-1',
    'my-homework-1',
    'my-replay',
  ]);
});

describe('a mistake names its place', () => {
  const text = JSON.stringify(exampleJson(), null, 2);
  test.each([
    ['"kind": "choice"', '"kind": "quiz"', 'Question 1, kind: It must be choice, number, goal, method or text.'],
    ['"tolerance": 0.01', '"tolerence": 0.01', 'Question 2, tolerence: There is no key "tolerence" here.'],
    ['"marks": 3', '"marks": 0', 'Question 3, marks: It must be more than 0.'],
    [
      '"answer": "Only the newest task"',
      '"answer": "The newest"',
      'Question 1, key, answer: It must be one of the choices',
    ],
    ['"score(plain, 1, 1)"', '"score(plain, 3, 1)"', 'this run has no score(plain, 3, 1)'],
    ['"score(plain, 1, 1)"', '"seconds(plain)"', 'seconds is not among the results that marking repeats'],
    ['"average(mine) >= 0.8"', '"average(yours) >= 0.8"', 'Question 3, checks, item 1, test: The formula'],
    ['"average(mine) >= 0.8"', '"average(mine)"', 'It must be a comparison'],
    ['"buffer"\n      ]', '"lambda"\n      ]', 'No run follows this slider'],
    ['"tasks": 2', '"tsks": 2', 'settings, tsks: There is no setting'],
    ['"id": "first"', '"id": "cause" ', 'Question 2, id: An earlier question has the same id.'],
    ['"A number",', '"A "number",', 'one within a text is written \\"'],
    ['"A number"', '“A number”', 'straight double quotes'],
    ['"A number"', '"A \\number \\lambda"', 'a \\ must be written twice'],
    ['"marks": 3', '"marks": 3, "marks": 4', '"marks" is given twice.'],
  ])('%s as %s', (right, wrong, cause) => {
    const read = () => fromJson(text.replace(right, wrong), materialFrom);
    expect(read).toThrow(cause);
    expect(read).toThrow(`See line ${text.slice(0, text.indexOf(right)).split('\n').length}.`);
  });
});
