// An assignment is a JSON file. docs/assignments.md describes it for its authors.
import { z } from 'zod';
import { anyStep, head, id, line, linesOfCode, prose, settings, views } from '../lessons/schema';

export const ASSIGNMENT_FORMAT = 1;

const asked = anyStep.extend({
  id,
  text: anyStep.shape.text.default([]),
  show: views.default([]),
  marks: z.number().positive().max(100),
  ask: prose,
});
const checks = z
  .array(z.strictObject({ say: line, test: prose }))
  .min(1)
  .max(10);
const why = prose.optional();

/** All that students must not see is under `key`. */
const question = z.discriminatedUnion(
  'kind',
  [
    asked.extend({
      kind: z.literal('choice'),
      choices: z.array(line).min(2).max(8),
      key: z.strictObject({ answer: line, why }).optional(),
    }),
    asked.extend({
      kind: z.literal('number'),
      tolerance: z.number().min(0),
      key: z.strictObject({ answer: z.union([prose, z.number()]), why }).optional(),
    }),
    asked.extend({
      kind: z.literal('goal'),
      checks,
      key: z.strictObject({ answer: settings.optional(), why }).optional(),
    }),
    asked.extend({
      kind: z.literal('method'),
      code: linesOfCode,
      checks,
      key: z.strictObject({ answer: linesOfCode.optional(), checks: checks.optional(), why }).optional(),
    }),
    asked.extend({ kind: z.literal('text'), key: z.strictObject({ answer: prose.optional(), why }).optional() }),
  ],
  'It must be choice, number, goal, method or text',
);

export const assignmentSchema = head.extend({ questions: z.array(question).min(1).max(30) });

export type Assignment = z.infer<typeof assignmentSchema>;
export type Question = Assignment['questions'][number];
export type Check = z.infer<typeof checks>[number];
