// Made-up results in the shape of a step's real ones, on which its formulas are tried when a lesson is loaded.
import { Random } from '../../core/random';
import { labOf } from '../../experiment/labs';
import { runKey, type RunSpec } from '../../experiment/runs';
import { emptyRecord, type RunRecord } from '../../results/record';
import { validationName } from '../../training/measure';
import type { FormulaScope } from './formula';
import type { Plan } from './plan';

const tasksOf = (spec: RunSpec): number => labOf(spec).mostTasks(spec.settings, !spec.data);

function mockRecord(spec: RunSpec): RunRecord {
  const [random, tasks, [main]] = [new Random(runKey(spec)), tasksOf(spec), labOf(spec).watched];
  const cells = [main, validationName(main)].flatMap((metric) =>
    Array.from({ length: (tasks + 1) * tasks }, (_, i) => ({
      afterTask: Math.floor(i / tasks),
      onTask: 1 + (i % tasks),
      metric,
      value: random.float(),
    })),
  );
  return { ...emptyRecord(spec), cells, steps: 1 + random.below(1e6), storedEvents: 1 + random.below(1e6) };
}

export function mockScope({ settings, runs }: Plan): FormulaScope {
  const random = new Random('stand-ins');
  return {
    settings,
    runs: Object.fromEntries(runs.map(({ name, specs }) => [name, specs.map(mockRecord)])),
    probed(probe, { spec }) {
      const length = { moved: 10, kept: tasksOf(spec) }[probe] ?? Number(labOf(spec).measures?.includes(probe) ?? 0);
      return Array.from({ length }, () => random.float());
    },
    isCheck: true,
  };
}
