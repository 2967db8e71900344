// What each lesson expects of its outcomes, on seeds other than its own. The walk in the browser covers those.
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { COMMAND } from '../../scripts/product';
import { nodePool } from '../../src/cli/node/pool';
import { ensure } from '../../src/core/arrays';
import { runKey } from '../../src/experiment/runs';
import { labProbes } from '../../src/labs/probes';
import { emptyRecord, reduce } from '../../src/results/record';
import { Probes } from '../../src/runtime/probes';
import { builtInLesson, courseFiles } from '../../src/teaching/lessons/course';
import { outcomeOf } from '../../src/teaching/lessons/outcome';
import { planStep } from '../../src/teaching/lessons/plan';

const pool = nodePool(2, 'wasm', {}, new URL('node-trainer.js', pathToFileURL(COMMAND)));
const probes = new Probes(labProbes);
const trained = new Map();
beforeAll(() => probes.start());
afterAll(() => pool.close());

const train = (spec) =>
  ensure(trained, runKey(spec), async () => {
    let record = emptyRecord(spec);
    await pool.run({ spec, snapshotBytes: 1e7 }, undefined, (event) => (record = reduce(record, event)));
    expect(record.status).toBe('finished');
    return record;
  });

/** A step on one seed is tried on three more, one at a time. A step on several is tried on as many others. */
const otherSeeds = (seeds) => (seeds.length === 1 ? [[10], [11], [12]] : [seeds.map((_, i) => 10 + i)]);

const claiming = ({ steps }) =>
  steps.filter(({ question, explain }) => question || explain.some((remark) => remark.claim));
const lessons = courseFiles.map(({ id }) => builtInLesson(id));

test('every question has an answer that is expected, and every lesson makes a claim', () => {
  const questions = lessons.flatMap(({ steps }) => steps.flatMap(({ question }) => question ?? []));
  expect(questions.filter(({ answers }) => !answers.some(({ usual }) => usual))).toEqual([]);
  expect(lessons.filter((lesson) => claiming(lesson).length === 0)).toEqual([]);
});

// The first is quick, and keeps this file in working order.
test.each(inject('isLong') ? lessons : lessons.slice(0, 1))('$id', async (lesson) => {
  const trials = claiming(lesson).flatMap((step) =>
    otherSeeds(planStep(lesson, step, {}).experiment.seeds).map((seeds) => {
      const plan = planStep(lesson, { ...step, seeds, settings: { ...step.settings, curvePoints: 0 } }, {});
      return {
        step,
        seeds,
        plan,
        runs: Promise.all(plan.runs.map(async ({ name, specs }) => [name, await Promise.all(specs.map(train))])),
      };
    }),
  );
  expect(trials.length).toBeGreaterThan(1);
  for (const { step, seeds, plan, runs } of trials) {
    const { surprises, paragraphs } = await outcomeOf(
      step,
      plan.settings,
      Object.fromEntries(await runs),
      () => probes,
    );

    expect.soft(surprises, `${step.title}, seeds ${seeds}`).toEqual([]);
    expect.soft(paragraphs.join()).not.toContain('–');
  }
});
