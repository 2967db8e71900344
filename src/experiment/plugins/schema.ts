// What a plug-in may say of itself, whether that comes from its code or from a file.
import { z } from 'zod';
import { KINDS, NEEDS, type Need } from '../../training/method';
import { inWords } from '../json-file';
import type { Plugin } from './plugin';

const [number, text] = [z.number(), z.string()];
const value = z.union([number, text]);
const flag = z.boolean().optional();
/** JSON writes Infinity as null. */
const bound = (none: number): z.ZodType<number> =>
  z
    .union([number, z.null(), z.literal(none)], 'It must be a number, which may be Infinity')
    .transform((given) => given ?? none);

const described = {
  label: text,
  help: text,
  sweep: z.array(value).optional(),
  onlyWith: z.tuple([text, value]).optional(),
  addedLater: flag,
};
const KINDS_OF_SETTING = {
  choices: z.strictObject({ ...described, default: text, choices: z.record(text, text) }),
  text: z.strictObject({ ...described, default: text, text, optional: flag }),
  number: z.strictObject({
    ...described,
    default: number,
    min: bound(-Infinity),
    max: bound(Infinity),
    whole: flag,
    stops: z.array(number).min(2).optional(),
    hasAuto: flag,
  }),
};

/** A union would not say which field is wrong. */
const setting = z.looseObject({}).transform((given, context) => {
  const kind = 'choices' in given ? 'choices' : 'text' in given ? 'text' : 'number';
  const { data, error } = KINDS_OF_SETTING[kind].safeParse(given, { error: inWords });
  for (const { path, message } of error?.issues ?? []) context.addIssue({ code: 'custom', path, message });
  return data ?? z.NEVER;
});

const common = { name: text, title: text, summary: text, settings: z.record(text, setting) };

export const pluginSchema: z.ZodType<Plugin> = z.strictObject({
  name: text,
  source: text,
  helpers: z.record(text, text).optional(),
  methods: z.array(
    z.strictObject({
      ...common,
      kind: z.enum(KINDS),
      citation: text,
      needs: z.enum(Object.keys(NEEDS) as Need[]).optional(),
      usesFisher: flag,
      keepsRate: flag,
    }),
  ),
  models: z.array(z.strictObject({ ...common, untrained: flag })),
});
