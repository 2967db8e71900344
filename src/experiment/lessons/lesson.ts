// A lesson is a JSON file. docs/lessons.md describes it for its authors.
import { z } from 'zod';
import { InputError, isInputError } from '../../core/errors';
import { amend } from '../experiment';
import { experimentFrom } from '../experiment-file';
import { readJsonFile, validated } from '../json-file';
import { filled, holds } from './formula';
import { firstValues, planStep } from './plan';
import { standInFacts } from './stand-ins';
import { CARD_PARTS, PANELS } from './views';

const FORMAT = 1;

const line = z.string().trim().min(1).max(200);
const prose = z.string().max(2000);
const settings = z.record(z.string(), z.union([z.number(), z.string()]));
const setup = {
  preset: z.string().optional(),
  seeds: z.array(z.number()).max(20).optional(),
  settings: settings.optional(),
};

const remark = z.union(
  [
    prose,
    z.strictObject({ when: prose, say: prose }),
    z.strictObject({ claim: prose, say: prose, otherwise: prose.optional() }),
  ],
  'It must be a paragraph in quotes, or have "when" and "say", or have "claim" and "say"',
);

const step = z.strictObject({
  title: line,
  text: z.array(prose).max(10),
  equation: prose.optional(),
  ...setup,
  runs: z
    .record(
      z.string().regex(/^[a-z]\w*$/i),
      z.strictObject({ strategy: z.string(), title: line.optional(), settings: settings.optional() }),
    )
    .default({}),
  after: z.number().int().min(1).optional(),
  show: z.array(z.enum([...CARD_PARTS, ...PANELS])).min(1),
  sliders: z.array(z.string()).default([]),
  limits: z.record(z.string(), z.number()).default({}),
  choose: z.strictObject({ run: z.string(), from: z.array(z.string()).min(1) }).optional(),
  question: z
    .strictObject({
      ask: prose,
      answers: z
        .array(z.strictObject({ text: line, when: prose.default('false'), usual: z.boolean().optional() }))
        .min(2)
        .max(6),
    })
    .optional(),
  explain: z.array(remark).max(20).default([]),
});

const schema = z.strictObject({
  format: z.literal(FORMAT).optional(),
  id: z.string().regex(/^[a-z0-9-]{1,60}$/, 'It must be lower-case letters, digits and hyphens'),
  title: line,
  summary: prose.default(''),
  minutes: z.number().positive().optional(),
  ...setup,
  data: z.unknown().optional(),
  steps: z.array(step).min(1).max(30),
});

export type Lesson = z.infer<typeof schema>;
export type Step = Lesson['steps'][number];

/** Tries everything that could fail in front of a class: the settings, and each formula on made-up results. */
function checkStep(lesson: Lesson, own: Step): void {
  const { question, sliders, choose, explain } = own;
  if (question && (sliders.length > 0 || choose))
    throw new InputError('A question is about one result, so its step takes no sliders or choice.');
  if (choose && !Object.hasOwn(own.runs, choose.run))
    throw new InputError(`choose names the run ${choose.run}, which it does not have.`);
  for (const strategy of choose?.from ?? []) planStep(lesson, own, { strategy });
  const plan = planStep(lesson, own, {});
  const [before, after] = [{ settings: plan.settings, isCheck: true }, standInFacts(plan)];
  const answers = question?.answers.map(({ text }) => filled(text, before)) ?? [];
  if (new Set(answers).size < answers.length) throw new InputError('Two of its answers read the same.');
  for (const text of [own.title, ...own.text, own.equation ?? '', question?.ask ?? '']) filled(text, before);
  for (const { when } of question?.answers ?? []) holds(when, after);
  for (const each of explain) {
    const {
      say,
      when,
      claim,
      otherwise = '',
    } = { when: 'true', claim: 'true', otherwise: '', ...(typeof each === 'string' ? { say: each } : each) };
    for (const formula of [when, claim]) holds(formula, after);
    filled(say + otherwise, after);
  }
}

export function lessonFrom(json: unknown): Lesson {
  const lesson = validated(schema, json, FORMAT);
  const { experiment } = experimentFrom({ preset: lesson.preset, data: lesson.data });
  lesson.steps.forEach((own, i) => {
    try {
      checkStep(lesson, own);
    } catch (error) {
      throw isInputError(error) ? new InputError(`Step ${i + 1}: ${error.message}`) : error;
    }
  });
  const fill = (text: string): string =>
    text.includes('[[')
      ? filled(text, { settings: firstValues(amend(experiment, { settings: lesson.settings })) })
      : text;
  return { ...lesson, title: fill(lesson.title), summary: fill(lesson.summary) };
}

export const readLessonFile = (name: string, blob: Blob): Promise<Lesson> =>
  readJsonFile(name, blob, 'a lesson', lessonFrom);
