// The runs of a folder of results, or of a saved file: named by their ids, and checked against its experiment.json.
import { z } from 'zod';
import { limitOf } from '../core/limits';
import type { Store } from '../core/store';
import type { Experiment } from '../experiment/experiment';
import { expand, type RunSpec } from '../experiment/runs';
import { keysOf } from './archive';
import type { RunPart } from './run-format';
import { DAMAGED, RunStore } from './run-store';
import '../experiment/json-file';

export const STATE = 'state';

const [number, text] = [z.number(), z.string()];
const floats = z.instanceof(Float32Array);
const task = z.int().min(0).max(limitOf('tasks'));

/** Zod would copy each of up to half a million rows. */
function rowsWith(...numbers: string[]): z.ZodType {
  const isInRange = (key: string, value: unknown): boolean =>
    Number.isFinite(value) && !(key.endsWith('Task') && Number(value) > limitOf('tasks'));
  const isRow = (row: Record<string, unknown> | null): boolean =>
    typeof row?.metric === 'string' && numbers.every((key) => isInRange(key, row[key]));
  return z.custom((rows) => Array.isArray(rows) && rows.every(isRow));
}

const record = z.looseObject({
  spec: z.looseObject({ strategy: text, seed: number, settings: z.record(text, z.union([number, text])) }),
  status: z.enum(['running', 'parked', 'finished']),
  stage: text,
  tasksDone: task,
  share: number,
  steps: number,
  seconds: number,
  storedEvents: number,
  storedNumbers: number.optional(),
  outline: z
    .object({
      taskNames: z.array(text).max(limitOf('tasks')),
      taskFacts: z.array(z.object({ domain: text, about: text })).optional(),
      events: z.object({ used: number, total: number }).optional(),
      chance: number.optional(),
      notices: z.array(text),
      backend: text,
    })
    .optional(),
  cells: rowsWith('afterTask', 'onTask', 'value'),
  curve: rowsWith('step', 'position', 'onTask', 'value'),
  trials: z.array(z.object({ test: text, model: text, accuracy: number, cases: number })).optional(),
  snapshots: z.array(z.never()),
  failure: z.undefined().optional(),
});
const checkpoint = z.looseObject({
  saved: z.looseObject({ format: number, state: z.looseObject({}) }),
  seconds: number,
});
const SHAPES: Record<RunPart, z.ZodType> = {
  record: z.looseObject({ record: record.extend({ status: z.literal('finished') }) }),
  checkpoint: z.looseObject({ checkpoint: checkpoint.optional(), record }),
  weights: z.looseObject({ weights: floats }),
  snapshots: z.looseObject({
    snapshots: z.array(
      z.object({
        task,
        weights: floats,
        stored: z.instanceof(Uint32Array),
        masks: z.array(floats).optional(),
        prototypes: floats.optional(),
        samples: floats.optional(),
      }),
    ),
  }),
};

function differenceOf(made: RunSpec, wanted: RunSpec): string | undefined {
  if (made.data !== wanted.data || made.lab !== wanted.lab) return 'on other data than experiment.json names';
  const [before, now] = [made, wanted].map(({ strategy, seed, settings }): Record<string, unknown> => ({
    strategy,
    seed,
    ...settings,
  }));
  const key = Object.keys(now).find((name) => name in before && before[name] !== now[name]);
  return key && `with ${key} ${String(before[key])}, where experiment.json has ${String(now[key])}`;
}

/** `version` is the one that made the runs. */
export function stateFiles(
  { store, prefix = '', nameOf = String }: { store: Store; prefix?: string; nameOf?: (entry: string) => string },
  experiment: Experiment,
  version: string,
): RunStore {
  const specs = new Map(expand(experiment).map((spec) => [spec.id, spec]));
  const keys = keysOf([...specs.values()], version);
  return new RunStore(store, {
    prefix,
    nameOf,
    keyOf: (id) => keys[id],
    faultIn(id, part, contents) {
      if (!SHAPES[part].safeParse(contents).success) return DAMAGED;
      const difference = contents.record && differenceOf(contents.record.spec, specs.get(id) as RunSpec);
      return difference && `was made ${difference}`;
    },
  });
}
