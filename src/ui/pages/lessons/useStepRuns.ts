import { useEffect, useMemo, useState } from 'react';
import type { Dataset } from '../../../datasets/dataset';
import { mayDownload, runKey } from '../../../experiment/runs';
import { emptyRecord } from '../../../results/record';
import type { Series } from '../../../results/series';
import type { Plan } from '../../../teaching/lessons/plan';
import { allFinished, resultKey, type ShownResult } from '../../components/shown-results';
import { prefersReducedMotion } from '../../services/appearance';
import { recordsFor, useScheduler, type Training } from '../../services/useScheduler';
import { rewind } from '../lab/rewind';

interface Options {
  activity: string;
  dataset?: Dataset;
  /** Until the student has predicted, only the runs that `earlier` steps showed are trained. */
  isAnswered?: boolean;
  earlier?: Map<string, number>;
  /** The last task to show. */
  after?: number;
}

export interface StepRuns {
  training: Training;
  results: ShownResult[];
  /** By name, and whole. */
  runs: Record<string, Series>;
  /** It is there once every run has finished, and differs for other runs. */
  key?: string;
  /** Whether every task has been shown. */
  isRevealed: boolean;
  failure?: string;
}

const REVEAL_MS = 2200;
const NONE = new Map<string, number>();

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
  plan: Plan,
  { activity, dataset, isAnswered = true, earlier = NONE, after }: Options,
): StepRuns {
  const wanted = useMemo(() => {
    // Seed by seed, so that the first comparison is complete as early as possible.
    const specs = plan.experiment.seeds.flatMap((_, seed) => plan.runs.map((run) => run.specs[seed]));
    return [...new Map(specs.map((spec) => [runKey(spec), spec]))].flatMap(([key, spec]) =>
      isAnswered || earlier.has(key) ? { ...spec, id: key } : [],
    );
  }, [plan, isAnswered, earlier]);
  const training = useScheduler(wanted, { dataset, waitsForClick: mayDownload(wanted, dataset), activity });

  const whole = recordsFor(
    plan.runs.map(({ specs }) => specs),
    training.records,
  );
  const tasks = Math.max(0, ...training.records.map(({ outline }) => outline?.taskNames.length ?? 0));
  const revealed = useReveal(isAnswered, tasks);
  const results = plan.runs.map(({ name, title }, i): ShownResult => {
    const series = whole[i].map((record) => {
      const upTo = Math.min(after ?? Infinity, Math.max(revealed, earlier.get(runKey(record.spec)) ?? 0));
      return upTo === 0
        ? { ...emptyRecord(record.spec), outline: record.outline }
        : rewind(record, upTo < Infinity ? upTo : undefined);
    });
    return { id: name, title, label: title, series, isLive: true, isPinned: false };
  });

  return {
    training,
    results,
    runs: Object.fromEntries(plan.runs.map(({ name }, i) => [name, whole[i]])),
    key: isAnswered && whole.every(allFinished) ? JSON.stringify([plan.settings, whole.map(resultKey)]) : undefined,
    isRevealed: revealed === Infinity || tasks === 0,
    failure: training.refusal ?? training.records.find((record) => record.failure)?.failure,
  };
}
