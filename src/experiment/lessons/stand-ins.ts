// Made-up results in the shape of a step's real ones, on which its formulas are tried when a lesson is loaded.
import { validationName } from '../../continual/measure';
import { Random } from '../../core/random';
import { labOf } from '../../labs';
import { emptyRecord, type RunRecord } from '../record';
import { runKey, type RunSpec } from '../runs';
import type { Facts } from './formula';
import type { Plan } from './plan';

/** Social events have two tasks a domain. The simulated society has three domains, and a real dataset may have many. */
const SOCIAL_TASKS = { simulated: 6, real: 40 };

const tasksOf = ({ settings, data }: RunSpec): number =>
  Number(settings.tasks ?? SOCIAL_TASKS[data ? 'real' : 'simulated']);

function standIn(spec: RunSpec): RunRecord {
  const [random, tasks, [main]] = [new Random(runKey(spec)), tasksOf(spec), labOf(spec).watched];
  const cells = [main, validationName(main)].flatMap((metric) =>
    Array.from({ length: (tasks + 1) * tasks }, (_, i) => ({
      ...{ afterTask: Math.floor(i / tasks), onTask: 1 + (i % tasks) },
      ...{ metric, value: random.float() },
    })),
  );
  return { ...emptyRecord(spec), cells, steps: 1 + random.below(1e6), storedEvents: 1 + random.below(1e6) };
}

export function standInFacts({ settings, runs }: Plan): Facts {
  const random = new Random('stand-ins');
  return {
    settings,
    runs: Object.fromEntries(runs.map(({ name, specs }) => [name, specs.map(standIn)])),
    probed(probe, { spec }) {
      const length = { moved: 10, kept: tasksOf(spec), drift: Number(spec.lab === 'social-events') }[probe];
      return Array.from({ length }, () => random.float());
    },
    isCheck: true,
  };
}
