// A lesson is a JSON file. docs/lessons.md describes it for its authors.
import { z } from 'zod';
import { CARD_PARTS, PANELS } from './views';
import '../../experiment/json-file';

export const LESSON_FORMAT = 1;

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

export const lessonSchema = z.strictObject({
  format: z.literal(LESSON_FORMAT).optional(),
  id: z.string().regex(/^[a-z0-9-]{1,60}$/, 'It must be lower-case letters, digits and hyphens'),
  title: line,
  summary: prose.default(''),
  minutes: z.number().positive().optional(),
  ...setup,
  data: z.unknown().optional(),
  steps: z.array(step).min(1).max(30),
});

export type Lesson = z.infer<typeof lessonSchema>;
export type Step = Lesson['steps'][number];
