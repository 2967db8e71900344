import fc from 'fast-check';
import katex from 'katex';
import { describe, expect, test } from 'vitest';
import { amend, presetExperiment } from '../../../src/experiment/experiment';
import { experimentFrom } from '../../../src/experiment/experiment-file';
import { presets } from '../../../src/experiment/labs';
import { experimentJson, experimentPairs, fromQuery, toQuery } from '../../../src/experiment/links/link';
import { packed, unpacked } from '../../../src/experiment/links/packed';
import { allSettings } from '../../../src/experiment/settings';
import { emptyRecord } from '../../../src/results/record';
import { builtIn, builtInLessons } from '../../../src/teaching/course/course';
import { filled, holds } from '../../../src/teaching/lessons/formula';
import { lessonFrom } from '../../../src/teaching/lessons/lesson';
import { mockScope } from '../../../src/teaching/lessons/mock-results';
import { outcomeOf } from '../../../src/teaching/lessons/outcome';
import { planStep } from '../../../src/teaching/lessons/plan';
import { afterBoth, contourOf, fit, lossOf, twoTasks } from '../../../src/teaching/two-weights';

/** A run of two tasks that ends with these two scores, having learned the first to 0.8. */
const ended = (seed, first, second) => ({
  ...emptyRecord({ seed, settings: {} }),
  cells: [
    [1, 1, 0.8],
    [2, 1, first],
    [2, 2, second],
  ].map(([afterTask, onTask, value]) => ({ afterTask, onTask, value, metric: 'mrr' })),
});
const facts = {
  settings: { lambda: 0.001 },
  runs: { a: [ended(0, 0.2, 0.6), ended(1, 0.4, 0.8)], b: [ended(0, 0.4, 0.6), ended(1, 0.8, 0.8)] },
};

describe('a formula', () => {
  test.each([
    ['average(a)', '0.50'],
    ['bwt(a)', '−0.50'],
    ['percent(score(b, 2, 1) / score(b, 1, 1))', '75%'],
    // The gaps are 0.1 and 0.2, so the margin is 12.706 × 0.05.
    ['interval(average(b) - average(a))', '0.150 ± 0.635'],
    ['wins(past(b) - 0.5)', '1'],
    ['max(current(a)) - min(current(a))', '0.20'],
    ['learned(a, 1, 2)', '0.75'],
    ["current(a, 'hits1')", '–'],
    ['lambda', '0.001'],
    ['-2 ** 3 * 1000', '−8,000'],
    ['score(a, 9, 9)', '–'],
  ])('%s is %s', (formula, words) => {
    expect(filled(`<[[${formula}]]>`, facts)).toBe(`<${words}>`);
  });

  test('a comparison goes by the means, and fails where there is no value', () => {
    expect(
      ['past(a) < 0.35 && past(a) > 0.25', 'past(a) > 0.35 || false', 'score(a, 9, 9) < 1'].map((formula) =>
        holds(formula, facts),
      ),
    ).toEqual([true, false, false]);
  });

  test('any text ends in a value or a message, and reaches nothing beyond the results', () => {
    const piece = fc.constantFrom(
      ...'()+-*/,.[]"!<1 ',
      'average',
      'a',
      'percent',
      'constructor',
      '__proto__',
      'this',
      'lambda',
      '&&',
      'margin',
    );
    const property = fc.property(fc.array(piece, { minLength: 1 }), (pieces) => {
      try {
        expect(filled(`[[${pieces.join('').replaceAll(']', '] ')}]]`, facts)).toMatch(/^[−\d.,%–]+$/);
      } catch (error) {
        expect(error.name).toBe('InputError');
        expect(error.message).not.toMatch(/Cannot read prop|not a function/);
      }
    });
    fc.assert(property, { seed: 9, numRuns: 3000 });
  });
});

test('a step explains what came out, not what was expected', async () => {
  const step = {
    question: { answers: [{ when: 'average(a) > average(b)', usual: true }, { when: 'true' }] },
    explain: [
      'It is [[average(b)]].',
      { when: 'false', say: 'Never.' },
      { claim: 'bwt(a) > 0', say: 'None lost.', otherwise: 'Some lost.' },
    ],
  };
  expect(await outcomeOf(step, {}, facts.runs)).toEqual({
    answer: 1,
    paragraphs: ['It is 0.65.', 'Some lost.'],
    surprises: ['average(a) > average(b)', 'bwt(a) > 0'],
  });
});

test.each([
  [{ show: ['pie'] }, /Step 1, show, item 1/],
  [{ runs: { a: { strategy: 'magic' } } }, /Step 1, runs, a: There is no strategy "magic"/],
  [{ settings: { alpha: 2 } }, /Step 1, settings, alpha: The setting alpha must be/],
  [{ sliders: ['epochs'] }, /epochs has no slider/],
  [{ text: ['[[average(a)]]'] }, /results come only after the question/],
  [{ explain: ['[[average(a) +]]'] }, /The formula "average\(a\) \+" cannot be read/],
  [{ choose: { run: 'b', from: ['er'] } }, /choose names the run b/],
])('a mistake in a lesson is named when it is loaded: %j', (changes, message) => {
  const step = { title: 'One', text: [], runs: { a: { strategy: 'ft' } }, show: ['matrix'], ...changes };
  expect(() => lessonFrom({ id: 'mine', title: 'Mine', steps: [step] })).toThrow(message);
});

test("each built-in equation is valid TeX, holds its step's sliders, and each lesson fits in a link", () => {
  for (const lesson of builtInLessons.map(({ id }) => builtIn(id))) {
    for (const step of lesson.steps.filter(({ equation }) => equation)) {
      katex.renderToString(filled(step.equation, planStep(lesson, step, {})));
      expect(step.sliders.filter((key) => !step.equation.includes(`[[${key}]]`))).toEqual([]);
    }
    expect(lessonFrom(unpacked(packed(lesson)))).toEqual(lesson);
  }
  expect(() => unpacked(packed('x'.repeat(2e6)))).toThrow('damaged');
});

test('any experiment comes back from its link', () => {
  const some = (...values) => fc.uniqueArray(fc.constantFrom(...values), { minLength: 1 });
  const changes = fc.record({
    strategies: some('ft', 'dewc+er', 'full'),
    seeds: some(0, 7, 2 ** 32 - 1),
    settings: fc.record({ lambda: some(0, 1e-7, 1e9, 3), keepEpoch: some('last', 'best') }),
  });
  const data = fc.option(
    fc.record(
      { name: fc.string({ unit: 'grapheme' }), checksum: fc.constant('ab'.repeat(32)) },
      { noNullPrototype: true },
    ),
    { nil: undefined },
  );
  const property = fc.property(
    fc.constantFrom(...Object.keys(presets())),
    changes,
    data,
    (preset, change, reference) => {
      const texts = Object.entries({ frozenModel: ['a,b&c=d', 'x/y'], startDate: '2014-01-01' });
      const own = Object.fromEntries(texts.filter(([key]) => key in presetExperiment(preset).settings));
      const experiment = {
        ...amend(presetExperiment(preset), { ...change, settings: { ...change.settings, ...own } }),
        data: reference,
      };
      const { hash } = new URL(`http://lab/#${toQuery(experimentPairs(experiment))}`);
      expect(experimentFrom(experimentJson(fromQuery(hash.slice(1)))).experiment).toEqual(experiment);
    },
  );
  fc.assert(property, { seed: 10, numRuns: 200 });
});

describe('EWC on two weights', () => {
  const tasks = twoTasks();

  test.each([0, 1, 30])(
    'at λ = %d, descending the penalised loss by finite differences ends at the point drawn',
    (lambda) => {
      const anchor = fit(tasks[0]);
      const nudged = (weights, i, by) => weights.with(i, weights[i] + by);
      // For this loss the Fisher information is its second derivative.
      const fisher = [0, 1].map(
        (i) =>
          lossOf(tasks[0], nudged(anchor, i, 1)) +
          lossOf(tasks[0], nudged(anchor, i, -1)) -
          2 * lossOf(tasks[0], anchor),
      );
      const total = (weights) =>
        lossOf(tasks[1], weights) +
        (lambda / 2) * (fisher[0] * (weights[0] - anchor[0]) ** 2 + fisher[1] * (weights[1] - anchor[1]) ** 2);
      let weights = anchor;
      for (let step = 0; step < 1500; step++)
        weights = weights.map(
          (weight, i) =>
            weight - (total(nudged(weights, i, 0.5)) - total(nudged(weights, i, -0.5))) / (1.5 + lambda * fisher[i]),
        );
      expect(afterBoth(tasks, lambda)).toEqual(weights.map((weight) => expect.closeTo(weight, 4)));
    },
  );

  test('a contour is level, and the valleys cross where the lesson says', () => {
    for (const task of tasks)
      for (const point of contourOf(task, 0.4, 7))
        expect(lossOf(task, point) - lossOf(task, fit(task))).toBeCloseTo(0.4, 9);
    const inside = (lambda) => tasks.map((task) => lossOf(task, afterBoth(tasks, lambda)) < 0.2);
    expect([0, 0.3, 10, 20, 1000].map(inside)).toEqual([
      [false, true],
      [true, true],
      [true, true],
      [true, false],
      [true, false],
    ]);
  });
});

test('what the lesson says of the two valleys is where the dot is, at every stop of λ and between them', async () => {
  const [lesson, tasks] = [builtIn('ewc'), twoTasks()];
  for (const lambda of [...allSettings().lambda.stops, 0.08, 0.095, 37, 40]) {
    // A valley is drawn out to a loss of 0.4 above its least.
    const [inOld, inNew] = tasks.map((task) => lossOf(task, afterBoth(tasks, lambda)) - lossOf(task, fit(task)) < 0.4);
    const { paragraphs } = await outcomeOf(lesson.steps[0], { lambda }, {});
    const words = !inOld ? 'outside the old valley' : inNew ? 'in both valleys' : "left the new task's valley";
    expect(paragraphs, `λ ${lambda}`).toEqual([expect.stringContaining(words)]);
  }
});

test('every text of every step has its numbers at each stop of its sliders, and auto is refused where λ is drawn', () => {
  for (const lesson of builtInLessons.map(lessonFrom)) {
    for (const step of lesson.steps) {
      const said = step.explain.map((remark) => remark.say ?? remark);
      for (const key of step.sliders) {
        for (const stop of allSettings()[key].stops.filter((value) => !(value > step.limits[key]))) {
          const facts = mockScope(planStep(lesson, step, { [key]: stop }));
          for (const text of [...step.text, step.equation ?? '', ...said])
            expect(filled(text, facts)).not.toMatch(/NaN|–/);
        }
      }
    }
  }
  for (const lesson of ['ewc', 'decay'].map(builtIn))
    expect(() => planStep(lesson, lesson.steps[0], { lambda: 'auto' })).toThrow('needs a number');
});

test('no lesson names seeds that a student may not have, and the shift means one thing', () => {
  expect(JSON.stringify(builtInLessons)).not.toMatch(/seeds \d and \d/);
  const [first, , third] = builtIn('shift').steps;
  for (const { text } of [first, third]) expect(text[0]).toContain('set aside');
});

describe("a teacher's lesson", () => {
  const withStep = (more) =>
    lessonFrom({
      id: 'a',
      title: '[[tasks]] tasks',
      steps: [{ title: 'A', text: [], runs: { short: { strategy: 'ft' } }, show: ['matrix'], ...more }],
    });

  test.each([
    [{ explain: ['[[score(short, 9, 1)]]'] }, 'this run has no score(short, 9, 1)'],
    [{ explain: ['[[score(short)]]'] }, 'this run has no score(short)'],
    [{ explain: ['[[moved(short, 11)]]'] }, 'no moved(short, 11)'],
    [{ explain: [{ when: 'drift(short) > 0', say: '' }] }, 'no drift(short)'],
    [{ explain: ['[[margin(average(short))]]'] }, 'gives no number'],
    [{ title: '[[nothing]]' }, 'no setting "nothing"'],
    [{ explain: [{ says: 'x' }] }, 'Step 1, explain, item 1: It must be a paragraph in quotes'],
    [{ text: 'One' }, 'Step 1, text: It must be a list'],
    [{ show: undefined }, 'Step 1, show: It is missing'],
  ])('with %j is refused', (step, cause) => expect(() => withStep(step)).toThrow(cause));

  test('has formulas in its titles', () => {
    const lesson = withStep({
      runs: { short: { strategy: 'ft', title: '[[epochs]] on [[model]]', settings: { epochs: 2 } } },
    });
    expect([lesson.title, planStep(lesson, lesson.steps[0], {}).runs[0].title]).toEqual(['5 tasks', '2 on renet']);
  });
});
