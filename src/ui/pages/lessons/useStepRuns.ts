import { useEffect, useMemo, useState } from 'react';
import type { Dataset } from '../../../datasets/dataset';
import { mayDownload, runKey } from '../../../experiment/runs';
import { emptyRecord } from '../../../results/record';
import { outcomeOf, type Outcome } from '../../../teaching/lessons/outcome';
import { shownBefore, type Plan } from '../../../teaching/lessons/plan';
import type { Lesson } from '../../../teaching/lessons/schema';
import { isFinished, resultKey, type ShownResult } from '../../components/shown-results';
import { useProbe } from '../../components/useProbe';
import { prefersStillness } from '../../services/appearance';
import { probeWorker } from '../../services/probe-client';
import { useScheduler, type Training } from '../../services/useScheduler';
import { rewind } from '../lab/rewind';

export interface StepRuns {
  training: Training;
  entries: ShownResult[];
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
  const training = useScheduler(wanted, { dataset, isHeld: mayDownload(wanted), activity: activityOf(lesson, index) });

  const records = new Map(training.records.map((record) => [runKey(record.spec), record]));
  const whole = plan.runs.map(({ specs }) =>
    specs.map((spec) => ({ ...(records.get(runKey(spec)) ?? emptyRecord(spec)), spec })),
  );
  const tasks = Math.max(0, ...training.records.map(({ outline }) => outline?.taskNames.length ?? 0));
  const revealed = useReveal(isAnswered, tasks);
  const entries = plan.runs.map(({ name, title }, i): ShownResult => {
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
        probeWorker(dataset),
      ),
  );
  return {
    training,
    entries,
    outcome: !stale && (revealed === Infinity || tasks === 0) ? value : undefined,
    failure: failure ?? training.refusal ?? training.records.find((record) => record.failure)?.failure,
  };
}
