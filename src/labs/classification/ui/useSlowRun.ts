import { useEffect, useState } from 'react';
import { messageOf } from '../../../core/errors';
import type { RunSpec } from '../../../experiment/runs';
import type { RunEvent } from '../../../results/record';
import type { RunControl } from '../../../runtime/training-pool';
import { pool } from '../../../ui/services/pool';
import { probes, probeWorker } from '../../../ui/services/probe-client';
import type { ClassProbes } from '../probes';
import type { Surface } from '../probes/surface';

export interface SlowRun {
  surface?: Surface;
  /** Each task's accuracy when it had just been learned. */
  learned: number[];
  isOver?: boolean;
  failure?: string;
}

const STEPS_PER_FRAME = 2;
const MS = { frame: 25, betweenTasks: 600 };

const until = (time: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, time - performance.now()));

/** Trains a run slowly enough to watch: the worker takes its next steps only when the last ones have been drawn. */
export function useSlowRun(spec: RunSpec): SlowRun {
  const [run, setRun] = useState<SlowRun & { of?: RunSpec }>({ learned: [] });
  useEffect(() => {
    const control: RunControl = { order: 'run' };
    const learned: number[] = [];
    const show = (now: Omit<SlowRun, 'learned'>): void => {
      if (control.order === 'run') setRun({ ...now, learned: [...learned], of: spec });
    };
    async function onEvent(event: RunEvent): Promise<void> {
      if (event.type === 'failed') return show({ failure: event.message });
      if (event.type !== 'update' || !event.frame) return;
      const began = performance.now();
      const surface = await probes<ClassProbes>(spec).surface(event.frame);
      const isTaskDone = event.progress.tasksDone > learned.length;
      if (isTaskDone) learned.push(surface.scores[surface.task].accuracy);
      show({ surface, isOver: event.status === 'finished' });
      await until(began + (isTaskDone ? MS.betweenTasks : MS.frame));
    }
    // It starts while the trainer does.
    probeWorker();
    pool
      .run({ spec, stepsPerFrame: STEPS_PER_FRAME }, undefined, onEvent, control)
      .catch((error: unknown) => setRun({ learned, failure: messageOf(error), of: spec }));
    return () => void (control.order = 'cancel');
  }, [spec]);
  return run.of === spec ? run : { learned: [] };
}
