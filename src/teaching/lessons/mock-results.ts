// Made-up results in the shape of a step's real ones, on which its formulas are tried when a lesson is loaded.
import { Random } from '../../core/random';
import { labOf } from '../../experiment/labs';
import { runKey, type RunSpec } from '../../experiment/runs';
import { emptyRecord, type RunRecord } from '../../results/record';
import { sampleName, validationName } from '../../training/measure';
import type { FormulaScope } from './formula';
import type { Plan } from './plan';

const tasksOf = (spec: RunSpec): number => labOf(spec).mostTasks(spec.settings, !spec.data);

function metricsOf(spec: RunSpec): string[] {
  const { metrics, watched, diagnostics = [], forecasts } = labOf(spec);
  const own = Object.keys(metrics);
  const ahead = forecasts?.areMade(spec.settings) ? own.flatMap((name) => [`next_${name}`, `test_period_${name}`]) : [];
  return [...own, ...watched.map(validationName), ...diagnostics, ...ahead];
}

function mockRecord(spec: RunSpec): RunRecord {
  const [random, tasks, [main]] = [new Random(runKey(spec)), tasksOf(spec), labOf(spec).watched];
  const cells = metricsOf(spec).flatMap((metric) =>
    Array.from({ length: (tasks + 1) * tasks }, (_, i) => ({
      afterTask: Math.floor(i / tasks),
      onTask: 1 + (i % tasks),
      metric,
      value: random.float(),
    })),
  );
  const isCurved = Boolean(spec.settings.curvePoints || spec.settings.scoreEvery);
  const curve = (isCurved ? [1, 2] : []).map((onTask) => ({
    step: 1,
    position: 2,
    onTask,
    metric: sampleName(main),
    value: random.float(),
  }));
  const [steps, storedEvents, storedNumbers, seconds] = Array.from({ length: 4 }, () => 1 + random.below(1e6));
  return { ...emptyRecord(spec), cells, curve, steps, storedEvents, storedNumbers, seconds };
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
