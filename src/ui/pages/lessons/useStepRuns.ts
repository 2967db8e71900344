import { useEffect, useMemo, useState } from 'react';
import type { Dataset } from '../../../datasets/dataset';
import { mayDownload, runKey } from '../../../experiment/runs';
import { emptyRecord } from '../../../results/record';
import { outcomeOf, type Outcome } from '../../../teaching/lessons/outcome';
import { shownBefore, type Plan } from '../../../teaching/lessons/plan';
import type { Lesson } from '../../../teaching/lessons/schema';
import { isFinished, resultKey, type ShownResult } from '../../components/shown-results';
import { useProbe } from '../../components/useProbe';
import { prefersReducedMotion } from '../../services/appearance';
import { probeWorker } from '../../services/probe-client';
import { recordsFor, useScheduler, type Training } from '../../services/useScheduler';
import { rewind } from '../lab/rewind';

interface StepRuns {
  training: Training;
  results: ShownResult[];
  /** It comes once every run has finished and been seen. */
  outcome?: Outcome;
  failure?: string;
}

const REVEAL_MS = 2200;

export const activityOf = ({ id }: Lesson, index: number): string => `lesson ${id}/${index + 1}`;

/** After a prediction, tasks are revealed one by one, even if the runs finished at once or were cached. */
function useReveal(isAnswered: boolean, tasks: number): number {
  const [shown, setShown] = useState(isAnswered ? Infinity : 0);
  const isDue = isAnswered && shown < tasks;
  useEffect(() => {
    if (!isDue) return;
    const timer = setTimeout(
      () => setShown(shown + 1 < tasks && !prefersReducedMotion() ? shown + 1 : Infinity),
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
    // Seed by seed, so that the first comparison is complete as early as possible.
    const specs = plan.experiment.seeds.flatMap((_, seed) => plan.runs.map((run) => run.specs[seed]));
    return [...new Map(specs.map((spec) => [runKey(spec), spec]))].flatMap(([key, spec]) =>
      isAnswered || earlier.has(key) ? { ...spec, id: key } : [],
    );
  }, [plan, isAnswered, earlier]);
  const training = useScheduler(wanted, {
    dataset,
    waitsForClick: mayDownload(wanted, dataset),
    activity: activityOf(lesson, index),
  });

  const runs = plan.runs.map(({ specs }) => specs);
  const whole = recordsFor(runs, training.records);
  const tasks = Math.max(0, ...training.records.map(({ outline }) => outline?.taskNames.length ?? 0));
  const revealed = useReveal(isAnswered, tasks);
  const results = plan.runs.map(({ name, title }, i): ShownResult => {
    const series = whole[i].map((record) => {
      const upTo = Math.min(step.after ?? Infinity, Math.max(revealed, earlier.get(runKey(record.spec)) ?? 0));
      return upTo === 0
        ? { ...emptyRecord(record.spec), outline: record.outline }
        : rewind(record, upTo < Infinity ? upTo : undefined);
    });
    return { id: name, title, label: title, series, isLive: true, isPinned: false };
  });

  const isOver = isAnswered && whole.every(isFinished);
  const key = isOver ? JSON.stringify([plan.settings, whole.map(resultKey)]) : undefined;
  const byName = Object.fromEntries(plan.runs.map(({ name }, i) => [name, whole[i]]));
  const { value, stale, failure } = useProbe(key, () =>
    outcomeOf(step, plan.settings, byName, () => probeWorker(dataset)),
  );
  return {
    training,
    results,
    outcome: !stale && (revealed === Infinity || tasks === 0) ? value : undefined,
    failure: failure ?? training.refusal ?? training.records.find((record) => record.failure)?.failure,
  };
}
