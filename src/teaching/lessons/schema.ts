// A lesson is a JSON file. docs/lessons.md describes it for its authors.
import { z } from 'zod';
import { CARD_PARTS, PANELS } from './views';
import '../../experiment/json-file';

export const LESSON_FORMAT = 1;

export const line = z.string().trim().min(1).max(200);
export const prose = z.string().max(2000);
export const id = z.string().regex(/^[a-z0-9-]{1,60}$/, 'It must be lower-case letters, digits and hyphens');
export const settings = z.record(z.string(), z.union([z.number(), z.string()]));
export const linesOfCode = z.array(z.string()).min(1).max(300);
export const views = z.array(z.enum([...CARD_PARTS, ...PANELS]));

const setup = {
  preset: z.string().optional(),
  seeds: z.array(z.number()).max(20).optional(),
  settings: settings.optional(),
};

/** What a lesson and an assignment both begin with. */
export const head = z.strictObject({
  format: z.literal(LESSON_FORMAT).optional(),
  id,
  title: line,
  summary: prose.default(''),
  minutes: z.number().positive().optional(),
  ...setup,
  data: z.unknown().optional(),
  terms: z.record(line, prose).optional(),
});

/** What a lesson's step and an assignment's question have in common. */
export const anyStep = z.strictObject({
  title: line,
  text: z.array(prose).max(10),
  equation: prose.optional(),
  ...setup,
  runs: z
    .record(
      z.string().regex(/^[a-z]\w*$/i, "A run's name must be a letter, and then letters and digits"),
      z.strictObject({ strategy: z.string(), title: line.optional(), settings: settings.optional() }),
    )
    .default({}),
  after: z.number().int().min(1).optional(),
  show: views.min(1),
  bars: z.record(line, prose).optional(),
  study: z.string().optional(),
  sliders: z.array(z.string()).default([]),
  limits: z.record(z.string(), z.number()).default({}),
  choose: z.strictObject({ run: z.string(), from: z.array(z.string()).min(1) }).optional(),
  code: linesOfCode.optional(),
});

const remark = z.union(
  [
    prose,
    z.strictObject({ when: prose, say: prose }),
    z.strictObject({ claim: prose, say: prose, otherwise: prose.optional() }),
  ],
  'It must be a paragraph in quotes, or have "when" and "say", or have "claim" and "say"',
);

const step = anyStep.extend({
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

export const lessonSchema = head.extend({ steps: z.array(step).min(1).max(30) });

export type Head = z.infer<typeof head>;
export type AnyStep = z.infer<typeof anyStep>;
export type Lesson = z.infer<typeof lessonSchema>;
export type Step = Lesson['steps'][number];
