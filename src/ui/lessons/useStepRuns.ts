import { useEffect, useMemo, useState } from 'react';
import type { Dataset } from '../../data/dataset';
import type { Lesson } from '../../experiment/lessons/lesson';
import { outcomeOf, type Outcome } from '../../experiment/lessons/outcome';
import { shownBefore, type Plan } from '../../experiment/lessons/plan';
import { emptyRecord } from '../../experiment/record';
import { mayDownload, runKey } from '../../experiment/runs';
import { prefersStillness } from '../appearance';
import { isFinished, resultKey, type Entry } from '../lab/entries';
import { rewind } from '../lab/rewind';
import { probes } from '../probes/probe-client';
import { useProbe } from '../probes/useProbe';
import { useWorkbench, type Bench } from '../useWorkbench';

export interface StepRuns {
  bench: Bench;
  entries: Entry[];
  /** It comes once every run has finished and been seen. */
  outcome?: Outcome;
  failure?: string;
}

const REVEAL_MS = 2200;

export const activityOf = ({ id }: Lesson, index: number): string => `lesson ${id}/${index + 1}`;

/** Small runs finish in a blink, or have been run before. After a prediction, their tasks are shown one by one all the same. */
function useReveal(isAnswered: boolean, tasks: number): number {
  const [shown, setShown] = useState(isAnswered ? Infinity : 0);
  const isDue = isAnswered && shown < tasks;
  useEffect(() => {
    if (!isDue) return;
    const timer = setTimeout(
      () => setShown(shown + 1 < tasks && !prefersStillness() ? shown + 1 : Infinity),
      shown && REVEAL_MS / tasks,
    );
    return () => clearTimeout(timer);
  }, [isDue, shown, tasks]);
  return shown;
}

export function useStepRuns(
  lesson: Lesson,
  index: number,
  plan: Plan,
  isAnswered: boolean,
  dataset?: Dataset,
): StepRuns {
  const step = lesson.steps[index];
  const earlier = useMemo(() => shownBefore(lesson, index), [lesson, index]);
  const wanted = useMemo(() => {
    // Seed by seed, so that a first comparison is whole as early as can be.
    const specs = plan.experiment.seeds.flatMap((_, seed) => plan.runs.map((run) => run.specs[seed]));
    return [...new Map(specs.map((spec) => [runKey(spec), spec]))].flatMap(([key, spec]) =>
      isAnswered || earlier.has(key) ? { ...spec, id: key } : [],
    );
  }, [plan, isAnswered, earlier]);
  const bench = useWorkbench(wanted, { dataset, isHeld: mayDownload(wanted), activity: activityOf(lesson, index) });

  const records = new Map(bench.records.map((record) => [runKey(record.spec), record]));
  const whole = plan.runs.map(({ specs }) =>
    specs.map((spec) => ({ ...(records.get(runKey(spec)) ?? emptyRecord(spec)), spec })),
  );
  const tasks = Math.max(0, ...bench.records.map(({ outline }) => outline?.taskNames.length ?? 0));
  const revealed = useReveal(isAnswered, tasks);
  const entries = plan.runs.map(({ name, title }, i): Entry => {
    const series = whole[i].map((record) => {
      const upTo = Math.min(step.after ?? Infinity, Math.max(revealed, earlier.get(runKey(record.spec)) ?? 0));
      return upTo === 0
        ? { ...emptyRecord(record.spec), outline: record.outline }
        : rewind(record, upTo < Infinity ? upTo : undefined);
    });
    return { slot: name, title, label: title, series, isLive: true, isPinned: false };
  });

  const isOver = isAnswered && whole.every(isFinished);
  const { value, stale, failure } = useProbe(
    isOver ? JSON.stringify([plan.settings, whole.map(resultKey)]) : undefined,
    () =>
      outcomeOf(step, plan.settings, Object.fromEntries(plan.runs.map(({ name }, i) => [name, whole[i]])), () =>
        probes(dataset),
      ),
  );
  return {
    bench,
    entries,
    outcome: !stale && (revealed === Infinity || tasks === 0) ? value : undefined,
    failure: failure ?? bench.refusal ?? bench.records.find((record) => record.failure)?.failure,
  };
}
