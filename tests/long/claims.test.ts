// What the lessons and the assignments expect of their runs, on other seeds than the walk in the browser has.
import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { labOf } from '../../src/experiment/labs';
import { settingsOf } from '../../src/experiment/settings';
import { labProbes } from '../../src/labs/probes';
import { Probes } from '../../src/runtime/probes';
import { resultsOf } from '../../src/teaching/assignments/answers';
import { assignmentFrom, ownQuestion } from '../../src/teaching/assignments/assignment';
import { seedOf } from '../../src/teaching/classroom/own-seeds';
import { builtInLessons } from '../../src/teaching/course/course';
import { numberOf } from '../../src/teaching/lessons/formula';
import { lessonFrom } from '../../src/teaching/lessons/lesson';
import { outcomeOf } from '../../src/teaching/lessons/outcome';
import { planStep } from '../../src/teaching/lessons/plan';
import { planTrainer } from '../support/teaching/plan-trainer';

const isLong = inject('isLong');
const lessons = builtInLessons.map(lessonFrom);
const assignments = readdirSync('assignments').map((name) =>
  assignmentFrom(JSON.parse(readFileSync(`assignments/${name}`, 'utf8'))),
);
const methods = assignments.flatMap(({ questions }) => questions.filter(({ kind }) => kind === 'method'));
const trainer = planTrainer([
  ...lessons.flatMap(({ steps }) => steps.flatMap(({ code }) => (code ? [code] : []))),
  ...methods.flatMap(({ code, key }) => [code, key.answer]),
]);
const probes = new Probes(labProbes);
beforeAll(() => probes.start());
afterAll(() => trainer.close());

/** A step on one seed is tried on three more, one at a time. A step on several is tried on as many others. */
const otherSeeds = (seeds) => (seeds.length === 1 ? [[10], [11], [12]] : [seeds.map((_, i) => 10 + i)]);

/** Each slider at each of its stops, with the others where they start. */
function everyStop(step, { experiment }) {
  const stopsOf = (key) => settingsOf(labOf(experiment))[key].stops.filter((stop) => !(stop > step.limits[key]));
  return [{}, ...step.sliders.flatMap((key) => stopsOf(key).map((stop) => ({ [key]: stop })))];
}

// The first is quick, and keeps this file in working order.
test.each(isLong ? lessons : lessons.slice(0, 1))('$id', async (lesson) => {
  const trials = [];
  for (const step of lesson.steps.filter(({ question, explain }) => question || explain.some(({ claim }) => claim))) {
    const [usual, plugin] = [planStep(lesson, step, {}), await trainer.load(step.code)];
    for (const seeds of otherSeeds(usual.experiment.seeds))
      for (const inputs of everyStop(step, usual)) {
        const plan = planStep(
          lesson,
          { ...step, seeds, settings: { ...step.settings, curvePoints: 0 } },
          inputs,
          plugin,
        );
        trials.push({
          step,
          plan,
          runs: trainer.runsOf(plan),
          name: `${step.title}, seeds ${seeds}, ${JSON.stringify(inputs)}`,
        });
      }
  }
  expect(trials.length).toBeGreaterThan(1);
  for (const { step, plan, runs, name } of trials) {
    const { surprises, paragraphs } = await outcomeOf(step, plan.settings, await runs, () => probes);
    expect.soft(surprises, name).toEqual([]);
    expect.soft(paragraphs.join(), name).not.toContain('–');
  }
});

test.runIf(isLong).each(assignments)(
  '$id can be done on any seed, is not done as it starts, and has no numbers to copy',
  async (assignment) => {
    const seeds = Array.from({ length: 12 }, (_, i) => seedOf(`Student ${i}`));
    for (const question of assignment.questions) {
      const { id, kind, key, checks, code, tolerance } = question;
      const onEachSeed = (inputs, plugin) =>
        Promise.all(
          seeds.map(async (seed) => {
            const plan = planStep(assignment, ownQuestion(assignment, question, seed), inputs, plugin);
            return { settings: plan.settings, runs: await trainer.runsOf(plan) };
          }),
        );
      if (kind === 'number') {
        const answers = (await onEachSeed({})).map((scope) => numberOf(key.answer, scope));
        const copies = answers.flatMap((a, i) => answers.slice(0, i).map((b) => Math.abs(a - b) <= tolerance));
        expect.soft(copies.filter(Boolean).length / copies.length, id).toBeLessThan(0.35);
      } else if (checks) {
        const passes = (scope) => resultsOf(checks, scope).every((result) => result.passes);
        const solved = await onEachSeed(kind === 'goal' ? key.answer : {}, await trainer.load(code && key.answer));
        expect.soft(solved.map(passes), id).not.toContain(false);
        expect.soft((await onEachSeed({}, await trainer.load(code))).map(passes), id).not.toContain(true);
      }
    }
  },
);
